libalgsim_a_SOURCES += \
	%D%/histogram.c \
	%D%/histogram.h \
	%D%/results.h \
	%D%/sample.c %D%/sample.h
