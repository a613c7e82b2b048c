check_PROGRAMS += %D%/frontend
TESTS += %D%/frontend %D%/equivalences.py
%C%_frontend_SOURCES = $(UNIT_MAIN) \
	%D%/compile.c \
	%D%/facts.c \
	%D%/limits.c \
	%D%/programs.c \
	%D%/suite.c \
	%D%/suite.h \
	%D%/words.c
%C%_frontend_LDADD = libcompiler.a $(UNIT_LIBS)
EXTRA_DIST += %D%/programs %D%/equivalences.py
