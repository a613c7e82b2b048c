check_PROGRAMS += %D%/random %D%/histogram
TESTS += %D%/random %D%/histogram

%C%_random_SOURCES = $(UNIT_MAIN) %D%/suite.h %D%/suite.c %D%/bulk.c %D%/shapes.c %D%/draws.c
%C%_random_LDADD = $(UNIT_LIBS)
%C%_histogram_SOURCES = $(UNIT_MAIN) %D%/histogram.c
%C%_histogram_LDADD = $(UNIT_LIBS)
