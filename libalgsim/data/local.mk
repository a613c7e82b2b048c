libalgsim_a_SOURCES += \
	%D%/column.h
