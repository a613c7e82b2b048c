libcompiler_a_SOURCES += \
	%D%/options.c \
	%D%/options.h \
	%D%/pipeline.c \
	%D%/pipeline.h

bin_PROGRAMS += algsimc
algsimc_SOURCES = \
	%D%/embedded.S \
	%D%/main.c \
	%D%/toolchain.c \
	%D%/toolchain.h
algsimc_LDADD = libcompiler.a $(LIBALGSIM_LIBS) $(JANSSON_LIBS)
%D%/toolchain.$(OBJEXT): config.h

# All that a simulation needs but the shared C library, linked ahead of time into one object, which
# leaves ld little to do at each compilation.
%D%/embedded.$(OBJEXT): %D%/runtime.o
%D%/runtime.o: libalgsim.a %D%/$(am__dirstamp)
	$(AM_V_GEN)$(CC) -r -nostdlib -o $@ $(RUNTIME_STRIP) $(RUNTIME_FIRST) -Wl,-Bstatic \
		-Wl,--whole-archive libalgsim.a -Wl,--no-whole-archive \
		$(filter-out libalgsim.a -lm,$(LIBALGSIM_LIBS)) $(filter -L%,$(LDFLAGS)) $(RUNTIME_LAST)
CLEANFILES += %D%/runtime.o
