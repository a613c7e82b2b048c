libalgsim_a_SOURCES += \
	%D%/help.c \
	%D%/help.h \
	%D%/input.c \
	%D%/input.h \
	%D%/lists.c \
	%D%/main.c \
	%D%/options.c \
	%D%/options.h \
	%D%/output.c \
	%D%/output.h \
	%D%/plan.c \
	%D%/plan.h \
	%D%/plan_file.c \
	%D%/progress.c \
	%D%/progress.h \
	%D%/readings.c \
	%D%/reports.c \
	%D%/scenario.c \
	%D%/session.h \
	%D%/settings.c \
	%D%/sharding.c \
	%D%/sharding.h \
	%D%/views.c
