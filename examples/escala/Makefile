# From a call log to the cheapest roster. `make` generates a synthetic log, fits the hourly rates and
# the length of a call to it, searches for the roster, and writes relatorio.html.
# For a log of your own: make LOG=calls.csv, with its headings as ARRIVAL and DURATION. The opening
# hours and the length of a shift are in escala.alg.in.
LOG = registro.csv
ARRIVAL = Chegada
DURATION = Duração
ALGSIMC ?= $(firstword $(wildcard ../../build/algsimc) algsimc)
FIT ?= $(ALGSIMC:algsimc=algsim-fit)

.DELETE_ON_ERROR:
.PHONY: all clean
all: relatorio.html ajuste.svg

registro.csv: gera-registro.alg
	$(ALGSIMC) --run $< -- -o $@

taxas.txt: $(LOG)
	$(FIT) $< '$(ARRIVAL)' --period 60 --start-hour 8 --best --lang pt > $@

duracao.txt: $(LOG)
	$(FIT) $< '$(DURATION)' --best --lang pt > $@

ajuste.svg: $(LOG)
	$(FIT) $< '$(DURATION)' --plot $@

escala.alg: escala.alg.in taxas.txt duracao.txt
	sed -e "s|@TAXAS@|$$(cat taxas.txt)|" -e "s|@DURACAO@|$$(cat duracao.txt)|" $< > $@

escala: escala.alg
	$(ALGSIMC) $< -o $@

relatorio.html: escala
	./escala --html $@

clean:
	rm -f registro.csv taxas.txt duracao.txt ajuste.svg escala.alg escala relatorio.html
