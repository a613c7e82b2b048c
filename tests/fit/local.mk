FIT_CHECKS = %D%/estimates.py %D%/advice.py
TESTS += $(FIT_CHECKS)
EXTRA_DIST += $(FIT_CHECKS) %D%/fitting.py
