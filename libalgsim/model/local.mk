libalgsim_a_SOURCES += \
	%D%/distribution.h \
	%D%/model.h \
	%D%/rules.h
