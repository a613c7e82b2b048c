# flex and bison, which write the scanner and the parser. A release already has both files.
AC_DEFUN([ALGSIM_PARSER_TOOLS], [
  AC_CHECK_PROGS([FLEX], [flex], ['$(SHELL) $(srcdir)/build-aux/missing flex'])
  AC_CHECK_PROGS([BISON], [bison], ['$(SHELL) $(srcdir)/build-aux/missing bison'])
  AS_IF([test ! -f "$srcdir/compiler/syntax/parser.c"], [
    AS_CASE([$FLEX], [*missing\ flex], [AC_MSG_ERROR([flex is missing (Debian: flex)])])
    AS_CASE([$BISON], [*missing\ bison],
      [AC_MSG_ERROR([bison 3.8 or later is missing (Debian: bison)])])
  ])
])
