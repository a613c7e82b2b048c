libalgsim_a_SOURCES += \
	%D%/loop.c
