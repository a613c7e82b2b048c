#include "optimise/local_model.h"

#include <math.h>

/* In strides of a term's steepest variable. */
static const double LEAST_CORRECTION = 0.02, MOST_CORRECTION = 0.5;
enum { LEVELS_BELOW = 2 };

Design *local_model_design(LocalModel *model, const int64_t *move) {
    int64_t *point = NEW_ARRAY(&model->arena, int64_t, model->variable_count);
    for (size_t i = 0; i < model->variable_count; i++) {
        point[i] = model->centre->point[i] + move[i] * model->strides[i];
        if (point[i] < 0 || point[i] > model->study->problem->variables.items[i].last) return NULL;
    }
    return study_design(model->study, point);
}

/* The changes over a step up to the centre, and a step on from it; NAN where there is none. */
typedef struct Differences {
    double back, on;
} Differences;

static Differences differences_of(const LocalModel *model, Design *const *sides, size_t term,
                                  int level) {
    const Study *study = model->study;
    double here = design_value(study, model->centre, level, term);
    return (Differences){sides[0] ? here - design_value(study, sides[0], level, term) : NAN,
                         sides[1] ? design_value(study, sides[1], level, term) - here : NAN};
}

/* A slope is the mean of the two differences. A variable that has only one is given the bend that
 * the others show, so that two shifts which cover a period cancel in it, even if one is empty. */
static void fit_term(LocalModel *model, Design *const *sides, size_t term, int level) {
    double backs = 0, ons = 0;
    for (size_t i = 0; term != OBJECTIVE && i < model->variable_count; i++) {
        Differences each = differences_of(model, sides + 2 * i, term, level);
        if (!(each.back * each.on > 0)) continue;
        backs += fabs(each.back);
        ons += fabs(each.on);
    }
    double bend = ons > 0 ? backs / ons : 1;
    for (size_t i = 0; i < model->variable_count; i++) {
        Differences each = differences_of(model, sides + 2 * i, term, level);
        if (term == OBJECTIVE) model->curvature[i] = fmax((each.on - each.back) / 2, 0);
        if (isnan(each.back)) each.back = each.on * bend;
        if (isnan(each.on)) each.on = each.back / bend;
        double slope = model_slopes(model, i)[term] =
            isnan(each.on) ? 0 : (each.back + each.on) / 2;
        model->scale[term] = fmax(model->scale[term], fabs(slope));
    }
}

/* A step into overload is barred, unless a requirement already stands in its way. */
static void fit_side(LocalModel *model, size_t side, const Design *probe, int64_t *move) {
    size_t i = side / 2;
    int64_t position = model->centre->point[i];
    int64_t room = side % 2 ? model->study->problem->variables.items[i].last - position : -position;
    double before = local_model_score(model, move).by[BY_SHORTFALL];
    move[i] = side % 2 ? 1 : -1;
    if (probe) local_model_correct(model, move, probe);
    if (probe && probe->overload > model->centre->overload &&
        local_model_score(model, move).by[BY_SHORTFALL] <= before)
        room = 0;
    (side % 2 ? model->most : model->fewest)[i] = room / model->strides[i];
    move[i] = 0;
}

static void rescale(LocalModel *model) {
    for (size_t k = 0; k < model->term_count; k++) {
        double scale = model->scale[k];
        double slack = design_value(model->study, model->centre, model->level, k);
        model->floor[k] = k != OBJECTIVE && scale > 0 && !isnan(slack) ? -slack / scale : -INFINITY;
        for (size_t i = 0; scale > 0 && i < model->variable_count; i++) {
            model_slopes(model, i)[k] /= scale;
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
    for (size_t k = 0; k < terms; k++) fit_term(model, sides, k, probed);
    rescale(model);
    for (size_t side = 0; side < 2 * count; side++) fit_side(model, side, sides[side], move);
    return fitted;
}

void local_model_free(LocalModel *model) { arena_free(&model->arena); }

static double change_of(const LocalModel *model, const int64_t *move, size_t term) {
    double change = 0;
    for (size_t i = 0; i < model->variable_count; i++) {
        double strides = (double)move[i];
        change += strides * (model_slopes(model, i)[term] +
                             (term == OBJECTIVE ? model->curvature[i] * strides : 0));
    }
    return change;
}

bool local_model_correct(LocalModel *model, const int64_t *move, const Design *design) {
    bool corrected = false;
    for (size_t k = OBJECTIVE + 1; k < model->term_count; k++) {
        double slack = design_value_beside(model->study, design, model->centre, model->level, k);
        double change = change_of(model, move, k);
        if (!(slack < 0) || isinf(model->floor[k]) || change < model->floor[k] - MODEL_TOLERANCE)
            continue;
        model->floor[k] =
            change + fmin(fmax(-slack / model->scale[k], LEAST_CORRECTION), MOST_CORRECTION);
        corrected = true;
    }
    return corrected;
}

Score local_model_score(const LocalModel *model, const int64_t *move) {
    Score score = {{[BY_COST] = change_of(model, move, OBJECTIVE)}};
    for (size_t k = OBJECTIVE + 1; k < model->term_count; k++)
        score.by[BY_SHORTFALL] += model_shortfall(model->floor[k], change_of(model, move, k));
    return score;
}
