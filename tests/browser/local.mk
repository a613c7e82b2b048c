EXTRA_DIST += %D%/chromium.py
