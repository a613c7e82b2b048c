BACKEND_TESTS = %D%/checks.py %D%/differential.py %D%/driver.py %D%/objects.py %D%/runtime.py
TESTS += $(BACKEND_TESTS)
EXTRA_DIST += $(BACKEND_TESTS) %D%/generator.py %D%/harness.py %D%/object_generator.py
