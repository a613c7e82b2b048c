# One non-recursive build. Each folder adds to these lists in its own local.mk.
bin_PROGRAMS =
noinst_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
noinst_LIBRARIES =
TESTS =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = quickstart
ARFLAGS = cr

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/include -I$(srcdir)/libalgsim -I$(srcdir)/compiler \
	-Icompiler $(GSL_CFLAGS) $(JANSSON_CFLAGS) $(UTF8PROC_CFLAGS)
# Contracting a * b + c would make results depend on the vector level. Packing neighbouring fields
# into vectors would stall the event loop, which writes them one by one.
AM_CFLAGS = -std=gnu11 -pthread -ffp-contract=off -fno-math-errno -fno-tree-slp-vectorize \
	$(STRINGOP_CFLAGS) -Wall -Wextra -Wconversion $(WERROR)
LIBALGSIM_LIBS = libalgsim.a $(UTF8PROC_LIBS) -lcsv -lm

include include/local.mk
include libalgsim/local.mk
include compiler/local.mk
include fit/local.mk
include editor/local.mk
include examples/local.mk
include man/local.mk
include docs/local.mk
include packaging/local.mk
include tests/local.mk
