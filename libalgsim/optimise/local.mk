libalgsim_a_SOURCES += \
	%D%/design.c %D%/design.h \
	%D%/local_model.c %D%/local_model.h \
	%D%/optimise.c \
	%D%/problem.c %D%/problem.h \
	%D%/proposal.c %D%/proposal.h \
	%D%/race.c %D%/race.h \
	%D%/response.c %D%/response.h \
	%D%/search.c %D%/search.h \
	%D%/simplex.c %D%/simplex.h \
	%D%/summary.c %D%/summary.h \
	%D%/trial.c %D%/trial.h
