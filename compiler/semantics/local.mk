libcompiler_a_SOURCES += \
	%D%/check.h
