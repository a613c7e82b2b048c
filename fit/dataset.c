#include "dataset.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_SINGLE_GROUPS = 2000,
    GROUPS_IN_THE_MIDDLE = 1000,
    GROUPS_TO_AN_END = 20, /* a group is at most this fraction of the values beyond it */
    STEPS_NEAR_ZERO = 10,  /* where a density may be too steep to stand for an interval */
    STEPS_IN_FINE_SPREAD = 30,
    MOST_INTERVAL_STEPS = 300
};

static bool are_multiples(const double *values, size_t count, double step, double slack) {
    for (size_t i = 0; i < count; i++) {
        double steps = values[i] / step;
        if (fabs(steps) > 1e10 || fabs(steps - round(steps)) * step > slack) return false;
    }
    return true;
}

static double common_multiple(const double *values, size_t count, double step) {
    long common = 0;
    for (size_t i = 0; i < count && common != 1; i++)
        for (long other = labs(lround(values[i] / step)); other;) {
            long rest = common % other;
            common = other;
            other = rest;
        }
    return step * (double)common;
}

static size_t count_distinct(const double *values, size_t count) {
    size_t distinct = 1;
    for (size_t i = 1; i < count; i++) distinct += values[i] != values[i - 1];
    return distinct;
}

double dataset_find_step(const double *values, size_t count) {
    enum { MOST_DECIMALS = 6, CONVINCING = 20 };
    /* Seconds in minutes, hours and days, and milliseconds in minutes. */
    static const double of_clock[] = {1.0 / 60, 1.0 / 3600, 1.0 / 86400, 1.0 / 60000};
    double step = 0, place = 0;
    for (int decimals = 0; decimals <= MOST_DECIMALS && step == 0; decimals++) {
        place = pow(10, -decimals);
        if (are_multiples(values, count, place, 1e-4 * place))
            step = common_multiple(values, count, place);
    }
    /* Seconds may have been converted, and then rounded again: 0.0167, 0.0333, 0.05. */
    bool may_be_converted = step != 0 && count_distinct(values, count) >= CONVINCING;
    for (size_t i = 0; i < COUNT_OF(of_clock); i++)
        if (of_clock[i] > 1.5 * step &&
            are_multiples(values, count, of_clock[i],
                          may_be_converted ? 0.501 * place : 1e-4 * of_clock[i]))
            return common_multiple(values, count, of_clock[i]);
    return step;
}

double dataset_quantile(const Dataset *sample, double probability) {
    double place = probability * (double)(sample->count - 1);
    size_t below = (size_t)place;
    const double *value = sample->values + below;
    return below + 1 < sample->count ? value[0] + (place - (double)below) * (value[1] - value[0])
                                     : value[0];
}

static Group group_of(const Dataset *sample, size_t first, size_t end) {
    const double *values = sample->values;
    Group group = {first, end - first, .low = values[first] - sample->step / 2,
                   .high = values[end - 1] + sample->step / 2};
    if (sample->lowest >= 0) group.low = fmax(group.low, 0);
    double sum = 0, squares = 0, count = (double)group.count;
    for (size_t i = first; i < end; i++) {
        double offset = values[i] - values[first];
        sum += offset;
        squares += offset * offset;
    }
    group.mean = values[first] + sum / count;
    group.deviation = sqrt(fmax(squares - sum * sum / count, 0) / count);
    group.is_interval = values[first] == values[end - 1] &&
                        (fabs(group.mean) < STEPS_NEAR_ZERO * sample->step ||
                         (sample->is_coarse &&
                          fabs(group.mean - sample->median) < MOST_INTERVAL_STEPS * sample->step));
    return group;
}

/* Groups shrink towards both ends, which decide the bounds and the tail. None spans a wide gap or
 * reaches into the values near zero. */
static size_t group_end(const Dataset *sample, size_t first) {
    const double *values = sample->values;
    size_t count = sample->count, beyond = first < count - first ? first : count - first;
    size_t size = beyond / GROUPS_TO_AN_END, end = first + 1;
    if (size > count / GROUPS_IN_THE_MIDDLE) size = count / GROUPS_IN_THE_MIDDLE;
    if (sample->distinct <= MOST_SINGLE_GROUPS ||
        fabs(values[first]) < STEPS_NEAR_ZERO * sample->step)
        size = 1;
    double widest = fmin(sample->deviation, sample->lowest < 0 ? INFINITY : values[first]) / 10;
    while (end < count && (values[end] == values[end - 1] ||
                           (end < first + size && values[end] - values[first] < widest)))
        end++;
    return end;
}

static double as_it_is(const Dataset *sample, double value) {
    (void)sample;
    return value;
}

static double logarithm(const Dataset *sample, double value) {
    return log(fmax(value, sample->step / 4));
}

static void find_moments(const Dataset *sample, double (*of)(const Dataset *, double), double *mean,
                         double *deviation) {
    double centre = of(sample, sample->median), sum = 0, squares = 0, count = (double)sample->count;
    for (size_t i = 0; i < sample->count; i++) {
        double offset = of(sample, sample->values[i]) - centre;
        sum += offset;
        squares += offset * offset;
    }
    *mean = centre + sum / count;
    *deviation = sqrt(fmax(squares - sum * sum / count, 0) / count);
}

Dataset dataset_new(const double *values, size_t count, double step) {
    Dataset sample = {
        values, count, count_distinct(values, count), values[0], values[count - 1], .step = step};
    sample.median = dataset_quantile(&sample, 0.5);
    find_moments(&sample, as_it_is, &sample.mean, &sample.deviation);
    if (sample.lowest >= 0)
        find_moments(&sample, logarithm, &sample.log_mean, &sample.log_deviation);
    double quartiles = dataset_quantile(&sample, 0.75) - dataset_quantile(&sample, 0.25);
    sample.is_coarse = STEPS_IN_FINE_SPREAD * step > fmin(sample.deviation, quartiles);
    for (size_t first = 0, end; first < count; first = end) {
        end = group_end(&sample, first);
        LIST_PUSH(sample.groups, group_of(&sample, first, end));
    }
    return sample;
}

void dataset_free(Dataset *sample) { free(sample->groups.items); }
