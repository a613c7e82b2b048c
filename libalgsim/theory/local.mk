libalgsim_a_SOURCES += \
	%D%/analysis.h \
	%D%/birth_death.c \
	%D%/closed.c \
	%D%/convolution.c \
	%D%/convolution.h \
	%D%/flows.c \
	%D%/flows.h \
	%D%/isolated.c \
	%D%/isolated.h \
	%D%/loads.c \
	%D%/occupancy.c \
	%D%/occupancy.h \
	%D%/open.c \
	%D%/passage.c \
	%D%/theory.c \
	%D%/theory.h \
	%D%/traffic.c \
	%D%/traffic.h \
	%D%/waiting.c
