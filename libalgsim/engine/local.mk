libalgsim_a_SOURCES += \
	%D%/clock.c \
	%D%/clock.h \
	%D%/engine.h \
	%D%/heap.c \
	%D%/heap.h \
	%D%/run.h \
	%D%/smpl.c \
	%D%/smpl.h \
	%D%/window.c \
	%D%/window.h
