libcompiler_a_SOURCES += \
	%D%/attributes.c \
	%D%/calls.c \
	%D%/check.c \
	%D%/check.h \
	%D%/checker.h \
	%D%/draws.c \
	%D%/dump.c \
	%D%/effects.c \
	%D%/effects.h \
	%D%/expression.c \
	%D%/fold.c \
	%D%/members.c \
	%D%/model.c \
	%D%/network.c \
	%D%/operations.c \
	%D%/plan.h \
	%D%/properties.c \
	%D%/queue.c \
	%D%/routes.c \
	%D%/scope.c \
	%D%/settings.c \
	%D%/sharing.c \
	%D%/statement.c \
	%D%/tasks.c \
	%D%/types.c
