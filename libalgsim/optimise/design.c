#include "optimise/design.h"

#include "base/checksum.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Effort is counted in visits rather than in seconds, so that the answer is the same on any
 * machine. These are for a first look at a design, and for the closest choice. More variables make
 * more close choices, and so each gets less. */
static const double FIRST_WORK = 4e4, CLOSEST_WORK = 3e7;
/* Of a replication that counts no visits, and so may be of any length. */
static const double UNKNOWN_WORK = 2e4;
enum { MOST_FIRST_REPLICATIONS = 128, MOST_REPLICATIONS = 32768, LOWEST_TOP_LEVEL = 2 };

void study_free(Study *study) {
    free(study->designs.items);
    free(study->terms.items);
}

uint64_t study_replications(const Study *study, int level) {
    return level < 0 ? 0 : study->first_replications << (2 * level);
}

static void plan_levels(Study *study, const Trial *pilot) {
    double work = study->work = pilot->work > 0 ? pilot->work : UNKNOWN_WORK;
    study->confidence = pilot->confidence;
    study->least_replications = pilot->replications;
    study->first_replications = SECTIONS;
    while (study->first_replications < MOST_FIRST_REPLICATIONS &&
           (double)study->first_replications * work < FIRST_WORK)
        study->first_replications *= 2;
    double share = CLOSEST_WORK / (1 + sqrt((double)study->problem->variables.count));
    uint64_t wanted = (uint64_t)(share / work);
    if (wanted < study->least_replications) wanted = study->least_replications;
    study->top_level = LOWEST_TOP_LEVEL;
    while (study_replications(study, study->top_level) < wanted &&
           study_replications(study, study->top_level + 1) <= MOST_REPLICATIONS)
        study->top_level++;
}

/* Takes in what any trial may show, and tells whether the design is still of use. */
static bool note_trial(Study *study, Design *design, const Trial *trial) {
    study->replications_run += trial->replications_run;
    design->overload = trial->overload;
    if (trial->failure)
        design->failure = arena_printf(&study->problem->arena, "%s", trial->failure);
    if (trial->failure && trial->replications_run && !study->unreadable) study->unreadable = design;
    if (design_is_dropped(design)) return false;

    size_t count = trial->terms.count;
    size_t expected = !trial->count       ? study->exact_count
                      : study->tightening ? study->terms.count
                                          : 0;
    if (expected && count != expected) {
        study->terms_differ = true;
        design->failure = "";
        return false;
    }
    if (expected) return true;
    study->terms.count = 0;
    LIST_APPEND(study->terms, trial->terms.items, count);
    if (trial->count)
        study->tightening = NEW_ARRAY(&study->problem->arena, double, count);
    else
        study->exact_count = count;
    return true;
}

Design *study_design(Study *study, const int64_t *point) {
    Arena *arena = &study->problem->arena;
    size_t count = study->problem->variables.count, size = count * sizeof *point;
    Design **bucket = &study->buckets[checksum_add(CHECKSUM_START, point, size) % DESIGN_BUCKETS];
    for (Design *design = *bucket; design; design = design->next)
        if (memcmp(design->point, point, size) == 0) return design;

    Design *design = NEW(arena, Design);
    *design = (Design){arena_copy(arena, point, count, count, sizeof *point), .next = *bucket};
    LIST_PUSH(study->designs, *bucket = design);
    Trial trial = {.point = point};
    trials_run(study->problem, &trial, 1);
    if (note_trial(study, design, &trial)) {
        double *exact = NEW_ARRAY(arena, double, trial.terms.count);
        for (size_t k = 0; k < trial.terms.count; k++) exact[k] = trial.terms.items[k].output;
        design->exact = exact;
    }
    trial_free(&trial);
    return design;
}

static void add_level(Study *study, Design *design, const Trial *trial) {
    size_t count = trial->terms.count;
    Response *responses =
        arena_copy(&study->problem->arena, trial->responses, count, count, sizeof *responses);
    study->has_warmup[design->levels] = true;
    study->warmups[design->levels] = trial->warmup;
    double share = (double)trial->count / (double)(trial->first + trial->count);
    for (size_t k = 0; design->levels && k < count; k++)
        responses[k] =
            response_joined(&design->responses[design->levels - 1][k], &responses[k], share);
    design->responses[design->levels++] = responses;
}

static Trial level_trial(const Study *study, const Design *design, int level) {
    uint64_t first = study_replications(study, level - 1);
    return (Trial){design->point,
                   first,
                   study_replications(study, level) - first,
                   .drops_overloaded = !study->keeps_overloaded,
                   .has_warmup = study->has_warmup[level],
                   .warmup = study->warmups[level]};
}

static void run_pilot(Study *study, Design *design) {
    Trial pilot = level_trial(study, design, 0);
    pilot.count = SECTIONS;
    trials_run(study->problem, &pilot, 1);
    if (note_trial(study, design, &pilot)) {
        plan_levels(study, &pilot);
        if (study->first_replications == pilot.count) add_level(study, design, &pilot);
    }
    trial_free(&pilot);
}

static void simulate_level(Study *study, Design *const *designs, size_t count, int level) {
    Designs due = {0};
    LIST(Trial) trials = {0};
    for (size_t i = 0; i < count; i++) {
        if (design_is_dropped(designs[i]) || designs[i]->levels != level) continue;
        LIST_PUSH(due, designs[i]);
        LIST_PUSH(trials, level_trial(study, designs[i], level));
    }
    trials_run(study->problem, trials.items, trials.count);
    for (size_t i = 0; i < due.count; i++) {
        Design *design = due.items[i];
        if (note_trial(study, design, &trials.items[i]) && design->levels == level)
            add_level(study, design, &trials.items[i]);
        trial_free(&trials.items[i]);
    }
    free(due.items);
    free(trials.items);
}

void study_simulate(Study *study, Design *const *designs, size_t count, int level) {
    for (size_t i = 0; i < count && !study->first_replications; i++)
        if (!design_is_dropped(designs[i])) run_pilot(study, designs[i]);
    for (int each = 0; each <= level; each++) {
        for (size_t i = 0; i < count && !study->has_warmup[each]; i++)
            simulate_level(study, &designs[i], 1, each);
        simulate_level(study, designs, count, each);
    }
}

bool design_is_dropped(const Design *design) { return design->failure || design->overload > 0; }

bool design_is_admissible(const Study *study, const Design *design) {
    for (size_t k = OBJECTIVE + 1; design->exact && k < study->exact_count; k++)
        if (design->exact[k] < 0) return false;
    return design->exact;
}

Response design_response(const Study *study, const Design *design, int level, size_t term) {
    if (design->exact && term < study->exact_count && !isnan(design->exact[term]))
        return response_constant(design->exact[term]);
    if (!design->levels || design_is_dropped(design)) return response_constant(NAN);
    Response response =
        design->responses[level < design->levels ? level : design->levels - 1][term];
    for (size_t i = 0; i < SECTIONS; i++) response.section[i] -= study->tightening[term];
    return response;
}

double design_value(const Study *study, const Design *design, int level, size_t term) {
    Response response = design_response(study, design, level, term);
    return response_value(&response);
}

double design_value_beside(const Study *study, const Design *design, const Design *reference,
                           int level, size_t term) {
    int common = design->levels && design->levels <= level ? design->levels - 1 : level;
    double shift =
        design_value(study, reference, level, term) - design_value(study, reference, common, term);
    return design_value(study, design, common, term) + (isnan(shift) ? 0 : shift);
}

double study_shortfall(const Study *study, size_t term, double slack) {
    double bound = fabs(study->terms.items[term].bound);
    return slack < 0 ? -slack / (bound > 0 && isfinite(bound) ? bound : 1) : 0;
}

Score design_score_beside(const Study *study, const Design *design, const Design *reference,
                          int level) {
    Score score = {{[BY_EXACT_SHORTFALL] = design->exact ? 0 : INFINITY,
                    [BY_FAILURE] = design->failure != NULL,
                    [BY_OVERLOAD] = design->overload}};
    for (size_t k = OBJECTIVE + 1; k < study->terms.count; k++)
        score.by[k < study->exact_count ? BY_EXACT_SHORTFALL : BY_SHORTFALL] +=
            study_shortfall(study, k, design_value_beside(study, design, reference, level, k));
    /* Among designs that cannot run, a lower cost is no step towards one that can. */
    if (design_is_dropped(design)) return score;
    double cost = design_value_beside(study, design, reference, level, OBJECTIVE);
    score.by[BY_COST] = isnan(cost) ? INFINITY : cost;
    if (!design->levels) score.by[BY_SHORTFALL] = INFINITY;
    return score;
}

Score design_score(const Study *study, const Design *design, int level) {
    return design_score_beside(study, design, design, level);
}

bool score_is_better(Score a, Score b) {
    int i = 0;
    while (i < BY_COST && a.by[i] == b.by[i]) i++;
    /* Costs that are equal on paper may differ by rounding. */
    double rounding = i == BY_COST && isfinite(b.by[i]) ? 1e-12 * fabs(b.by[i]) : 0;
    return a.by[i] < b.by[i] - rounding;
}

bool score_is_feasible(Score score) {
    for (int i = 0; i < BY_COST; i++)
        if (score.by[i] != 0) return false;
    return true;
}

void scored_designs_add(ScoredDesigns *ranking, Design *design, Score score) {
    LIST_PUSH(*ranking, (ScoredDesign){design, score, ranking->count});
}

static int compare_ranked(const void *first, const void *second) {
    const ScoredDesign *a = first, *b = second;
    for (int i = 0; i < CRITERIA; i++)
        if (a->score.by[i] != b->score.by[i]) return a->score.by[i] < b->score.by[i] ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

void scored_designs_sort(ScoredDesigns *ranking) {
    if (ranking->count) qsort(ranking->items, ranking->count, sizeof(ScoredDesign), compare_ranked);
}
