libalgsim_a_SOURCES += \
	%D%/variables.h
