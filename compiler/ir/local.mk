libcompiler_a_SOURCES += \
	%D%/build.c \
	%D%/constants.c \
	%D%/dead.c \
	%D%/flow.c \
	%D%/flow.h \
	%D%/fold.c \
	%D%/hoist.c \
	%D%/induction.c \
	%D%/inline.c \
	%D%/ir.h \
	%D%/layout.c \
	%D%/passes.h \
	%D%/print.c \
	%D%/promote.c \
	%D%/propagate.c \
	%D%/ranges.c \
	%D%/ranges.h \
	%D%/tail.c \
	%D%/verify.c
