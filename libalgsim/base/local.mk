libalgsim_a_SOURCES += \
	%D%/arena.c \
	%D%/arena.h \
	%D%/context.c \
	%D%/context.h \
	%D%/language.c \
	%D%/language.h \
	%D%/memory.c \
	%D%/memory.h \
	%D%/output_file.c \
	%D%/output_file.h
