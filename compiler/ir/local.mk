libcompiler_a_SOURCES += \
	%D%/ir.h
