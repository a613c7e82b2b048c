libalgsim_a_SOURCES += \
	%D%/animation.c \
	%D%/animation.h \
	%D%/assets.S \
	%D%/boxes.c \
	%D%/boxes.h \
	%D%/customer_table.c \
	%D%/event_table.c \
	%D%/recording.c \
	%D%/recording.h \
	%D%/replay.c \
	%D%/replay.h \
	%D%/staircase.c \
	%D%/staircase.h \
	%D%/tables.h

ANIMATION_ASSETS = %D%/page/style.css %D%/page/history.js %D%/page/layout.js \
	%D%/page/scene.js %D%/page/player.js
%D%/assets.$(OBJEXT): $(ANIMATION_ASSETS)
EXTRA_DIST += $(ANIMATION_ASSETS)
