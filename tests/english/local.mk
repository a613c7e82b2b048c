TESTS += %D%/programs.py %D%/round_trip.py
EXTRA_DIST += %D%/programs.py %D%/round_trip.py %D%/words.py
