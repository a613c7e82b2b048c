libalgsim_a_SOURCES += \
	%D%/theory.h
