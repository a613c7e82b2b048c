libalgsim_a_SOURCES += \
	%D%/jockeying.c \
	%D%/jockeying.h \
	%D%/job.h \
	%D%/open.c \
	%D%/operations.h \
	%D%/service.c \
	%D%/teams.c \
	%D%/teams.h \
	%D%/waiting.c \
	%D%/waiting.h
