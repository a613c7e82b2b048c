libalgsim_a_SOURCES += \
	%D%/dispatch.c \
	%D%/dispatch_steps.h \
	%D%/interruption.c \
	%D%/interruption.h \
	%D%/job.c \
	%D%/job.h \
	%D%/job_steps.h \
	%D%/jockeying.c \
	%D%/jockeying.h \
	%D%/open.c \
	%D%/operations.h \
	%D%/ring.c \
	%D%/ring.h \
	%D%/service.c \
	%D%/teams.c \
	%D%/teams.h \
	%D%/waiting.c \
	%D%/waiting.h
