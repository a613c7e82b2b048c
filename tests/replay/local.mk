TESTS += %D%/tables.py
EXTRA_DIST += %D%/tables.py
