# GNU make looks for included files in /usr/include and /usr/local/include.
makerulesdir = $(includedir)
makerules_DATA = %D%/algsim.mk

studydir = $(examplesdir)/estudo
dist_study_DATA = %D%/Makefile %D%/algsim.mk %D%/servidor.alg %D%/smpl.csv
dist_study_SCRIPTS = %D%/compara-smpl.sh
studyscenariosdir = $(studydir)/cenarios
dist_studyscenarios_DATA = %D%/cenarios/1-cpu.txt %D%/cenarios/2-cpu.txt %D%/cenarios/4-cpu.txt \
	%D%/cenarios/8-cpu.txt
studyslurmdir = $(studydir)/slurm
dist_studyslurm_SCRIPTS = %D%/slurm/fatia.sbatch %D%/slurm/junta.sbatch %D%/slurm/submete.sh

# Optional, since it needs Debian's slurm-wlm and munge.
.PHONY: check-slurm
check-slurm: all
	$(AM_TESTS_ENVIRONMENT) bash $(srcdir)/tests/theory/slurm.sh
