libalgsim_a_SOURCES += \
	%D%/array.c \
	%D%/checks.c \
	%D%/heap.c \
	%D%/heap.h \
	%D%/text.c \
	%D%/variables.c \
	%D%/variables.h \
	%D%/write.c
