# Programs that carry their expected results in comments; check-cases explains the notation.
# Every folder here is a test, and a new file in one needs no line of its own.
TEST_EXTENSIONS = .cases .sh .py
AM_TESTS_ENVIRONMENT = export ALGSIMC='$(abs_builddir)/algsimc' BUILD='$(abs_builddir)' \
	SOURCE='$(abs_srcdir)' ALGSIM_LANG=pt PYTHONDONTWRITEBYTECODE=1;
CASES_LOG_COMPILER = $(SHELL) $(srcdir)/%D%/run-folder.sh
SH_LOG_COMPILER = bash
PY_LOG_COMPILER = python3

CASE_FOLDERS = %D%/queue %D%/programs %D%/networks %D%/experiments %D%/processes %D%/defaults %D%/classroom \
	%D%/studies %D%/objects %D%/operations
TESTS += $(CASE_FOLDERS:=/all.cases)
EXTRA_DIST += $(CASE_FOLDERS) %D%/check-cases %D%/run-folder.sh
