check_PROGRAMS += %D%/numerics
TESTS += %D%/numerics

%C%_numerics_SOURCES = $(UNIT_MAIN) %D%/numerics.c
%C%_numerics_LDADD = $(UNIT_LIBS)
