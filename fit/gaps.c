/* Sorted instants go in; the times between arrivals come out. */
#include "data/sort.h"
#include "data/times.h"
#include "study.h"

#include <gsl/gsl_rng.h>
#include <math.h>
#include <stdlib.h>

/* Where arrivals often share one tick of the log's clock, their gaps say more about the clock than
 * about them. Placing each at random within its tick restores a Poisson stream exactly. */
static const double *spread_within_ticks(Study *study, const DataColumn *instants) {
    enum { ONE_TIE_IN = 20 };
    const double *times = instants->values;
    size_t count = instants->count, ties = 0;
    for (size_t i = 1; i < count; i++) ties += times[i] == times[i - 1];
    double tick = dataset_find_step(times, count);
    /* Ties that come without many gaps of one tick are batches. */
    size_t single_ticks = 0, longer = 0;
    for (size_t i = 1; i < count; i++) {
        double gap = times[i] - times[i - 1];
        single_ticks += gap > tick / 2 && gap < 1.5 * tick;
        longer += gap >= 1.5 * tick;
    }
    bool is_rounding = single_ticks > ties || single_ticks > longer;
    if (tick == 0 || ties * ONE_TIE_IN < count || !is_rounding) return times;
    double *spread = NEW_ARRAY(&study->page.arena, double, count);
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    for (size_t i = 0; i < count; i++) spread[i] = times[i] + tick * gsl_rng_uniform(random);
    gsl_rng_free(random);
    free(sort_values(spread, count));
    study->tick = tick;
    return spread;
}

/* Where the instants have dates, a long gap over midnight is the night, and no interval. */
const double *gaps_between(Study *study, const DataColumn *instants, size_t *count) {
    enum { TIMES_THE_USUAL = 20 };
    const double *times = spread_within_ticks(study, instants);
    double *values = NEW_ARRAY(&study->page.arena, double, instants->count);
    double day =
        instants->kind == DATA_TIMESTAMPS ? DAY / time_unit(study->options.unit) : INFINITY;
    double within_days = 0, sum = 0;
    for (size_t i = 1; i < instants->count; i++) {
        if (floor(times[i] / day) != floor(times[i - 1] / day)) continue;
        within_days++;
        sum += times[i] - times[i - 1];
    }
    *count = 0;
    for (size_t i = 1; i < instants->count; i++) {
        double gap = times[i] - times[i - 1];
        if (floor(times[i] / day) != floor(times[i - 1] / day) && sum > 0 &&
            gap > TIMES_THE_USUAL * sum / within_days)
            study->nights++;
        else
            values[(*count)++] = gap;
    }
    return values;
}
