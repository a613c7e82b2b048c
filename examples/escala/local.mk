rosterdir = $(examplesdir)/escala
dist_roster_DATA = %D%/Makefile %D%/escala.alg.in %D%/gera-registro.alg
