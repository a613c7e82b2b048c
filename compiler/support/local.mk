libcompiler_a_SOURCES += \
	%D%/diagnostics.c \
	%D%/diagnostics.h \
	%D%/guess.c \
	%D%/guess.h \
	%D%/names.c \
	%D%/names.h \
	%D%/source.c \
	%D%/source.h \
	%D%/unit.c \
	%D%/unit.h
