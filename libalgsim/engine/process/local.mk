libalgsim_a_SOURCES += \
	%D%/await.c \
	%D%/await.h \
	%D%/coverage.c \
	%D%/coverage.h \
	%D%/deadlock.c \
	%D%/deadlock.h \
	%D%/launches.c \
	%D%/launches.h \
	%D%/messages.c \
	%D%/messages.h \
	%D%/passive_queue.c \
	%D%/passive_queue.h \
	%D%/process.c \
	%D%/process.h \
	%D%/reachable.c \
	%D%/reachable.h \
	%D%/resources.c \
	%D%/resources.h \
	%D%/stacks.c \
	%D%/stacks.h \
	%D%/switch.S \
	%D%/timers.c \
	%D%/triggers.c \
	%D%/triggers.h
