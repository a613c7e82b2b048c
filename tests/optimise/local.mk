OPTIMISE_CHECKS = %D%/optima.py %D%/statement.py
TESTS += $(OPTIMISE_CHECKS)
EXTRA_DIST += $(OPTIMISE_CHECKS) %D%/problems.py
