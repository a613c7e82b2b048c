libalgsim_a_SOURCES += \
	%D%/smpl.c \
	%D%/smpl.h
