libalgsim_a_SOURCES += \
	%D%/arena.c \
	%D%/arena.h \
	%D%/checksum.h \
	%D%/context.c \
	%D%/context.h \
	%D%/language.c \
	%D%/language.h \
	%D%/memory.c \
	%D%/memory.h \
	%D%/memory_file.c \
	%D%/memory_file.h \
	%D%/output_file.c \
	%D%/output_file.h \
	%D%/quantiles.c \
	%D%/quantiles.h \
	%D%/respell.c \
	%D%/respell.h \
	%D%/root.c \
	%D%/root.h \
	%D%/sanitizer.h \
	%D%/scratch_file.c \
	%D%/scratch_file.h \
	%D%/spelling.c \
	%D%/spelling.h \
	%D%/stop_signals.c \
	%D%/stop_signals.h \
	%D%/words.h
