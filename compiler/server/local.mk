# All but the protocol serves algsim-editor too.
libcompiler_a_SOURCES += \
	%D%/assist.h \
	%D%/completion.c \
	%D%/help.c \
	%D%/hover.c \
	%D%/outline.c \
	%D%/outline.h \
	%D%/places.c \
	%D%/places.h \
	%D%/positions.c \
	%D%/positions.h \
	%D%/requests.c \
	%D%/requests.h \
	%D%/server.c \
	%D%/server.h \
	%D%/vocabulary.c \
	%D%/vocabulary.h
