#include "optimise/summary.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_RUNNERS_UP = 3, MOST_NEAR_MISSES = 2 };

static const double *values_of(Arena *arena, const Problem *problem, const Design *design) {
    double *values = NEW_ARRAY(arena, double, problem->variables.count);
    for (size_t i = 0; i < problem->variables.count; i++)
        values[i] = variable_value(&problem->variables.items[i], design->point[i]);
    return values;
}

Optimum *summarise_design(const Problem *problem, const Design *design) {
    Optimum *optimum = memory_zeroed(1, sizeof *optimum);
    Arena *arena = &optimum->arena;
    LIST_EACH (variable, problem->variables)
        ARENA_PUSH(arena, optimum->variables,
                   (OptimumVariable){arena_printf(arena, "%s", variable->name), variable->array});
    optimum->values = values_of(arena, problem, design);
    return optimum;
}

static Estimate objective_of(const Study *study, Response cost) {
    Response zero = response_constant(0);
    if (study->problem->code->maximises) cost = response_difference(&zero, &cost);
    return response_estimate(&cost, study->confidence);
}

/* A design with few replications is placed by its paired difference from the best. */
static Response response_beside_best(const Search *search, const Design *design, size_t term) {
    const Study *study = &search->study;
    double value = design_value_beside(study, design, search->best, search->level, term);
    return response_centred(design_response(study, design, search->level, term),
                            value + study->tightening[term]);
}

static void add_alternative(Optimum *optimum, const Search *search, const Design *design) {
    const Study *study = &search->study;
    int level = design->levels - 1, common = level < search->level ? level : search->level;
    Response own = design_response(study, design, common, OBJECTIVE);
    Response best = design_response(study, search->best, common, OBJECTIVE);
    Alternative alternative = {values_of(&optimum->arena, study->problem, design),
                               objective_of(study, response_beside_best(search, design, OBJECTIVE)),
                               objective_of(study, response_difference(&own, &best)),
                               {NAN, NAN, NAN, NAN},
                               study_replications(study, level)};
    double least = INFINITY;
    for (size_t k = study->exact_count; k < study->terms.count; k++) {
        Response slack = response_beside_best(search, design, k);
        double value = response_value(&slack);
        double share = copysign(study_shortfall(study, k, -fabs(value)), value);
        if (isnan(value) || share >= least) continue;
        least = share;
        alternative.least_slack = response_estimate(&slack, study->confidence);
    }
    ARENA_PUSH(&optimum->arena, optimum->alternatives, alternative);
}

/* The next best that are feasible, and the nearest misses among those that would cost less. */
static void add_alternatives(Optimum *optimum, const Search *search) {
    const Study *study = &search->study;
    ScoredDesigns ranking = {0};
    LIST_EACH (each, study->designs) {
        Design *design = *each;
        if (design == search->best || !design->levels || design_is_dropped(design) ||
            !design_is_admissible(study, design))
            continue;
        scored_designs_add(&ranking, design,
                           design_score_beside(study, design, search->best, search->level));
    }
    scored_designs_sort(&ranking);
    add_alternative(optimum, search, search->best);
    double cost = design_value(study, search->best, search->level, OBJECTIVE);
    size_t runners_up = 0, near_misses = 0;
    LIST_EACH (ranked, ranking)
        if (score_is_feasible(ranked->score)
                ? runners_up++ < MOST_RUNNERS_UP
                : ranked->score.by[BY_COST] < cost && near_misses++ < MOST_NEAR_MISSES)
            add_alternative(optimum, search, ranked->design);
    free(ranking.items);
}

static void add_requirements(Optimum *optimum, const Trial *trial) {
    for (size_t k = OBJECTIVE + 1; k < trial->terms.count; k++) {
        const Term *term = &trial->terms.items[k];
        Requirement requirement = {term->counter
                                       ? arena_printf(&optimum->arena, "%s, %s = %" PRId64,
                                                      term->text, term->counter, term->index)
                                       : term->text,
                                   term->value, estimate_within(term->output, term->margin)};
        /* The two sides of an equality are shown as the one with less slack. */
        bool is_second_side = k > OBJECTIVE + 1 && term[-1].text == term->text &&
                              term[-1].index == term->index && term[-1].value == term->value &&
                              term[-1].bound == term->bound;
        if (is_second_side && term->output >= term[-1].output) continue;
        optimum->requirements.count -= is_second_side;
        ARENA_PUSH(&optimum->arena, optimum->requirements, requirement);
    }
}

Optimum *summarise_search(const Search *search, const Trial *confirmation) {
    const Study *study = &search->study;
    Optimum *optimum = summarise_design(study->problem, search->best);
    optimum->goal = study->problem->code->objective;
    optimum->maximises = study->problem->code->maximises;
    optimum->search_replications = study->replications_run;
    optimum->was_cut_short = search->was_cut_short;
    LIST_EACH (design, study->designs) {
        optimum->overloaded += (*design)->overload > 0;
        optimum->simulated += (*design)->levels && !design_is_dropped(*design);
    }
    add_requirements(optimum, confirmation);
    if (!confirmation->responses) return optimum;
    const Term *cost = &confirmation->terms.items[OBJECTIVE];
    optimum->objective =
        estimate_within(optimum->maximises ? -cost->output : cost->output, cost->margin);
    optimum->confirming_replications = confirmation->count;
    add_alternatives(optimum, search);
    return optimum;
}
