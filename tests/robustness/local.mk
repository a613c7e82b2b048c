ROBUSTNESS_CHECKS = %D%/outputs.py %D%/limits.py %D%/saved_as.py %D%/old_processor.py
TESTS += $(ROBUSTNESS_CHECKS)
EXTRA_DIST += $(ROBUSTNESS_CHECKS) %D%/support.py
