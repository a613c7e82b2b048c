/* One `otimize`: the search, the confirmation of its answer on fresh streams, and the `simule` that
 * leaves that design's results. */
#include "optimise/summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CONFIRMATIONS = 8 };
/* The share of what a design missed a requirement by that the search then adds to it. */
static const double TIGHTENING = 0.125;

typedef struct Optimisation {
    Problem problem;
    Search search;
    Clauses clauses;
    Trial confirmation;
    Optimum *optimum;
} Optimisation;

static void refuse_options(AlgSim *sim, int line) {
    Scenario *scenario = sim->scenario;
    const Options *options = &scenario->session->options;
    if (sim != &scenario->sim || scenario->next || scenario->clauses)
        FAIL(sim, line, "só o programa principal pode executar otimize",
             "only the main program can run otimize");
    if (scenario->records || options->merge)
        FAIL(sim, line,
             "--shard não aceita otimize, pois cada passo da busca depende dos anteriores; divida "
             "os cenários com -D",
             "--shard cannot take otimize, since each step of the search depends on the last; "
             "split the scenarios with -D");
    if (options->smpl_stream)
        FAIL(sim, line, "--smpl não aceita otimize, que precisa de replicações",
             "--smpl cannot take otimize, which needs replications");
}

static const char *design_text(Arena *arena, const Problem *problem, const Design *design) {
    Optimum *optimum = summarise_design(problem, design);
    const char *text = designs_text(arena, optimum);
    designs_free(optimum);
    return text;
}

static bool seems_feasible(const Search *search) {
    return score_is_feasible(design_score(&search->study, search->best, search->level));
}

static void show_progress(const Search *search, double done) {
    const Problem *problem = search->study.problem;
    Scenario *scenario = problem->scenario;
    runner_set_progress(scenario->runner, done);
    Language language = scenario->sim.language;
    bool is_feasible = seems_feasible(search);
    Arena arena = {0};
    output_if_interrupted(
        &scenario->session->output, scenario->index,
        memory_printf(is_feasible
                          ? TR(language, "nota: a melhor solução até aqui, sem confirmação: %s\n",
                               "note: the best design so far, unconfirmed: %s\n")
                          : TR(language,
                               "nota: nenhuma solução viável até aqui; a mais próxima: %s\n",
                               "note: no feasible design so far; the nearest: %s\n"),
                      design_text(&arena, problem, search->best)));
    arena_free(&arena);
}

static void run_search(AlgSim *sim, Optimisation *self, bool keeps_overloaded) {
    Search *search = &self->search;
    study_free(&search->study);
    *search = (Search){.study = {&self->problem, .keeps_overloaded = keeps_overloaded},
                       .on_progress = show_progress};
    search_start(search);
    search_refine(search);
    if (search->study.terms_differ)
        FAIL(sim, self->problem.line, "o número de requisitos não pode depender do que varia",
             "the number of requirements cannot depend on what is varied");
}

static void try_best(Optimisation *self, uint64_t replications, bool drops_overloaded) {
    trial_free(&self->confirmation);
    self->confirmation = (Trial){self->search.best->point, 0, replications, .confirms = true,
                                 .drops_overloaded = drops_overloaded};
    trials_run(&self->problem, &self->confirmation, 1);
}

/* A line fed faster than it can work, to find its throughput, is overloaded in every design. */
static bool is_saturated_on_purpose(Optimisation *self) {
    if (!(self->search.best->overload > 0)) return false;
    try_best(self, SECTIONS, false);
    return self->confirmation.reads_throughput;
}

static uint64_t confirming_replications(const Search *search) {
    uint64_t searched = study_replications(&search->study, search->level);
    uint64_t least = search->study.least_replications;
    return searched > least ? searched : least;
}

/* Otherwise it rules the design out, with all that seemed to have no more slack where it failed. */
static bool is_confirmed(Optimisation *self) {
    Study *study = &self->search.study;
    Design *best = self->search.best;
    const Trial *trial = &self->confirmation;
    try_best(self, confirming_replications(&self->search), !study->keeps_overloaded);
    best->overload = trial->overload;
    if (trial->failure) best->failure = arena_printf(&self->problem.arena, "%s", trial->failure);
    bool holds = !design_is_dropped(best);
    size_t count =
        trial->terms.count < study->terms.count ? trial->terms.count : study->terms.count;
    for (size_t k = study->exact_count; trial->responses && k < count; k++) {
        double slack = trial->terms.items[k].output, margin = trial->terms.items[k].margin;
        if (!(slack + margin < 0)) continue;
        double seemed = design_value(study, best, self->search.level, k);
        study->tightening[k] += fmax(seemed, 0) - slack * TIGHTENING;
        holds = false;
    }
    if (!holds) study->replications_run += trial->replications_run;
    return holds;
}

/* A design that failed is often just out of the model's range, but it may show a fault in it. Those
 * that break a requirement on the variables alone may fail freely. NULL if there were none. */
static const char *failures_of(Optimisation *self) {
    const Design *first = NULL;
    size_t count = 0;
    LIST_EACH (each, self->search.study.designs) {
        const Design *design = *each;
        if (!design->failure ||
            (design->exact && !design_is_admissible(&self->search.study, design)))
            continue;
        if (!count++) first = design;
    }
    if (!first) return NULL;
    Arena *arena = &self->problem.arena;
    return arena_printf(
        arena,
        TR(self->problem.scenario->sim.language,
           "otimize descartou as soluções que deram erro (%zu); a primeira, %s, deu:\n  %.*s",
           "otimize dropped the designs that gave an error (%zu); the first, %s, gave:\n  %.*s"),
        count, design_text(arena, &self->problem, first), (int)strcspn(first->failure, "\n"),
        first->failure);
}

/* Where no design gave figures, a fault is likelier than a range that is too narrow. */
static void blame_failure(AlgSim *sim, Optimisation *self) {
    const Study *study = &self->search.study;
    const Design *failed = study->unreadable ? study->unreadable : self->search.best;
    if (study->first_replications || !failed->failure) return;
    if (failed->exact && !design_is_admissible(study, failed)) return;
    free(sim->failure);
    sim->failure =
        memory_printf(TR(sim->language, "%s\nnota: em otimize, com %s; nenhuma solução funcionou",
                         "%s\nnote: in otimize, with %s; no design ran"),
                      failed->failure, design_text(&self->problem.arena, &self->problem, failed));
    context_rethrow(sim);
}

static _Noreturn void refuse_best(AlgSim *sim, Optimisation *self) {
    blame_failure(sim, self);
    const Search *search = &self->search;
    const Design *best = search->best;
    Arena *arena = &self->problem.arena;
    bool runs = !design_is_dropped(best) && design_is_admissible(&search->study, best);
    try_best(self, runs ? confirming_replications(search) : 0, false);
    self->optimum = summarise_search(search, &self->confirmation);
    const char *nearest = designs_nearest(arena, self->optimum, sim->language);
    const char *failures = failures_of(self);
    FAIL(sim, self->problem.line,
         "otimize não achou uma solução viável nos limites de varie; a mais próxima é %s%s%s%s",
         "otimize found no feasible design within the limits of varie; the nearest is %s%s%s%s",
         nearest,
         best->overload > 0 ? TR(sim->language, ", em que uma fila cresce sem limite",
                                 ", in which a queue grows without bound")
                            : "",
         failures ? TR(sim->language, "\nnota: ", "\nnote: ") : "", failures ? failures : "");
}

static void warn(Optimisation *self) {
    Scenario *scenario = self->problem.scenario;
    Session *session = scenario->session;
    Language language = scenario->sim.language;
    const char *failures = failures_of(self);
    if (failures)
        output_note(&session->output, scenario->index,
                    memory_printf(TR(language, "aviso: %s\n", "warning: %s\n"), failures));
    output_note(&session->output, scenario->index, designs_warnings(self->optimum, language));
}

static void optimise(AlgSim *sim, void *argument) {
    Optimisation *self = argument;
    Scenario *scenario = sim->scenario;
    Search *search = &self->search;
    problem_list_variables(sim, &self->clauses);
    clauses_free(&self->clauses);
    run_search(sim, self, false);
    if (is_saturated_on_purpose(self)) run_search(sim, self, true);
    for (int tried = 0;; tried++) {
        if (tried == MOST_CONFIRMATIONS || !seems_feasible(search)) refuse_best(sim, self);
        if (is_confirmed(self)) break;
        search_refine(search);
    }

    self->optimum = summarise_search(search, &self->confirmation);
    problem_apply(sim, &self->clauses, search->best->point);
    scenario_simulate(scenario, self->confirmation.count, self->problem.line);
    output_if_interrupted(&scenario->session->output, scenario->index, NULL);
    warn(self);
    scenario->last->results.optimum = self->optimum;
    self->optimum = NULL;
}

void algsim_optimise(AlgSim *sim, const AlgSimProblem *problem, int line) {
    refuse_options(sim, line);
    Scenario *scenario = sim->scenario;
    output_flush(&scenario->session->output, scenario->index);
    Optimisation self = {.problem = {.code = problem, .scenario = scenario, .line = line}};
    self.clauses.problem = &self.problem;
    bool succeeded = context_try(sim, optimise, &self);
    scenario->clauses = NULL;
    designs_free(self.optimum);
    trial_free(&self.confirmation);
    clauses_free(&self.clauses);
    study_free(&self.search.study);
    arena_free(&self.problem.arena);
    if (!succeeded) context_rethrow(sim);
}
