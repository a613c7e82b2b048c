# The editor is built where its libraries exist.
AC_DEFUN([ALGSIM_EDITOR], [])
