libalgsim_a_SOURCES += \
	%D%/histogram.h \
	%D%/results.h \
	%D%/sample.c %D%/sample.h
