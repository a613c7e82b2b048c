libcompiler_a_SOURCES += \
	%D%/array.c \
	%D%/atomic.c \
	%D%/builtin.c \
	%D%/expression.c \
	%D%/frame.h \
	%D%/function.c \
	%D%/held.c \
	%D%/list.c \
	%D%/lower.h \
	%D%/model.h \
	%D%/model_await.c \
	%D%/model_describe.c \
	%D%/model_expression.c \
	%D%/model_optimise.c \
	%D%/model_list.c \
	%D%/model_process.c \
	%D%/model_program.c \
	%D%/model_queue.c \
	%D%/model_tree.c \
	%D%/model_value.c \
	%D%/path.c \
	%D%/record.c \
	%D%/runtime.c \
	%D%/runtime.h \
	%D%/statement.c \
	%D%/variable.c
