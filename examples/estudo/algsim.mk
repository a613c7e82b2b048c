# Rules for running algSim studies with GNU make. Set these, then `include algsim.mk`:
#
#   MODEL       the simulation to run; it is compiled from $(MODEL).alg
#   SCENARIOS   a folder with a NAME.txt of options for each scenario
#   RESULTS     where each NAME.csv goes
#   TABLE       all of those joined, with NAME in a first column
#   DATA        the files that the model reads, so that a change to one reruns the scenarios
#   SIMFLAGS    options for every scenario; one thread each, since make -j runs several at once
ALGSIMC ?= algsimc
SCENARIOS ?= cenarios
RESULTS ?= resultados
TABLE ?= tabela.csv
SIMFLAGS ?= -j 1

# make splits names at spaces, and it or the shell would act on most punctuation.
$(foreach name,MODEL SCENARIOS RESULTS TABLE,$(if $(word 2,$($(name))),\
    $(error $(name) não pode ter espaços / cannot have spaces: '$($(name))')))
ALGSIM_ODD_NAME := $(shell LC_ALL=C find $(SCENARIOS)/ -maxdepth 1 -name '[!.]*.txt' \
    -name "*[!-+.,=@_[:alnum:]$$(printf '\200-\377')]*" -print -quit 2>/dev/null)
$(if $(ALGSIM_ODD_NAME),$(error '$(ALGSIM_ODD_NAME)': renomeie, sem espaços nem pontuação além de -+.,=@_ \
    / rename it, with no spaces and no punctuation but -+.,=@_))

SCENARIO_RESULTS = $(patsubst $(SCENARIOS)/%.txt,$(RESULTS)/%.csv,$(sort $(wildcard $(SCENARIOS)/*.txt)))

# A result gets its name only once it is whole, so not even a kill leaves one that looks finished.
.DELETE_ON_ERROR:

$(TABLE): $(SCENARIO_RESULTS) $(SCENARIOS)
	$(if $(SCENARIO_RESULTS),,$(error nenhum cenário / no scenarios: $(SCENARIOS)/*.txt))
	awk "$$ALGSIM_JOIN" $(SCENARIO_RESULTS) > $@.part
	mv $@.part $@

%: %.alg
	$(ALGSIMC) $(ALGSIMCFLAGS) $< -o $@

# sed drops the byte-order mark and the line ends of a file saved on Windows.
# xargs splits the options and honours their quotes, without giving them to a shell.
$(RESULTS)/%.csv: $(SCENARIOS)/%.txt $(MODEL) $(DATA)
	@mkdir -p $(@D)
	options=$$(LC_ALL=C sed '1s/^\xEF\xBB\xBF//; s/\r/ /g' $<) && printf '%s\n' "$$options" | \
	    xargs -x $(dir $(MODEL))$(notdir $(MODEL)) $(SIMFLAGS) --format csv -o $@.part
	mv $@.part $@

# Otherwise make would take it for an intermediate file, and delete it.
$(SCENARIO_RESULTS): $(MODEL)

.PHONY: algsim-clean
algsim-clean:
	rm -f $(MODEL) $(foreach file,$(SCENARIO_RESULTS) $(TABLE),$(file) $(file).part*)

define ALGSIM_JOIN
FNR == 1 {
    if (NR == 1) print (/^scenario/ ? "name," : "nome,") (header = $$0)
    if ($$0 != header) {
        print FILENAME ": outras colunas; dê os mesmos nomes com -D em todos os cenários" > "/dev/stderr"
        print FILENAME ": other columns; give the same names with -D in every scenario" > "/dev/stderr"
        exit 1
    }
    name = FILENAME
    gsub(/^.*\/|\.csv$$/, "", name)
    if (name ~ /^[-+=@]/) name = "'" name
    if (name ~ /,/) name = "\"" name "\""
    next
}
{
    print (inside_quotes ? "" : name ",") $$0
    inside_quotes = (inside_quotes + gsub(/"/, "&")) % 2
}
endef
export ALGSIM_JOIN
