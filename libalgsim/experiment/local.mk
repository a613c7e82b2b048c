libalgsim_a_SOURCES += \
	%D%/blocks.c \
	%D%/blocks.h \
	%D%/codec.c \
	%D%/codec.h \
	%D%/crew.c \
	%D%/crew.h \
	%D%/outcome.c \
	%D%/outcome.h \
	%D%/rehearsal.c \
	%D%/rehearsal.h \
	%D%/relay.c \
	%D%/relay.h \
	%D%/runner.c \
	%D%/runner.h \
	%D%/shard.c \
	%D%/shard.h \
	%D%/simulation.c \
	%D%/simulation.h
