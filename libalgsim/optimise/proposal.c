#include "optimise/proposal.h"

#include "optimise/simplex.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What falling short costs in the walk, beyond the amount. */
static const double SHORTFALL_CHARGE = 0.3;
/* Among moves of one cost, the shorter is more to be trusted. */
static const double STRIDE_CHARGE = 1e-4;
static const double NEARLY_WHOLE = 1.0 / 3, MOST_SIMPLEX_WORK = 1e9, MOST_WALK_WORK = 2e7;
enum { STEPS_PER_VARIABLE = 30, TABU_STEPS = 3 };

/* Where all that moves a requirement counts about equally, it is a count, and its floor rounds up.
 * With counts of agents on unbroken shifts, the program's solution is then whole. */
static void add_row(LinearProgram *program, const LocalModel *model, size_t term) {
    bool is_count = true;
    for (size_t i = 0; i < model->variable_count; i++) {
        double slope = model_slopes(model, i)[term];
        is_count &= fabs(slope - round(slope)) < NEARLY_WHOLE;
    }
    double *row = program->matrix + program->rows * program->columns;
    for (size_t i = 0; i < model->variable_count; i++) {
        double slope = model_slopes(model, i)[term];
        row[2 * i + 1] = is_count ? round(slope) : slope;
        row[2 * i] = -row[2 * i + 1];
    }
    program->floor[program->rows++] =
        is_count ? ceil(model->floor[term] - MODEL_TOLERANCE) : model->floor[term];
}

/* The program has two columns for each variable, down and up. */
static bool solve_relaxation(Arena *arena, const LocalModel *model, int64_t radius, int64_t *move) {
    size_t columns = 2 * model->variable_count;
    LinearProgram program = {0,
                             columns,
                             NEW_ARRAY(arena, double, model->term_count *columns),
                             NEW_ARRAY(arena, double, model->term_count),
                             NEW_ARRAY(arena, double, columns),
                             NEW_ARRAY(arena, double, columns)};
    for (size_t k = OBJECTIVE + 1; k < model->term_count; k++)
        if (isfinite(model->floor[k])) add_row(&program, model, k);
    for (size_t side = 0; side < columns; side++) {
        size_t i = side / 2;
        program.cost[side] = (side % 2 ? 1 : -1) * model_slopes(model, i)[OBJECTIVE] +
                             model->curvature[i] * (double)radius + STRIDE_CHARGE;
        program.ceiling[side] =
            fmin((double)radius, (double)(side % 2 ? model->most[i] : -model->fewest[i]));
    }
    double *x = NEW_ARRAY(arena, double, columns);
    if (!simplex_solve(&program, MOST_SIMPLEX_WORK, x)) return false;
    for (size_t i = 0; i < model->variable_count; i++) move[i] = llround(x[2 * i + 1] - x[2 * i]);
    return true;
}

/* Morris's breakout method: a descent on the weighted shortfalls, which raises the weights of those
 * that remain whenever it is stuck. To undercut the best cost so far is one more requirement. */
typedef struct Breakout {
    const LocalModel *model;
    int64_t radius, *move;
    double *change, *floor, *weight; /* by term; the objective's are of the saving */
    size_t *barred_until;            /* by variable and direction */
    double least;                    /* the shortfall of the best move so far */
    int64_t *best;
    bool has_best;
} Breakout;

static double step_effect(const Breakout *walk, size_t i, int64_t direction, size_t term) {
    double effect = (double)direction * model_slopes(walk->model, i)[term];
    if (term != OBJECTIVE) return effect;
    return -effect - walk->model->curvature[i] * (double)(2 * walk->move[i] * direction + 1);
}

static double penalty_after(const Breakout *walk, size_t i, int64_t direction) {
    double penalty = 0;
    for (size_t k = 0; k < walk->model->term_count; k++) {
        double change = walk->change[k] + (direction ? step_effect(walk, i, direction, k) : 0);
        double missing = model_shortfall(walk->floor[k], change);
        if (missing > 0) penalty += walk->weight[k] * (missing + SHORTFALL_CHARGE);
    }
    return penalty;
}

static void step(Breakout *walk, size_t i, int64_t direction) {
    for (size_t k = 0; k < walk->model->term_count; k++)
        walk->change[k] += step_effect(walk, i, direction, k);
    walk->move[i] += direction;
}

static void advance(Breakout *walk, size_t now) {
    const LocalModel *model = walk->model;
    size_t chosen = SIZE_MAX, sides = 2 * model->variable_count;
    double least = penalty_after(walk, 0, 0) - MODEL_TOLERANCE;
    for (size_t turn = 0; turn < sides; turn++) {
        size_t side = (turn + now) % sides, i = side / 2;
        int64_t direction = side % 2 ? 1 : -1, to = walk->move[i] + direction;
        if (now < walk->barred_until[side] || llabs(to) > walk->radius || to < model->fewest[i] ||
            to > model->most[i])
            continue;
        double penalty = penalty_after(walk, i, direction);
        if (penalty >= least) continue;
        least = penalty;
        chosen = side;
    }
    if (chosen != SIZE_MAX) {
        step(walk, chosen / 2, chosen % 2 ? 1 : -1);
        walk->barred_until[chosen ^ 1] = now + 2 + now % TABU_STEPS;
        return;
    }
    for (size_t k = 0; k < model->term_count; k++)
        walk->weight[k] += model_shortfall(walk->floor[k], walk->change[k]) > 0;
}

static void keep_if_best(Breakout *walk) {
    double missing = 0;
    for (size_t k = 0; k < walk->model->term_count; k++)
        missing += model_shortfall(walk->floor[k], walk->change[k]);
    if (missing > 0 && missing >= walk->least - MODEL_TOLERANCE) return;
    walk->least = missing;
    if (missing == 0) walk->floor[OBJECTIVE] = walk->change[OBJECTIVE] + 3 * MODEL_TOLERANCE;
    memcpy(walk->best, walk->move, walk->model->variable_count * sizeof *walk->best);
    walk->has_best = true;
}

static void walk_from(Breakout *walk, const int64_t *start) {
    size_t count = walk->model->variable_count, terms = walk->model->term_count;
    for (size_t i = 0; i < count; i++) {
        while (walk->move[i] != start[i]) step(walk, i, walk->move[i] < start[i] ? 1 : -1);
        walk->barred_until[2 * i] = walk->barred_until[2 * i + 1] = 0;
    }
    for (size_t k = 0; k < terms; k++) walk->weight[k] = 1;
    size_t steps = (size_t)fmin(STEPS_PER_VARIABLE * (double)count,
                                fmax(MOST_WALK_WORK / (double)(2 * count * terms), (double)count));
    for (size_t now = 0; now < steps; now++) {
        keep_if_best(walk);
        advance(walk, now);
    }
}

bool propose_move(const LocalModel *model, int64_t radius, int64_t *move) {
    size_t count = model->variable_count, terms = model->term_count;
    Arena arena = {0};
    Breakout walk = {.model = model,
                     .radius = radius,
                     .move = NEW_ARRAY(&arena, int64_t, count),
                     .change = NEW_ARRAY(&arena, double, terms),
                     .floor = arena_copy(&arena, model->floor, terms, terms, sizeof(double)),
                     .weight = NEW_ARRAY(&arena, double, terms),
                     .barred_until = NEW_ARRAY(&arena, size_t, 2 * count),
                     .best = move};
    /* Corrections may rule a feasible centre out of the model, but a move must still undercut it.
     */
    if (!score_is_feasible(design_score(model->study, model->centre, model->level)))
        walk.least = local_model_score(model, walk.move).by[BY_SHORTFALL];
    if (walk.least == 0) walk.floor[OBJECTIVE] = 3 * MODEL_TOLERANCE;

    int64_t *relaxed = NEW_ARRAY(&arena, int64_t, count);
    if (solve_relaxation(&arena, model, radius, relaxed)) walk_from(&walk, relaxed);
    walk_from(&walk, NEW_ARRAY(&arena, int64_t, count));
    arena_free(&arena);
    return walk.has_best;
}
