libcompiler_a_SOURCES +=
