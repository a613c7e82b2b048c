libalgsim_a_SOURCES += \
	%D%/blocks.c \
	%D%/blocks.h \
	%D%/codec.c \
	%D%/codec.h \
	%D%/ordered_output.c \
	%D%/ordered_output.h \
	%D%/outcome.c \
	%D%/outcome.h \
	%D%/runner.c \
	%D%/runner.h \
	%D%/shard.c \
	%D%/shard.h \
	%D%/silent_run.c \
	%D%/silent_run.h \
	%D%/simulation.c \
	%D%/simulation.h \
	%D%/thread_pool.c \
	%D%/thread_pool.h \
	%D%/warmup.c \
	%D%/warmup.h
