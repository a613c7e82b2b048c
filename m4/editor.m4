# The editor is built where its libraries exist. --enable-editor makes their absence an error.
AC_DEFUN([ALGSIM_EDITOR], [
AC_REQUIRE([AC_PROG_SED])
AC_ARG_ENABLE([editor],
  [AS_HELP_STRING([--disable-editor], [do not build algsim-editor, even where GTK 4 exists])],
  [], [enable_editor=auto])

have_editor=no
AS_IF([test "$enable_editor" != no], [
  AC_PATH_PROG([GLIB_COMPILE_RESOURCES], [glib-compile-resources])
  PKG_CHECK_MODULES([GTK], [gtk4 >= 4.6 gtksourceview-5 >= 5.4 glib-2.0 >= 2.72 md4c-html],
    [test -n "$GLIB_COMPILE_RESOURCES" && have_editor=yes], [:])
  editor_needs="GTK 4, GtkSourceView 5 and MD4C (Debian: libgtk-4-dev libgtksourceview-5-dev libmd4c-dev libmd4c-html0-dev)"
  AS_CASE([$have_editor,$enable_editor],
    [no,yes], [AC_MSG_ERROR([the editor needs $editor_needs])],
    [no,*], [AC_MSG_NOTICE([the editor will not be built: it needs $editor_needs])])
])

# Our warnings are not for GTK's headers.
GTK_CFLAGS=`echo " $GTK_CFLAGS" | $SED 's/ -I/ -isystem /g'`
AM_CONDITIONAL([EDITOR], [test "$have_editor" = yes])
])
