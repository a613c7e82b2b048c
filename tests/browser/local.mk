TESTS += %D%/pages.py
EXTRA_DIST += %D%/chromium.py %D%/pages.py
