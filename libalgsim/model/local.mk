libalgsim_a_SOURCES += \
	%D%/complaint.h \
	%D%/declare.c \
	%D%/describe.c \
	%D%/distribution.c \
	%D%/distribution.h \
	%D%/distribution_rules.c \
	%D%/draft.h \
	%D%/edges.c \
	%D%/expression.c \
	%D%/expression.h \
	%D%/instants.c \
	%D%/model.c \
	%D%/model.h \
	%D%/operation_rules.c \
	%D%/operations.c \
	%D%/plans.c \
	%D%/possible.c \
	%D%/property_set.h \
	%D%/reach.c \
	%D%/routes.c \
	%D%/rules.c \
	%D%/rules.h \
	%D%/teams.h \
	%D%/trap.c \
	%D%/values.c
