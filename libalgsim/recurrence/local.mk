libalgsim_a_SOURCES += \
	%D%/recurrence.h
