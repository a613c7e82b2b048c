# A folder uses only those before it: syntax (plain C), core (GLib), window (GTK).

# Highlighting for three editors, from the compiler's word tables. This part needs no GTK.
noinst_PROGRAMS += %D%/fill-words
editor_fill_words_SOURCES = %D%/syntax/fill_words.c
editor_fill_words_LDADD = libcompiler.a $(LIBALGSIM_LIBS)

HIGHLIGHTERS = %D%/syntax/algsim.lang %D%/syntax/algsim.vim %D%/syntax/algsim.tmLanguage.json
%D%/syntax/algsim.lang: DIALECT = pcre
%D%/syntax/algsim.vim: DIALECT = vim
%D%/syntax/algsim.tmLanguage.json: DIALECT = json
$(HIGHLIGHTERS): %: %.in %D%/fill-words$(EXEEXT)
	$(AM_V_GEN)%D%/fill-words$(EXEEXT) $(DIALECT) <$< >$@.tmp && mv $@.tmp $@

vimsyntaxdir = $(datadir)/vim/vimfiles/syntax
vimsyntax_DATA = %D%/syntax/algsim.vim
vimdetectdir = $(datadir)/vim/vimfiles/ftdetect
dist_vimdetect_DATA = %D%/syntax/ftdetect/algsim.vim
textmatedir = $(pkgdatadir)/syntax
textmate_DATA = %D%/syntax/algsim.tmLanguage.json

EDITOR_ID = org.algsim.Editor
EDITOR_RESOURCES = %D%/data/$(EDITOR_ID).svg %D%/data/colours.xml %D%/data/style.css \
	%D%/data/manual.css %D%/data/new-pt.alg %D%/data/new-en.alg
EXTRA_DIST += $(HIGHLIGHTERS:=.in) $(EDITOR_RESOURCES)
CLEANFILES += $(HIGHLIGHTERS) %D%/resources.xml %D%/resources.c

if EDITOR
EDITOR_CPPFLAGS = -I$(srcdir)/%D% $(GTK_CFLAGS) -DEDITOR_ID='"$(EDITOR_ID)"' \
	-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_6 -DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_72
LINT_CPPFLAGS = $(EDITOR_CPPFLAGS)

noinst_LIBRARIES += %D%/libcore.a
editor_libcore_a_CPPFLAGS = $(AM_CPPFLAGS) $(EDITOR_CPPFLAGS)
editor_libcore_a_SOURCES = %D%/core/say.h \
	%D%/core/disk.c %D%/core/disk.h \
	%D%/core/document.c %D%/core/document.h \
	%D%/core/job.c %D%/core/job.h \
	%D%/core/manual.c %D%/core/manual.h \
	%D%/core/parameters.c %D%/core/parameters.h \
	%D%/core/problems.c %D%/core/problems.h \
	%D%/core/session.c %D%/core/session.h \
	%D%/core/transcript.c %D%/core/transcript.h \
	%D%/core/build_folder.c %D%/core/build_folder.h

bin_PROGRAMS += algsim-editor
algsim_editor_CPPFLAGS = $(AM_CPPFLAGS) $(EDITOR_CPPFLAGS)
algsim_editor_LDADD = %D%/libcore.a libcompiler.a $(LIBALGSIM_LIBS) $(GTK_LIBS)
nodist_algsim_editor_SOURCES = %D%/resources.c
algsim_editor_SOURCES = %D%/main.c %D%/window/editor.h \
	%D%/window/analysis.c %D%/window/analysis.h \
	%D%/window/code_view.c %D%/window/code_view.h \
	%D%/window/commands.c %D%/window/commands.h \
	%D%/window/completion.c %D%/window/completion.h \
	%D%/window/dialogs.c %D%/window/dialogs.h \
	%D%/window/exporting.c %D%/window/exporting.h \
	%D%/window/fields.c %D%/window/fields.h \
	%D%/window/files.c %D%/window/files.h \
	%D%/window/hover.c %D%/window/hover.h \
	%D%/window/problem_list.c %D%/window/problem_list.h \
	%D%/window/resources.c %D%/window/resources.h \
	%D%/window/results.c %D%/window/results.h \
	%D%/window/running.c %D%/window/running.h \
	%D%/window/search_bar.c %D%/window/search_bar.h \
	%D%/window/window.c %D%/window/window.h \
	%D%/window/zoom.c %D%/window/zoom.h

# Compiled in, so that the editor works from any place. $(1) is a folder among the resources.
resource_group = echo '<gresource prefix="/org/algsim/Editor/$(1)">'; \
	for file in $(2); do echo "<file alias=\"$${file\#\#*/}\">$$file</file>"; done; \
	echo '</gresource>'
# The manual keeps its folders, and has the examples, so that its links hold.
MANUAL_FILES = $(patsubst $(srcdir)/%,%,$(wildcard $(addprefix $(srcdir)/,README.md LEIAME.md \
	docs/*.md docs/*.png docs/*/*.md docs/*/*.png examples/*.md examples/*.alg \
	examples/*/*.md examples/*/*.alg examples/*/*.c)))
%D%/resources.xml: Makefile $(MANUAL_FILES)
	$(AM_V_GEN){ echo '<gresources>'; \
	$(call resource_group,data,$(EDITOR_RESOURCES)); \
	$(call resource_group,languages,%D%/syntax/algsim.lang); \
	$(call resource_group,examples,$(EXAMPLE_MODELS) $(EXAMPLE_DATA)); \
	echo '<gresource prefix="/org/algsim/Editor/manual">'; \
	printf '<file>%s</file>\n' $(MANUAL_FILES); \
	echo '</gresource></gresources>'; } >$@
%D%/resources.c: %D%/resources.xml %D%/syntax/algsim.lang $(EDITOR_RESOURCES) $(EXAMPLE_MODELS) \
		$(EXAMPLE_DATA)
	$(AM_V_GEN)$(GLIB_COMPILE_RESOURCES) --sourcedir=. --sourcedir=$(srcdir) --c-name=editor \
		--generate-source --target=$@ %D%/resources.xml

desktopdir = $(datadir)/applications
dist_desktop_DATA = %D%/data/$(EDITOR_ID).desktop
icondir = $(datadir)/icons/hicolor/scalable/apps
icon_DATA = %D%/data/$(EDITOR_ID).svg
mimedir = $(datadir)/mime/packages
dist_mime_DATA = %D%/data/algsim.xml
endif
