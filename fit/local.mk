bin_PROGRAMS += algsim-fit
algsim_fit_SOURCES = \
	%D%/dataset.c \
	%D%/dataset.h \
	%D%/dependence.c \
	%D%/dependence.h \
	%D%/expression.c \
	%D%/families.c \
	%D%/families.h \
	%D%/gaps.c \
	%D%/goodness.c \
	%D%/goodness.h \
	%D%/likelihood.c \
	%D%/likelihood.h \
	%D%/main.c \
	%D%/options.c \
	%D%/options.h \
	%D%/plot.c \
	%D%/print.c \
	%D%/ranking.c \
	%D%/ranking.h \
	%D%/rates.c \
	%D%/rates.h \
	%D%/study.h
algsim_fit_LDADD = $(LIBALGSIM_LIBS) $(GSL_LIBS)
%D%/main.$(OBJEXT): config.h

include tests/fit/local.mk
