libcompiler_a_SOURCES += \
	%D%/ast.h \
	%D%/build.c \
	%D%/build.h \
	%D%/declaration.h \
	%D%/dump.c \
	%D%/errors.c \
	%D%/lexemes.c \
	%D%/parsing.h \
	%D%/recovery.c \
	%D%/syntax.h \
	%D%/tokens.h \
	%D%/words.h

# Automake's own rules for .l and .y files would write into the source tree and ship the results.
nodist_libcompiler_a_SOURCES = %D%/parser.c %D%/parser.h %D%/scanner.c
BUILT_SOURCES += %D%/parser.h
CLEANFILES += $(nodist_libcompiler_a_SOURCES)
EXTRA_DIST += %D%/parser.y %D%/scanner.l

%D%/parser.c: $(srcdir)/%D%/parser.y
	$(AM_V_GEN)$(MKDIR_P) %D% && $(BISON) -Wall -Werror --header=%D%/parser.h -o $@ $(srcdir)/%D%/parser.y
%D%/parser.h: %D%/parser.c
	@touch -c $@
%D%/scanner.c: $(srcdir)/%D%/scanner.l
	$(AM_V_GEN)$(MKDIR_P) %D% && $(FLEX) -o $@ $(srcdir)/%D%/scanner.l
