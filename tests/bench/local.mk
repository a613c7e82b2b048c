# make bench [SECTIONS="queues networks"] [CIMBA=path/to/MM1_single]
EXTRA_DIST += %D%/baseline.c %D%/bench.py %D%/by_hand.c %D%/everyday \
	%D%/features.py %D%/harness.py %D%/measure.c \
	%D%/models.py %D%/compiler.py %D%/decisions.py %D%/operations.py

.PHONY: bench
bench: all
	@ALGSIMC="$(abs_builddir)/algsimc" CC="$(CC)" CIMBA="$(CIMBA)" \
		python3 -B $(srcdir)/%D%/bench.py $(SECTIONS)
