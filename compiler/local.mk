# Everything but main(), so that tests, fuzzers and generators can link it.
noinst_LIBRARIES += libcompiler.a
libcompiler_a_SOURCES =

# From the bottom up: a folder uses only those before it.
include %D%/support/local.mk
include %D%/syntax/local.mk
include %D%/ir/local.mk
include %D%/semantics/local.mk
include %D%/lower/local.mk
include %D%/x86/local.mk
include %D%/translate/local.mk
include %D%/server/local.mk
include %D%/driver/local.mk
