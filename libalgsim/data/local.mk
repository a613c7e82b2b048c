libalgsim_a_SOURCES += \
	%D%/column.h \
	%D%/table.h
