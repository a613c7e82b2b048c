# A suite is a program made of unit/main.c and the files that define its unit_suite().
UNIT_MAIN = %D%/unit/main.c %D%/unit/unit.h
UNIT_LIBS = $(LIBALGSIM_LIBS) $(CHECK_LIBS) $(GSL_LIBS) $(JANSSON_LIBS)
EXTRA_DIST += %D%/product.py

include %D%/base/local.mk
include %D%/frontend/local.mk
include %D%/backend/local.mk
include %D%/random/local.mk
include %D%/recurrence/local.mk
include %D%/engine/local.mk
include %D%/theory/local.mk
include %D%/data/local.mk
include %D%/study/local.mk
include %D%/optimise/local.mk
include %D%/report/local.mk
include %D%/replay/local.mk
include %D%/browser/local.mk
include %D%/english/local.mk
include %D%/server/local.mk
include %D%/editor/local.mk
include %D%/cases/local.mk
include %D%/package/local.mk
include %D%/bench/local.mk
include %D%/fuzz/local.mk
include %D%/robustness/local.mk
