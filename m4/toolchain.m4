# The assembler, the linker and the files that a simulation is linked with.
AC_DEFUN([ALGSIM_TOOLCHAIN], [])
