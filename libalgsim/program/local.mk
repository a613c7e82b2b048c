libalgsim_a_SOURCES +=
