# make fuzz [READERS="source options data shard"] [FUZZ_SECONDS=600] needs clang.
# make check only keeps the harnesses compiling.
check_LIBRARIES = %D%/libharnesses.a
%C%_libharnesses_a_SOURCES = %D%/data.c %D%/fuzz.c %D%/fuzz.h %D%/options.c %D%/shard.c %D%/source.c
EXTRA_DIST += %D%/fuzz.sh %D%/seeds.py

%D%/%.fuzzer: %D%/%.$(OBJEXT) %D%/fuzz.$(OBJEXT) libcompiler.a libalgsim.a
	$(AM_V_CCLD)$(LINK) -fsanitize=fuzzer $(if $(filter shard,$*),-Xlinker --wrap=thread_pool_dismiss) \
		$(filter-out libalgsim.a,$^) $(LIBALGSIM_LIBS)

.PHONY: fuzz
fuzz: all
	@ALGSIMC="$(abs_builddir)/algsimc" FUZZ_SECONDS="$(FUZZ_SECONDS)" \
		bash $(abs_srcdir)/%D%/fuzz.sh $(READERS)

clean-local: clean-fuzz
.PHONY: clean-fuzz
clean-fuzz:
	rm -rf fuzzing
