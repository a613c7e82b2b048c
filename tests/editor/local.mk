TESTS += %D%/highlighting.py %D%/window.py
EXTRA_DIST += %D%/highlighting.py %D%/window.py %D%/desktop.py

if EDITOR
check_PROGRAMS += %D%/core
TESTS += %D%/core
tests_editor_core_SOURCES = $(UNIT_MAIN) %D%/suite.c %D%/suite.h %D%/files.c %D%/messages.c \
	%D%/parameters.c
tests_editor_core_CPPFLAGS = $(AM_CPPFLAGS) $(EDITOR_CPPFLAGS)
tests_editor_core_LDADD = editor/libcore.a $(UNIT_LIBS) $(GTK_LIBS)
endif
