TESTS += %D%/answers.py %D%/protocol.py %D%/neovim.py
EXTRA_DIST += %D%/answers.py %D%/protocol.py %D%/neovim.py %D%/neovim.lua %D%/client.py

check_PROGRAMS += %D%/help
TESTS += %D%/help
tests_server_help_SOURCES = $(UNIT_MAIN) %D%/help.c
tests_server_help_LDADD = libcompiler.a $(UNIT_LIBS)
