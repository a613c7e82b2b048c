check_PROGRAMS += %D%/containers
%C%_containers_SOURCES = $(UNIT_MAIN) %D%/containers.c
%C%_containers_LDADD = $(UNIT_LIBS)

TESTS += %D%/containers %D%/conditions.py %D%/deadlocks.py %D%/examples.sh %D%/laws.py \
	%D%/operation_chains.py %D%/operation_laws.py %D%/processes.py %D%/sharing.py
EXTRA_DIST += %D%/conditions.py %D%/deadlocks.py %D%/examples.sh %D%/laws.py %D%/networks.py \
	%D%/operation_chains.py %D%/operation_laws.py %D%/processes.py %D%/replay.py \
	%D%/sharing.py %D%/simulation.py
