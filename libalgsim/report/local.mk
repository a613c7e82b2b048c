libalgsim_a_SOURCES += \
	%D%/pictures.h \
	%D%/report.h \
	%D%/trace.h
