#include "stats/periods.h"

#include "stats/intervals.h"

#include <math.h>

/* Lengths that add up on paper may miss by this share in doubles. */
static const double ROUNDING_NOISE = 1e-12;

double periods_start(const PeriodPlan *plan, size_t period) {
    return period > 1 ? periods_end(plan, period - 1) : 0;
}

double periods_end(const PeriodPlan *plan, size_t period) {
    return fmin(plan->ends ? plan->ends[period - 1] : (double)period * plan->length, plan->cycle);
}

bool periods_coincide(const PeriodPlan *a, const PeriodPlan *b, size_t period) {
    return periods_start(a, period) == periods_start(b, period) &&
           periods_end(a, period) == periods_end(b, period);
}

static size_t cells_of_period(const Model *model) {
    return model->row_count + model->measures.count;
}

static size_t most_periods(const Model *model) {
    size_t most = PERIODS_MOST_CELLS / cells_of_period(model);
    return most < PERIODS_MOST ? most : PERIODS_MOST;
}

void periods_check_count(AlgSim *sim, const Model *model, size_t count, int line) {
    if (count > most_periods(model))
        FAIL(sim, line,
             "há mais de %zu períodos, o limite para este modelo; defina um periodo maior, ou um "
             "ciclo que os junte",
             "there are more than %zu periods, the limit for this model; set a longer periodo, "
             "or a ciclo to fold them",
             most_periods(model));
}

static double schedule_cycle(const Schedule *schedule) {
    double cycle = 0;
    for (size_t i = 0; i < schedule->count; i++) cycle += schedule->lengths[i];
    return cycle;
}

/* The schedule's periods, repeated or cut short to fill the cycle; at most `in_cycle` of them. */
static void follow_schedule(PeriodPlan *plan, Arena *arena, const Schedule *schedule) {
    LIST(double) lengths = {0}, ends = {0};
    for (double end = 0; end < plan->cycle * (1 - ROUNDING_NOISE) && ends.count < plan->in_cycle;) {
        ARENA_PUSH(arena, lengths, schedule->lengths[ends.count % schedule->count]);
        end += lengths.items[ends.count];
        ARENA_PUSH(arena, ends, end);
    }
    plan->lengths = lengths.items;
    plan->ends = ends.items;
    plan->in_cycle = ends.count;
}

static bool has_equal_lengths(const Schedule *schedule) {
    for (size_t i = 0; i < schedule->count; i++)
        if (schedule->lengths[i] != schedule->lengths[0]) return false;
    return isfinite(schedule->lengths[0]);
}

/* How many periods begin before a time. */
static size_t count_before(const PeriodPlan *plan, double time) {
    size_t count = 1;
    while (count < plan->in_cycle && periods_end(plan, count) < time * (1 - ROUNDING_NOISE))
        count++;
    return count;
}

/* Each batch of a period must hold a whole cycle. */
static size_t batches_of_single_run(const Model *model, const PeriodSettings *settings) {
    double cycles = (settings->horizon - settings->warmup) / model->periods.cycle;
    size_t batches =
        pool_period_batches_that_fit(model, isfinite(cycles) ? BATCHES_WANTED : 2 * BATCHES_FEWEST);
    while ((double)batches > cycles) batches /= 2;
    return batches >= BATCHES_FEWEST && isfinite(model->periods.cycle) ? batches : 1;
}

/* Whether measuring would take much memory, or much of the run's time. */
static bool is_costly(const Model *model, const PeriodSettings *settings) {
    enum { MANY_PASSED = 100000, FEW_ARRIVALS = 10 };
    const PeriodPlan *plan = &model->periods;
    double rate = 0, mean_length = plan->cycle / (double)plan->in_cycle;
    LIST_EACH (source, model->sources) rate += source->closed ? NAN : source_rate(source);
    double passed = fmin(settings->horizon, settings->customers / rate) / mean_length;
    return plan->count * cells_of_period(model) > PERIODS_MOST_CELLS_UNASKED ||
           (isfinite(passed) && passed > MANY_PASSED && model->sources.count &&
            rate * mean_length < FEW_ARRIVALS);
}

static void check_settings(AlgSim *sim, const PeriodSettings *settings, bool has_periods) {
    if (!isnan(settings->cycle) && !has_periods)
        FAIL(sim, settings->cycle_line, "ciclo junta períodos, e não há nenhum: defina periodo",
             "ciclo folds periods, and there are none: set periodo");
    if (settings->are_required && !has_periods)
        FAIL(sim, 0, "--periods: o modelo não tem períodos; defina periodo, ou dê -D periodo=60",
             "--periods: the model has no periods; set periodo, or give -D periodo=60");
    if (settings->cycle < settings->length)
        FAIL(sim, settings->cycle_line, "o ciclo (%.10g) não pode ser menor que o periodo (%.10g)",
             "ciclo (%.10g) cannot be shorter than periodo (%.10g)", settings->cycle,
             settings->length);
}

void periods_plan(AlgSim *sim, Model *model, const PeriodSettings *settings) {
    const Schedule *schedule = model->first_schedule;
    bool has_length = !isnan(settings->length);
    check_settings(sim, settings, has_length || schedule);
    if (!has_length && !schedule) return;

    PeriodPlan *plan = &model->periods;
    *plan = (PeriodPlan){.state = PERIODS_MEASURED,
                         .length = has_length ? settings->length : schedule->lengths[0],
                         .in_cycle = most_periods(model) + 1,
                         .cycle = settings->cycle,
                         .start_hour =
                             isnan(settings->start_hour) ? model->start_hour : settings->start_hour,
                         .has_histograms = settings->has_histograms,
                         .has_maxima = settings->has_histograms || settings->are_read};
    if (isnan(plan->cycle)) {
        plan->cycle = schedule ? schedule_cycle(schedule) : INFINITY;
        if (plan->cycle < plan->length) plan->cycle = INFINITY;
    }
    if (!has_length && !has_equal_lengths(schedule))
        follow_schedule(plan, &model->arena, schedule);
    else if (isfinite(plan->cycle))
        plan->in_cycle = count_before(plan, plan->cycle);
    /* A count of customers may close the window at any time before the horizon. */
    double end = isfinite(settings->customers) ? plan->cycle : fmin(settings->horizon, plan->cycle);
    if (isfinite(end) || plan->ends) plan->count = count_before(plan, end);

    if (has_length || !isnan(settings->cycle) || settings->are_read) {
        periods_check_count(sim, model, plan->count, settings->length_line);
    } else if (is_costly(model, settings)) {
        *plan = (PeriodPlan){.state = PERIODS_TOO_MANY};
        return;
    }
    plan->batches = batches_of_single_run(model, settings);
}
