libalgsim_a_SOURCES += \
	%D%/draws.h \
	%D%/stream.h
