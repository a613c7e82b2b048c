rosterdir = $(examplesdir)/escala
dist_roster_DATA = %D%/README.md %D%/LEIAME.md %D%/Makefile %D%/escala.alg.in %D%/gera-registro.alg
