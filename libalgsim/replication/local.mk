libalgsim_a_SOURCES += \
	%D%/accumulator.c \
	%D%/accumulator.h \
	%D%/clock.c \
	%D%/clock.h \
	%D%/containers.c \
	%D%/containers.h \
	%D%/gaps.c \
	%D%/gaps.h \
	%D%/heap.c \
	%D%/heap.h \
	%D%/next_hop.h \
	%D%/periods.c \
	%D%/periods.h \
	%D%/run.c \
	%D%/run.h \
	%D%/selector.c \
	%D%/selector.h \
	%D%/states.c \
	%D%/states.h \
	%D%/summary.h \
	%D%/summary_avx2.c \
	%D%/summary_avx512.c \
	%D%/summary_body.h \
	%D%/summary_sse2.c \
	%D%/virtual_clock.h \
	%D%/window.c \
	%D%/window.h
