check_PROGRAMS += %D%/units
%C%_units_SOURCES = $(UNIT_MAIN) %D%/units.c
%C%_units_LDADD = $(UNIT_LIBS)

STUDY_CHECKS = %D%/arrays.py \
	%D%/scenarios.py %D%/estimates.py %D%/notes.py %D%/idle.py %D%/infinity.py %D%/periods.py %D%/shards.py %D%/endings.py
TESTS += %D%/units $(STUDY_CHECKS)
EXTRA_DIST += $(STUDY_CHECKS) %D%/studies.py %D%/coverage.py %D%/format-1
