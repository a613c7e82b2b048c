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
	%D%/late_arrivals.c \
	%D%/loads.c \
	%D%/occupancy.c \
	%D%/occupancy.h \
	%D%/open.c \
	%D%/operated.c \
	%D%/passage.c \
	%D%/rare_events.c \
	%D%/sizes.c \
	%D%/sizes.h \
	%D%/theory.c \
	%D%/theory.h \
	%D%/traffic.c \
	%D%/traffic.h \
	%D%/waiting.c \
	%D%/workload.c \
	%D%/workload.h
