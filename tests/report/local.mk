check_PROGRAMS += %D%/unit
TESTS += %D%/unit
%C%_unit_SOURCES = $(UNIT_MAIN) %D%/fixture.c %D%/fixture.h %D%/suite.c \
	%D%/decimal_test.c %D%/records_test.c %D%/text_test.c %D%/trace_test.c
%C%_unit_LDADD = $(UNIT_LIBS)

TESTS += %D%/formats_test.py %D%/pictures_test.py
EXTRA_DIST += %D%/formats_test.py %D%/pictures_test.py %D%/support.py
