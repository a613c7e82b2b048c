# flex and bison.
AC_DEFUN([ALGSIM_PARSER_TOOLS], [])
