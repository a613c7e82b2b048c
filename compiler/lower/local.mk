libcompiler_a_SOURCES += \
	%D%/array.c \
	%D%/builtin.c \
	%D%/expression.c \
	%D%/frame.h \
	%D%/function.c \
	%D%/lower.h \
	%D%/statement.c \
	%D%/variable.c
