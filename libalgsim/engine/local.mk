libalgsim_a_SOURCES += \
	%D%/clock.h \
	%D%/engine.h \
	%D%/run.h \
	%D%/smpl.h \
	%D%/window.h
