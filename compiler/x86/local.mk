libcompiler_a_SOURCES += \
	%D%/annotate.c \
	%D%/arithmetic.c \
	%D%/call.c \
	%D%/divide.c \
	%D%/dwarf.c \
	%D%/emitter.h \
	%D%/fault.c \
	%D%/liveness.c \
	%D%/liveness.h \
	%D%/module.c \
	%D%/operand.c \
	%D%/registers.c \
	%D%/registers.h \
	%D%/x86.h
