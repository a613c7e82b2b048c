#include "optimise/search.h"

#include "optimise/proposal.h"
#include "optimise/race.h"

#include <math.h>
#include <stdlib.h>

/* The screening sees every design of a small range, and else a sample; in visits, it costs this. */
static const double SURVEY_WORK = 1e7;
/* Descents from other designs follow the first only while less than this has been spent. */
static const double RESTART_WORK = 2e7;
enum { FEWEST_SURVEYED = 12, MOST_SAMPLED = 64, MOST_ENUMERATED = 1024 };
enum { RESTARTS = 3, FEW_VARIABLES = 8 };
/* A stride is a variable's range, halved so many times. */
enum { FIRST_HALVINGS = 2, LATER_HALVINGS = 5 };
enum {
    MOST_PROPOSALS = 12,
    WIDEST_RADIUS = 16,
    PAIRS_PER_VARIABLE = 6,
    MOST_VARIABLES_PAIRED = 64
};
/* In strides, by the local model. */
static const double NEAR_MISS = 0.25;
enum { MOST_DESIGNS = 200000 };

static size_t variable_count(const Search *search) {
    return search->study.problem->variables.count;
}

static const Variable *variable_at(const Search *search, size_t index) {
    return &search->study.problem->variables.items[index];
}

static Design *challenge(Search *search, Design *holder, const Designs *rivals) {
    return race(&search->study, holder, rivals, search->level);
}

/* Each level has an equal part of the bar, and each step takes some of what is left of that. */
static void note_step(Search *search, Design *design) {
    const Study *study = &search->study;
    if (!search->best || score_is_better(design_score(study, design, search->level),
                                         design_score(study, search->best, search->level)))
        search->best = design;
    double levels = study->top_level + 2;
    search->done = fmax(search->done, search->level / levels);
    search->done += fmax((search->level + 1) / levels - search->done, 0) / 8;
    search->on_progress(search, search->done);
}

static Design *try_proposals(Search *search, LocalModel *model, Design *holder, int64_t radius) {
    int64_t *move = NEW_ARRAY(&model->arena, int64_t, variable_count(search));
    for (int i = 0; i < MOST_PROPOSALS && propose_move(model, radius, move); i++) {
        Design *proposed = local_model_design(model, move);
        if (challenge(search, holder, &(Designs){&proposed, 1, 1}) != holder) return proposed;
        if (!local_model_correct(model, move, proposed)) break;
    }
    return holder;
}

/* Fitting a model costs many designs, so it is followed ever further while that pays. */
static Design *follow_model(Search *search, LocalModel *model) {
    Design *best = model->centre;
    for (int64_t radius = 1; radius <= WIDEST_RADIUS; radius *= 2) {
        Design *better = try_proposals(search, model, best, radius);
        if (better == best && radius > 1) break;
        best = better;
    }
    return best;
}

/* By what is known of it without simulating it. */
static bool is_worth_trying(const Search *search, const Design *design, const Design *holder) {
    if (!design || design_is_dropped(design)) return false;
    Score hope = design_score(&search->study, design, search->level);
    hope.by[BY_SHORTFALL] = 0;
    hope.by[BY_COST] = fmax(design->exact[OBJECTIVE], -INFINITY);
    return score_is_better(hope, design_score(&search->study, holder, search->level));
}

/* Steps along two variables at once: all of them where they are few, else the likeliest. */
static Design *try_pairs(Search *search, LocalModel *model) {
    size_t count = variable_count(search), sides = 2 * count;
    if (count > MOST_VARIABLES_PAIRED) return model->centre;
    int64_t *move = NEW_ARRAY(&model->arena, int64_t, count);
    double tolerated = local_model_score(model, move).by[BY_SHORTFALL] + NEAR_MISS;
    ScoredDesigns ranking = {0};
    for (size_t pair = 0; pair < sides * sides; pair++) {
        size_t first = pair / sides, second = pair % sides;
        if (first / 2 >= second / 2) continue;
        move[first / 2] = first % 2 ? 1 : -1;
        move[second / 2] = second % 2 ? 1 : -1;
        Score expected = local_model_score(model, move);
        if (count <= FEW_VARIABLES || expected.by[BY_SHORTFALL] < tolerated) {
            Design *design = local_model_design(model, move);
            if (is_worth_trying(search, design, model->centre))
                scored_designs_add(&ranking, design, expected);
        }
        move[first / 2] = move[second / 2] = 0;
    }
    scored_designs_sort(&ranking);
    Designs pairs = {0};
    for (size_t i = 0; i < ranking.count && i < PAIRS_PER_VARIABLE * count; i++)
        ARENA_PUSH(&model->arena, pairs, ranking.items[i].design);
    free(ranking.items);
    return challenge(search, model->centre, &pairs);
}

static Design *descend(Search *search, Design *centre, int halvings) {
    size_t count = variable_count(search);
    int64_t *strides = memory_zeroed(count, sizeof *strides);
    challenge(search, centre, &(Designs){0});
    for (bool is_done = false; !is_done && !search->study.terms_differ;) {
        bool are_finest = true;
        for (size_t i = 0; i < count; i++) {
            int64_t stride = variable_at(search, i)->last >> halvings;
            strides[i] = stride ? stride : 1;
            are_finest &= stride <= 1;
        }
        LocalModel model = local_model_fit(&search->study, centre, strides, search->level);
        Design *proposed = follow_model(search, &model);
        Design *better = challenge(search, proposed, &model.probes);
        if (better == centre && are_finest) better = try_pairs(search, &model);
        local_model_free(&model);
        note_step(search, better);
        search->was_cut_short = search->study.designs.count > MOST_DESIGNS;
        is_done = (better == centre && are_finest) || search->was_cut_short;
        halvings += !are_finest && proposed == centre;
        centre = better;
    }
    free(strides);
    return centre;
}

/* In the middle, at the top, and as the program left the variables. The bottom often means no
 * servers at all, which is an error, so it is tried only where the others are infeasible. */
static void try_landmarks(Search *search, int64_t *point) {
    Study *study = &search->study;
    enum { MIDDLE, TOP, START, BOTTOM };
    for (int landmark = MIDDLE; landmark <= BOTTOM; landmark++) {
        bool is_bottom = true;
        for (size_t i = 0; i < variable_count(search); i++) {
            const Variable *variable = variable_at(search, i);
            int64_t positions[] = {variable->last / 2, variable->last, variable->start, 0};
            point[i] = positions[landmark];
            is_bottom &= point[i] == 0;
        }
        if (is_bottom && search->best && score_is_feasible(design_score(study, search->best, 0)))
            continue;
        Design *design = study_design(study, point);
        note_step(search, challenge(search, design, &study->designs));
    }
}

static void add_all(Search *search, int64_t *point, size_t count) {
    for (size_t number = 0; number < count; number++) {
        int64_t rest = (int64_t)number;
        for (size_t i = 0; i < variable_count(search); i++) {
            point[i] = rest % (variable_at(search, i)->last + 1);
            rest /= variable_at(search, i)->last + 1;
        }
        study_design(&search->study, point);
    }
}

/* Multiples of the square roots of the primes spread evenly over the range (Richtmyer's points). */
static void add_sample(Search *search, int64_t *point, size_t count) {
    for (size_t number = 1; number <= count; number++) {
        unsigned prime = 1;
        for (size_t i = 0; i < variable_count(search); i++) {
            prime++;
            for (unsigned factor = 2; factor * factor <= prime; factor++)
                if (prime % factor == 0) prime++, factor = 1;
            double share = fmod((double)number * sqrt(prime), 1);
            point[i] = (int64_t)(share * (double)(variable_at(search, i)->last + 1));
        }
        study_design(&search->study, point);
    }
}

/* Designs that the screening has met, the best first. */
static ScoredDesigns screen(Search *search) {
    Study *study = &search->study;
    int64_t *point = memory_zeroed(variable_count(search), sizeof *point);
    try_landmarks(search, point);

    double size = 1, first_look = (double)study->first_replications * study->work;
    for (size_t i = 0; i < variable_count(search); i++)
        size *= (double)variable_at(search, i)->last + 1;
    double affordable =
        first_look > 0 ? fmax(SURVEY_WORK / first_look, FEWEST_SURVEYED) : MOST_SAMPLED;
    if (size <= fmin(affordable, MOST_ENUMERATED))
        add_all(search, point, (size_t)size);
    else
        add_sample(search, point, (size_t)fmin(affordable, MOST_SAMPLED));
    free(point);
    note_step(search, challenge(search, search->best, &study->designs));

    ScoredDesigns ranking = {0};
    LIST_EACH (design, study->designs)
        scored_designs_add(&ranking, *design, design_score(study, *design, 0));
    scored_designs_sort(&ranking);
    return ranking;
}

void search_start(Search *search) {
    ScoredDesigns seen = screen(search);
    const Study *study = &search->study;
    for (size_t i = 0; i < RESTARTS && i < seen.count; i++) {
        descend(search, seen.items[i].design, FIRST_HALVINGS);
        if ((double)study->replications_run * study->work > RESTART_WORK) break;
    }
    free(seen.items);
}

/* Designs that lost on fewer replications get another chance against each local optimum. */
static void solve_level(Search *search) {
    Study *study = &search->study;
    Design *settled = NULL;
    while (!search->was_cut_short) {
        Designs simulated = {0};
        LIST_EACH (design, study->designs)
            if ((*design)->levels) LIST_PUSH(simulated, *design);
        search->best = challenge(search, search->best, &simulated);
        free(simulated.items);
        if (search->best == settled) return;
        settled = search->best = descend(search, search->best, LATER_HALVINGS);
    }
}

void search_refine(Search *search) {
    const Study *study = &search->study;
    solve_level(search);
    /* The first level has too few replications to show what is rare. */
    while (search->level < study->top_level &&
           (search->level == 0 || race_is_close(study, search->best, search->level))) {
        search->level++;
        solve_level(search);
    }
}
