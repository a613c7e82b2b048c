check_PROGRAMS += %D%/reading
%C%_reading_SOURCES = $(UNIT_MAIN) %D%/reading.c
%C%_reading_LDADD = $(UNIT_LIBS)

TESTS += %D%/reading
TESTS += %D%/programs.py
EXTRA_DIST += %D%/programs.py
