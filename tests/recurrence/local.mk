check_PROGRAMS += %D%/accumulator %D%/agreement
TESTS += %D%/accumulator %D%/agreement %D%/streams.py
EXTRA_DIST += %D%/streams.py

%C%_accumulator_SOURCES = $(UNIT_MAIN) %D%/models.h %D%/models.c %D%/accumulator.c
%C%_accumulator_LDADD = $(UNIT_LIBS)
%C%_agreement_SOURCES = $(UNIT_MAIN) %D%/models.h %D%/models.c %D%/agreement.c
%C%_agreement_LDADD = $(UNIT_LIBS)
