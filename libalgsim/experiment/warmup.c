#include "experiment/warmup.h"

#include "experiment/silent_run.h"
#include "stats/steadiness.h"

#include <math.h>
#include <stdlib.h>

enum { PILOT_SLICES = 1024, FEWEST_IN_GROUP = 4, FEWEST_CYCLES = 32, MOST_MULTIPLE = 1000 };
/* A pilot's effort is its arrivals or observations. Where it has neither, its cost is unknown. */
enum { FEWEST_DOUBLINGS = 2, MOST_DOUBLINGS = 12, DOUBLINGS_OF_UNKNOWN_EFFORT = 5 };
static const double MODEST_EFFORT = 2e5, MOST_EFFORT = 2e6;
/* Half, and what rounding to three digits adds. */
static const double MOST_OF_RUN = 0.505;

static bool is_multiple(double length, double cycle) {
    return fabs(length - round(length / cycle) * cycle) <= 1e-9 * length;
}

/* The least common multiple, if there is a small one, or else the longer. */
static double join_cycle(double cycle, const Value *value) {
    if (!value || value->kind != VALUE_SCHEDULE) return cycle;
    double own = 0;
    for (size_t i = 0; i < value->schedule.count; i++) own += value->schedule.lengths[i];
    if (own == INFINITY) return cycle;
    double longer = fmax(cycle, own), shorter = fmin(cycle, own);
    for (int times = 1; shorter > 0 && times <= MOST_MULTIPLE; times++)
        if (is_multiple(times * longer, shorter)) return times * longer;
    return longer;
}

/* The time after which every por_periodo repeats; 0 where none does. */
static double cycle_of(const Model *model) {
    double cycle = 0;
    LIST_EACH (source, model->sources)
        cycle = join_cycle(cycle, source->property[ALGSIM_PROPERTY_RATE]);
    LIST_EACH (centre, model->centres)
        cycle = join_cycle(cycle, centre->property[ALGSIM_PROPERTY_SERVERS]);
    return cycle;
}

/* A window cannot move to where no source is left. */
static bool can_go_on(const Model *model) {
    LIST_EACH (source, model->sources)
        if (!source_ends(source)) return true;
    return !model->sources.count;
}

static double effort_of(const Sample *pilot, const Model *model) {
    double effort = 0;
    for (const Batch *batch = pilot->batches; batch < pilot->batches + pilot->batch_count;
         batch++) {
        double most = 0;
        for (size_t row = 0; row < pilot->row_count; row++)
            most = fmax(most, batch->rows[row].sum[SUM_ARRIVALS]);
        for (size_t i = 0; i < model->measures.count; i++)
            if (model->measures.items[i].kind == MEASURE_OBSERVED)
                most = fmax(most, batch->measures[i].weight);
        effort += most;
    }
    return effort;
}

typedef struct Pilot {
    char *failure;
    double length, effort;
    Settling settling;
} Pilot;

/* With a cycle, the recipe's horizon is a power of two of them, and no point holds part of one. */
static Pilot run_pilot(Runner *runner, const Recipe *recipe, double cycle) {
    Sample sample;
    Pilot pilot = {
        .failure = silent_run_in_slices(runner, *recipe, SEED_PART_PILOT, PILOT_SLICES, &sample)};
    double per_cycle = round((double)sample.batch_limit * cycle / recipe->run.horizon);
    pilot.length = sample.last_clock;
    pilot.effort = effort_of(&sample, recipe->run.model);
    pilot.settling =
        steadiness_settling(&sample, recipe->run.model, (size_t)fmax(per_cycle, FEWEST_IN_GROUP));
    sample_free(&sample);
    return pilot;
}

static bool needs_doubling(const Pilot *pilot, int done) {
    if (done >= (pilot->effort > 0 ? MOST_DOUBLINGS : DOUBLINGS_OF_UNKNOWN_EFFORT)) return false;
    if (pilot->settling.is_settled)
        return !pilot->settling.is_long && pilot->effort < MODEST_EFFORT;
    return done < FEWEST_DOUBLINGS || pilot->effort < MOST_EFFORT;
}

/* A longer pilot that fails or ends by itself has gone where the run that was asked for does not.
 */
static Pilot lengthen(Runner *runner, Recipe recipe, Pilot pilot, double cycle) {
    recipe.run.customers = INFINITY;
    recipe.run.horizon = 2 * pilot.length;
    if (cycle > 0) {
        recipe.run.horizon = cycle * exp2(ceil(log2(fmax(pilot.length / cycle, FEWEST_CYCLES))));
        pilot.settling.is_settled = false;
    }
    for (int round = 0; needs_doubling(&pilot, round); round++) {
        Pilot longer = run_pilot(runner, &recipe, cycle);
        bool is_whole = !longer.failure && longer.length >= recipe.run.horizon * (1 - 1e-9);
        free(longer.failure);
        if (!is_whole) break;
        pilot = longer;
        recipe.run.horizon *= 2;
    }
    return pilot;
}

/* So that the choice can be typed back, and gives the same results. */
static double to_three_digits(double number) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.3g", number);
    return strtod(digits, NULL);
}

void warmup_choose(AlgSim *sim, Runner *runner, Recipe recipe, Results *results) {
    recipe.run.warmup = 0;
    Pilot first = run_pilot(runner, &recipe, 0), pilot = first;
    silent_run_pass_failure(sim, first.failure);
    bool goes_on = can_go_on(recipe.run.model) && first.length > 0;
    double cycle = goes_on ? cycle_of(recipe.run.model) : 0;
    if (goes_on) pilot = lengthen(runner, recipe, first, cycle);

    results->never_settles = !pilot.settling.is_settled;
    double warmup = pilot.settling.warmup;
    if (results->never_settles || !goes_on)
        results->warmup = to_three_digits(fmin(warmup, first.length / 2));
    else
        results->warmup =
            cycle > 0 ? cycle * ceil(warmup / cycle - 1e-6) + 0.0 : to_three_digits(warmup);
}

void warmup_move_window(Results *results) {
    double cycle = can_go_on(results->model) ? cycle_of(results->model) : 0;
    results->window_is_moved = results->warmup > 0 && results->horizon < INFINITY &&
                               (results->warmup > MOST_OF_RUN * results->horizon ||
                                (cycle > 0 && is_multiple(results->warmup, cycle)));
    if (results->window_is_moved) results->horizon += results->warmup;
}
