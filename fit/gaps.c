/* Sorted instants go in; the times between arrivals come out. */
#include "data/sort.h"
#include "data/times.h"
#include "study.h"

#include <gsl/gsl_rng.h>
#include <math.h>
#include <stdlib.h>

/* Where arrivals often share one tick of the log's clock, their gaps say more about the clock than
 * about them. Placing each at random within its tick restores a Poisson stream exactly. */
static const double *spread_within_ticks(FitStudy *study, const DataColumn *instants) {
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

/* The mean of the gaps within a day or, if more, that of an exponential with the median of all, as
 * where arrivals are days apart. */
static double usual_gap(const double *gaps, const bool *may_be_night, size_t count) {
    double *sorted = memory_resize(NULL, count, sizeof *sorted), sum = 0, within_days = 0;
    for (size_t i = 0; i < count; i++) {
        sorted[i] = gaps[i];
        within_days += !may_be_night[i];
        sum += may_be_night[i] ? 0 : gaps[i];
    }
    free(sort_values(sorted, count));
    double usual = sum > 0 ? fmax(sum / within_days, sorted[count / 2] / M_LN2) : INFINITY;
    free(sorted);
    return usual;
}

/* Where the instants have dates, an unusual gap over midnight, or of a quarter of a day, is the
 * time between two working days, and no interval. */
const double *gaps_between(FitStudy *study, const DataColumn *instants, size_t *count) {
    enum { TIMES_THE_USUAL = 20 };
    const double *times = spread_within_ticks(study, instants);
    size_t all = instants->count - 1;
    double *gaps = NEW_ARRAY(&study->page.arena, double, instants->count);
    bool *may_be_night = NEW_ARRAY(&study->page.arena, bool, instants->count), any = false;
    double day =
        instants->kind == DATA_TIMESTAMPS ? DAY / time_unit(study->options.unit) : INFINITY;
    for (size_t i = 0; i < all; i++) {
        gaps[i] = times[i + 1] - times[i];
        may_be_night[i] = floor(times[i + 1] / day) != floor(times[i] / day) || gaps[i] > day / 4;
        any |= may_be_night[i];
    }
    double longest = any ? TIMES_THE_USUAL * usual_gap(gaps, may_be_night, all) : INFINITY;
    *count = 0;
    for (size_t i = 0; i < all; i++)
        if (!may_be_night[i] || gaps[i] <= longest) gaps[(*count)++] = gaps[i];
    study->nights = all - *count;
    return gaps;
}
