#include "optimise/race.h"

#include <math.h>
#include <stdlib.h>

/* A level costs four times the last, so only the more promising go on to it together. */
enum { FEWEST_KEPT = 4, MOST_KEPT = 32, ONE_KEPT_IN = 3 };
/* A possible gain of less than this share of the objective is not worth more replications. */
static const double INDIFFERENCE = 1e-5;

/* The most favourable value of a term that the rival may turn out to have at the holder's level.
 * Its own interval and its paired difference from the holder must both allow it. */
static double at_best(const Study *study, const Design *rival, const Design *holder, int level,
                      size_t term) {
    int common = rival->levels && rival->levels <= level ? rival->levels - 1 : level;
    Response own = design_response(study, rival, common, term);
    Response other = design_response(study, holder, common, term);
    Response difference = response_difference(&own, &other);
    double paired = design_value_beside(study, rival, holder, level, term);
    if (term == OBJECTIVE) return paired - fmax(response_doubt(&difference), 0);
    double alone = response_value(&own) + response_doubt(&own);
    return common == level ? alone : fmin(alone, paired + response_doubt(&difference));
}

static bool may_win(const Study *study, const Design *rival, const Design *holder, Score to_beat,
                    int level) {
    if (rival == holder) return false;
    if (design_is_dropped(rival) || !design_is_admissible(study, rival))
        return score_is_better(design_score(study, rival, level), to_beat);
    double cost = at_best(study, rival, holder, level, OBJECTIVE);
    bool is_estimate = isnan(rival->exact[OBJECTIVE]);
    if (is_estimate) cost += INDIFFERENCE * fabs(cost);
    Score best = {{[BY_COST] = isnan(cost) ? -INFINITY : cost}};
    for (size_t k = study->exact_count; k < study->terms.count; k++)
        best.by[BY_SHORTFALL] += study_shortfall(study, k, at_best(study, rival, holder, level, k));
    return score_is_better(best, to_beat);
}

/* Of those that may win, the most promising first. */
static void keep_rivals(const Study *study, Designs *rivals, const Design *holder, int level,
                        size_t most) {
    Score to_beat = design_score(study, holder, level);
    ScoredDesigns ranking = {0};
    LIST_EACH (each, *rivals) {
        Design *rival = *each;
        if (!may_win(study, rival, holder, to_beat, level)) continue;
        scored_designs_add(&ranking, rival, design_score_beside(study, rival, holder, level));
    }
    scored_designs_sort(&ranking);
    rivals->count = 0;
    LIST_EACH (ranked, ranking)
        if (rivals->count < most) LIST_PUSH(*rivals, ranked->design);
    free(ranking.items);
}

static void simulate_admissible(Study *study, const Designs *designs, int level) {
    Designs admissible = {0};
    LIST_EACH (design, *designs)
        if (design_is_admissible(study, *design)) LIST_PUSH(admissible, *design);
    study_simulate(study, admissible.items, admissible.count, level);
    free(admissible.items);
}

Design *race(Study *study, Design *holder, const Designs *rivals, int level) {
    simulate_admissible(study, &(Designs){&holder, 1, 1}, level);
    Designs left = {0};
    LIST_EACH (rival, *rivals) LIST_PUSH(left, *rival);
    size_t most = SIZE_MAX;
    for (int each = 0; each <= level; each++) {
        keep_rivals(study, &left, holder, level, most);
        simulate_admissible(study, &left, each);
        most = FEWEST_KEPT + left.count / ONE_KEPT_IN;
        if (most > MOST_KEPT) most = MOST_KEPT;
    }
    Design *winner = holder;
    Score best = design_score(study, holder, level);
    LIST_EACH (rival, left) {
        Score score = design_score(study, *rival, level);
        if (!score_is_better(score, best)) continue;
        winner = *rival;
        best = score;
    }
    free(left.items);
    return winner;
}

bool race_is_close(const Study *study, const Design *holder, int level) {
    if (!holder->levels || design_is_dropped(holder)) return false;
    bool is_in_doubt = false, falls_short = false;
    for (size_t k = study->exact_count; k < study->terms.count; k++) {
        Response slack = design_response(study, holder, level, k);
        is_in_doubt |= fabs(response_value(&slack)) < response_doubt(&slack);
        falls_short |= response_value(&slack) + response_doubt(&slack) < 0;
    }
    if (is_in_doubt && !falls_short) return true;
    /* Which design comes nearest, among those that plainly fall short, matters little. */
    Score to_beat =
        falls_short ? (Score){{[BY_COST] = INFINITY}} : design_score(study, holder, level);
    LIST_EACH (rival, study->designs)
        if ((*rival)->levels && may_win(study, *rival, holder, to_beat, level)) return true;
    return false;
}
