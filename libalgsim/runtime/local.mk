libalgsim_a_SOURCES += \
	%D%/array.c \
	%D%/checks.c \
	%D%/cycles.c \
	%D%/cycles.h \
	%D%/heap.c \
	%D%/heap.h \
	%D%/list.c \
	%D%/object.c \
	%D%/object.h \
	%D%/text.c \
	%D%/transaction.c \
	%D%/transaction.h \
	%D%/variables.c \
	%D%/variables.h \
	%D%/write.c
