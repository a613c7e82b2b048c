libcompiler_a_SOURCES += \
	%D%/ast.h \
	%D%/build.c \
	%D%/build.h \
	%D%/declaration.h \
	%D%/dump.c \
	%D%/errors.c \
	%D%/lexemes.c \
	%D%/parsing.h \
	%D%/records.c \
	%D%/recovery.c \
	%D%/slips.c \
	%D%/slips.h \
	%D%/syntax.h \
	%D%/tokens.h

# A release carries what flex and bison write, so that it builds without them.
GENERATED_SYNTAX = %D%/parser.c %D%/parser.h %D%/scanner.c
libcompiler_a_SOURCES += $(GENERATED_SYNTAX)
BUILT_SOURCES += %D%/parser.h
MAINTAINERCLEANFILES = $(GENERATED_SYNTAX)
EXTRA_DIST += %D%/parser.y %D%/scanner.l

%D%/parser.c: $(srcdir)/%D%/parser.y
	$(AM_V_GEN)$(MKDIR_P) %D% && $(BISON) -Wall -Werror --header=%D%/parser.h -o $@ $(srcdir)/%D%/parser.y
%D%/parser.h: %D%/parser.c
	@touch -c $@
%D%/scanner.c: $(srcdir)/%D%/scanner.l
	$(AM_V_GEN)$(MKDIR_P) %D% && $(FLEX) -o $@ $(srcdir)/%D%/scanner.l
