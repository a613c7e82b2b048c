# Many slow processors, or one fast one? `make -j` runs each scenario of cenarios/ and joins the
# results in tabela.csv. `make smpl` compares the same model with the output of the real SMPL.
MODEL = servidor
ALGSIMC ?= $(firstword $(wildcard ../../build/algsimc) algsimc)

.PHONY: all smpl clean
all: tabela.csv
	@awk -F, '$$3 == "cpu" && $$5 == "resposta_media" \
	    { printf "%-16s resposta_media %.3f [%.3f, %.3f]  exato %.3f\n", $$1, $$6, $$7, $$8, $$9 }' $<

include algsim.mk

smpl: comparacao-smpl.txt
	@cat $<

comparacao-smpl.txt: compara-smpl.sh $(MODEL) smpl.csv
	sh compara-smpl.sh ./$(MODEL) smpl.csv > $@.part || { cat $@.part; exit 1; }
	mv $@.part $@

clean: algsim-clean
	rm -f comparacao-smpl.txt comparacao-smpl.txt.part
