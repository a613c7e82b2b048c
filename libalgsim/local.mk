noinst_LIBRARIES += libalgsim.a
libalgsim_a_SOURCES =

# From the bottom up: a folder uses only those before it.
include %D%/base/local.mk
include %D%/runtime/local.mk
include %D%/data/local.mk
include %D%/model/local.mk
include %D%/random/local.mk
include %D%/stats/local.mk
include %D%/theory/local.mk
include %D%/replication/local.mk
include %D%/smpl/local.mk
include %D%/engine/local.mk
include %D%/engine/operations/local.mk
include %D%/engine/process/local.mk
include %D%/engine/loop/local.mk
include %D%/recurrence/local.mk
include %D%/report/local.mk
include %D%/experiment/local.mk
include %D%/replay/local.mk
include %D%/program/local.mk
include %D%/optimise/local.mk
