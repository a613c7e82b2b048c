check_PROGRAMS += %D%/units
%C%_units_SOURCES = $(UNIT_MAIN) %D%/units.c
%C%_units_LDADD = $(UNIT_LIBS)

STUDY_SCRIPTS = %D%/scenarios.py %D%/estimates.py %D%/shards.py %D%/endings.py
TESTS += %D%/units $(STUDY_SCRIPTS)
EXTRA_DIST += $(STUDY_SCRIPTS) %D%/studies.py %D%/coverage.py
