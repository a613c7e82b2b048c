libcompiler_a_SOURCES += \
	%D%/own_names.c \
	%D%/own_names.h \
	%D%/translate.c \
	%D%/translate.h
