# The files that a simulation is linked with. The C compiler knows where they are, and is asked here
# so that algsimc never has to run it. as and ld themselves come from the PATH.

# ALGSIM_FIND(VARIABLE, FILE, DEBIAN-PACKAGE) adds the path of FILE to VARIABLE.
AC_DEFUN([ALGSIM_FIND], [
  AC_MSG_CHECKING([for $2])
  algsim_path=`$CC $CFLAGS $LDFLAGS -print-file-name=$2`
  AS_IF([test -f "$algsim_path"], [], [AC_MSG_ERROR([$2 is missing (Debian: $3)])])
  algsim_path=`realpath -s "$algsim_path"`
  AC_MSG_RESULT([$algsim_path])
  $1="$$1 $algsim_path"
])

AC_DEFUN([ALGSIM_TOOLCHAIN], [
  ALGSIM_FIND([RUNTIME_FIRST], [Scrt1.o], [libc6-dev])
  ALGSIM_FIND([RUNTIME_FIRST], [crti.o], [libc6-dev])
  ALGSIM_FIND([RUNTIME_FIRST], [crtbeginS.o], [gcc])
  ALGSIM_FIND([RUNTIME_LAST], [libgcc.a], [gcc])
  ALGSIM_FIND([RUNTIME_LAST], [libc_nonshared.a], [libc6-dev])
  ALGSIM_FIND([RUNTIME_LAST], [crtendS.o], [gcc])
  ALGSIM_FIND([RUNTIME_LAST], [crtn.o], [libc6-dev])

  # A sanitizer's runtime must be loaded before any other library.
  algsim_shared=
  RUNTIME_STRIP=-Wl,--strip-debug
  for algsim_flag in $CC $CFLAGS; do
    AS_CASE([$algsim_flag], [-fsanitize=*], [algsim_sanitizers="$algsim_sanitizers $algsim_flag"])
  done
  AS_IF([test -n "$algsim_sanitizers"], [RUNTIME_STRIP=])
  AS_CASE([$algsim_sanitizers],
    [*address*], [ALGSIM_FIND([algsim_shared], [libasan.so], [gcc])],
    [*thread*], [ALGSIM_FIND([algsim_shared], [libtsan.so], [gcc])],
    [*leak*], [ALGSIM_FIND([algsim_shared], [liblsan.so], [gcc])])
  AS_CASE([$algsim_sanitizers], [*undefined*], [ALGSIM_FIND([algsim_shared], [libubsan.so], [gcc])])
  ALGSIM_FIND([algsim_shared], [libm.so.6], [libc6])
  ALGSIM_FIND([algsim_shared], [libc.so.6], [libc6])

  AC_SUBST([RUNTIME_FIRST])
  AC_SUBST([RUNTIME_LAST])
  AC_SUBST([RUNTIME_STRIP])
  AC_DEFINE_UNQUOTED([ALGSIM_SHARED_LIBRARIES], [`printf '"%s", ' $algsim_shared`],
    [The shared libraries of a simulation, each a string and a comma.])
  AC_DEFINE([ALGSIM_DYNAMIC_LINKER], ["/lib64/ld-linux-x86-64.so.2"],
    [The program interpreter, which the x86-64 ABI fixes for Linux.])
])
