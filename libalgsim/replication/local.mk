libalgsim_a_SOURCES += \
	%D%/clock.c \
	%D%/clock.h \
	%D%/containers.c \
	%D%/containers.h \
	%D%/heap.c \
	%D%/heap.h \
	%D%/run.h \
	%D%/window.c \
	%D%/window.h
