# flex and bison, which write the scanner and the parser.
AC_DEFUN([ALGSIM_PARSER_TOOLS], [
  AC_CHECK_PROGS([FLEX], [flex])
  AS_IF([test -z "$FLEX"], [AC_MSG_ERROR([flex is missing (Debian: flex)])])
  AC_CHECK_PROGS([BISON], [bison])
  AS_IF([test -z "$BISON"], [AC_MSG_ERROR([bison 3.8 or later is missing (Debian: bison)])])
])
