libalgsim_a_SOURCES += \
	%D%/arrivals.c \
	%D%/arrivals.h \
	%D%/attempt.c \
	%D%/attempt.h \
	%D%/ledger.c \
	%D%/ledger.h \
	%D%/network.c \
	%D%/network.h \
	%D%/passes.h \
	%D%/passes_avx2.c \
	%D%/passes_avx512.c \
	%D%/passes_body.h \
	%D%/passes_sse2.c \
	%D%/recurrence.c \
	%D%/recurrence.h \
	%D%/roster.c \
	%D%/roster.h \
	%D%/series.c \
	%D%/series.h \
	%D%/zones.c \
	%D%/zones.h
