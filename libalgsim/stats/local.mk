libalgsim_a_SOURCES += \
	%D%/estimate.c \
	%D%/estimate.h \
	%D%/histogram.c \
	%D%/histogram.h \
	%D%/interval_checks.c \
	%D%/interval_checks.h \
	%D%/intervals.c \
	%D%/intervals.h \
	%D%/metrics.c \
	%D%/metrics.h \
	%D%/pool.c \
	%D%/pool.h \
	%D%/results.h \
	%D%/sample.c \
	%D%/sample.h \
	%D%/slots.h \
	%D%/slots_avx2.c \
	%D%/slots_avx512.c \
	%D%/slots_body.h \
	%D%/slots_sse2.c \
	%D%/steadiness.c \
	%D%/steadiness.h \
	%D%/summary.c \
	%D%/summary.h \
	%D%/totals.c \
	%D%/totals.h
