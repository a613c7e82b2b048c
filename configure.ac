AC_INIT([algSim], [0.2.0], [], [algsim])
AC_CONFIG_SRCDIR([include/algsim.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h])
AC_CANONICAL_HOST
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

# The compiler writes x86-64 code, and links it with the GNU C library.
AS_CASE([$host], [x86_64-*-linux-gnu], [],
  [AC_MSG_ERROR([algSim needs an x86-64 processor and GNU/Linux, and this is $host])])

AC_PROG_CC
AM_PROG_AS
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_SED
AC_CHECK_TOOL([OBJCOPY], [objcopy], [objcopy])
PKG_PROG_PKG_CONFIG

PKG_CHECK_MODULES([GSL], [gsl], [], [AC_MSG_ERROR([GSL is missing (Debian: libgsl-dev pkgconf)])])
PKG_CHECK_MODULES([UTF8PROC], [libutf8proc], [],
  [AC_MSG_ERROR([utf8proc is missing (Debian: libutf8proc-dev)])])
PKG_CHECK_MODULES([JANSSON], [jansson >= 2.13], [],
  [AC_MSG_ERROR([Jansson is missing (Debian: libjansson-dev)])])
AC_CHECK_HEADER([csv.h], [], [AC_MSG_ERROR([libcsv is missing (Debian: libcsv-dev)])])
PKG_CHECK_MODULES([CHECK], [check], [], [AC_MSG_WARN([without Check, make check cannot run])])

# GCC clears a large struct with `rep stos`, whose start-up is a sixth of a short replication.
# clang calls memset already, and has no such option.
AC_COMPILE_IFELSE([AC_LANG_SOURCE([[
#ifndef __clang__
#error
#endif
]])], [STRINGOP_CFLAGS=], [STRINGOP_CFLAGS=-mstringop-strategy=libcall])
AC_SUBST([STRINGOP_CFLAGS])

ALGSIM_PARSER_TOOLS
ALGSIM_TOOLCHAIN
ALGSIM_EDITOR

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
