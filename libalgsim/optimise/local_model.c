#include "optimise/local_model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* In strides of a term's steepest variable. */
static const double TOLERANCE = 1e-7, LEAST_CORRECTION = 0.02, MOST_CORRECTION = 0.5;
/* What falling short costs in the walk, beyond the amount. */
static const double SHORTFALL_CHARGE = 0.3;
static const double MOST_WALK_WORK = 1e8;
enum { LEVELS_BELOW = 2, STEPS_PER_VARIABLE = 400, TABU_STEPS = 3 };

Design *local_model_design(LocalModel *model, const int64_t *move) {
    int64_t *point = NEW_ARRAY(&model->arena, int64_t, model->variable_count);
    for (size_t i = 0; i < model->variable_count; i++) {
        point[i] = model->centre->point[i] + move[i] * model->strides[i];
        if (point[i] < 0 || point[i] > model->study->problem->variables.items[i].last) return NULL;
    }
    return study_design(model->study, point);
}

static double *slopes_of(const LocalModel *model, size_t variable) {
    return model->slopes + variable * model->term_count;
}

static void fit_variable(LocalModel *model, size_t i, const Design *below, const Design *above,
                         int level) {
    const Study *study = model->study;
    for (size_t k = 0; k < model->term_count; k++) {
        double here = design_value(study, model->centre, level, k);
        double back = below ? here - design_value(study, below, level, k) : NAN;
        double on = above ? design_value(study, above, level, k) - here : NAN;
        double slope = isnan(back) ? on : isnan(on) ? back : (back + on) / 2;
        slopes_of(model, i)[k] = isnan(slope) ? 0 : slope;
        if (k == OBJECTIVE) model->curvature[i] = fmax((on - back) / 2, 0);
        model->scale[k] = fmax(model->scale[k], fabs(slope));
    }
    int64_t position = model->centre->point[i], last = study->problem->variables.items[i].last;
    bool runs = !design_is_dropped(model->centre);
    model->fewest[i] = !below || (runs && below->overload > 0) ? 0 : -position / model->strides[i];
    model->most[i] =
        !above || (runs && above->overload > 0) ? 0 : (last - position) / model->strides[i];
}

static void rescale(LocalModel *model) {
    for (size_t k = 0; k < model->term_count; k++) {
        double scale = model->scale[k];
        double slack = design_value(model->study, model->centre, model->level, k);
        model->floor[k] = k != OBJECTIVE && scale > 0 && !isnan(slack) ? -slack / scale : -INFINITY;
        for (size_t i = 0; scale > 0 && i < model->variable_count; i++) {
            slopes_of(model, i)[k] /= scale;
            if (k == OBJECTIVE) model->curvature[i] /= scale;
        }
    }
}

LocalModel local_model_fit(Study *study, Design *centre, const int64_t *strides, int level) {
    size_t count = study->problem->variables.count;
    LocalModel fitted = {study, centre, strides, level, .variable_count = count}, *model = &fitted;
    Arena *arena = &model->arena;
    int64_t *move = NEW_ARRAY(arena, int64_t, count);
    Design **sides = NEW_ARRAY(arena, Design *, 2 * count);
    for (size_t side = 0; side < 2 * count; side++) {
        move[side / 2] = side % 2 ? 1 : -1;
        if ((sides[side] = local_model_design(model, move)))
            ARENA_PUSH(arena, model->probes, sides[side]);
        move[side / 2] = 0;
    }
    /* Paired differences need fewer replications than the values themselves. */
    int probed = level > LEVELS_BELOW ? level - LEVELS_BELOW : 0;
    if (centre->levels) study_simulate(study, model->probes.items, model->probes.count, probed);

    size_t terms = model->term_count = study->terms.count ? study->terms.count : 1;
    model->slopes = NEW_ARRAY(arena, double, count *terms);
    model->curvature = NEW_ARRAY(arena, double, count);
    model->scale = NEW_ARRAY(arena, double, terms);
    model->floor = NEW_ARRAY(arena, double, terms);
    model->fewest = NEW_ARRAY(arena, int64_t, count);
    model->most = NEW_ARRAY(arena, int64_t, count);
    for (size_t i = 0; i < count; i++)
        fit_variable(model, i, sides[2 * i], sides[2 * i + 1], probed);
    rescale(model);
    for (size_t side = 0; side < 2 * count; side++) {
        move[side / 2] = side % 2 ? 1 : -1;
        if (sides[side]) local_model_correct(model, move, sides[side]);
        move[side / 2] = 0;
    }
    return fitted;
}

void local_model_free(LocalModel *model) { arena_free(&model->arena); }

static double change_of(const LocalModel *model, const int64_t *move, size_t term) {
    double change = 0;
    for (size_t i = 0; i < model->variable_count; i++) {
        double strides = (double)move[i];
        change += strides * (slopes_of(model, i)[term] +
                             (term == OBJECTIVE ? model->curvature[i] * strides : 0));
    }
    return change;
}

bool local_model_correct(LocalModel *model, const int64_t *move, const Design *design) {
    bool corrected = false;
    for (size_t k = OBJECTIVE + 1; k < model->term_count; k++) {
        double slack = design_value_beside(model->study, design, model->centre, model->level, k);
        double change = change_of(model, move, k);
        if (!(slack < 0) || isinf(model->floor[k]) || change < model->floor[k] - TOLERANCE)
            continue;
        model->floor[k] =
            change + fmin(fmax(-slack / model->scale[k], LEAST_CORRECTION), MOST_CORRECTION);
        corrected = true;
    }
    return corrected;
}

static double shortfall(double floor, double change) {
    return floor - change > TOLERANCE ? floor - change : 0;
}

Score local_model_score(const LocalModel *model, const int64_t *move) {
    Score score = {{[BY_COST] = change_of(model, move, OBJECTIVE)}};
    for (size_t k = OBJECTIVE + 1; k < model->term_count; k++)
        score.by[BY_SHORTFALL] += shortfall(model->floor[k], change_of(model, move, k));
    return score;
}

/* Morris's breakout method: a descent on the weighted shortfalls, which raises the weights of those
 * that remain whenever it is stuck. To undercut the best cost so far is one more requirement. */
typedef struct Walk {
    const LocalModel *model;
    int64_t radius, *move;
    double *change, *floor, *weight; /* by term; the objective's are of the saving */
    size_t *barred_until;            /* by variable and direction */
} Walk;

static double step_effect(const Walk *walk, size_t i, int64_t direction, size_t term) {
    double effect = (double)direction * slopes_of(walk->model, i)[term];
    if (term != OBJECTIVE) return effect;
    return -effect - walk->model->curvature[i] * (double)(2 * walk->move[i] * direction + 1);
}

static double penalty_after(const Walk *walk, size_t i, int64_t direction) {
    double penalty = 0;
    for (size_t k = 0; k < walk->model->term_count; k++) {
        double change = walk->change[k] + (direction ? step_effect(walk, i, direction, k) : 0);
        double missing = shortfall(walk->floor[k], change);
        if (missing > 0) penalty += walk->weight[k] * (missing + SHORTFALL_CHARGE);
    }
    return penalty;
}

static void take_step(Walk *walk, size_t now) {
    const LocalModel *model = walk->model;
    size_t best = SIZE_MAX, sides = 2 * model->variable_count;
    double least = penalty_after(walk, 0, 0) - TOLERANCE;
    for (size_t turn = 0; turn < sides; turn++) {
        size_t side = (turn + now) % sides, i = side / 2;
        int64_t direction = side % 2 ? 1 : -1, to = walk->move[i] + direction;
        if (now < walk->barred_until[side] || llabs(to) > walk->radius || to < model->fewest[i] ||
            to > model->most[i])
            continue;
        double penalty = penalty_after(walk, i, direction);
        if (penalty >= least) continue;
        least = penalty;
        best = side;
    }
    for (size_t k = 0; k < model->term_count; k++) {
        if (best == SIZE_MAX)
            walk->weight[k] += shortfall(walk->floor[k], walk->change[k]) > 0;
        else
            walk->change[k] += step_effect(walk, best / 2, best % 2 ? 1 : -1, k);
    }
    if (best == SIZE_MAX) return;
    walk->move[best / 2] += best % 2 ? 1 : -1;
    walk->barred_until[best ^ 1] = now + 2 + now % TABU_STEPS;
}

bool local_model_propose(const LocalModel *model, int64_t radius, int64_t *move) {
    size_t count = model->variable_count, terms = model->term_count;
    Arena arena = {0};
    Walk walk = {model,
                 radius,
                 NEW_ARRAY(&arena, int64_t, count),
                 NEW_ARRAY(&arena, double, terms),
                 arena_copy(&arena, model->floor, terms, terms, sizeof(double)),
                 NEW_ARRAY(&arena, double, terms),
                 NEW_ARRAY(&arena, size_t, 2 * count)};
    for (size_t k = 0; k < terms; k++) walk.weight[k] = 1;
    /* Corrections may rule the centre out of the model, but a move must still undercut it. */
    bool is_feasible = score_is_feasible(design_score(model->study, model->centre, model->level));
    double least = is_feasible ? 0 : local_model_score(model, walk.move).by[BY_SHORTFALL];
    if (least == 0) walk.floor[OBJECTIVE] = 3 * TOLERANCE;
    double steps = fmin(STEPS_PER_VARIABLE * (double)count,
                        fmax(MOST_WALK_WORK / (double)(2 * count * terms), 4 * (double)count));
    bool found = false;
    for (size_t now = 0; now < (size_t)steps; now++) {
        take_step(&walk, now);
        double missing = 0;
        for (size_t k = 0; k < terms; k++) missing += shortfall(walk.floor[k], walk.change[k]);
        if (missing > 0 && missing >= least - TOLERANCE) continue;
        least = missing;
        if (missing == 0) walk.floor[OBJECTIVE] = walk.change[OBJECTIVE] + 3 * TOLERANCE;
        memcpy(move, walk.move, count * sizeof *move);
        found = true;
    }
    arena_free(&arena);
    return found;
}
