check_PROGRAMS += %D%/agreement
TESTS += %D%/agreement

%C%_agreement_SOURCES = $(UNIT_MAIN) %D%/models.h %D%/models.c %D%/agreement.c
%C%_agreement_LDADD = $(UNIT_LIBS)
