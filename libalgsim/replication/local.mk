libalgsim_a_SOURCES += \
	%D%/clock.c \
	%D%/clock.h \
	%D%/containers.c \
	%D%/containers.h \
	%D%/heap.c \
	%D%/heap.h \
	%D%/next_hop.h \
	%D%/run.c \
	%D%/run.h \
	%D%/selector.c \
	%D%/selector.h \
	%D%/window.c \
	%D%/window.h
