/* Both tests use ranks, which a long tail does not upset, and err once in a thousand samples. */
#include "dependence.h"

#include "base/memory.h"
#include "data/sort.h"

#include <gsl/gsl_cdf.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FALSE_ALARMS 0.001
/* Smaller effects are real in a large sample, and change little. */
#define LEAST_CORRELATION 0.05
#define LEAST_DRIFT 0.05

enum { MOST_STRETCHES = 10, SHORTEST_STRETCH = 25, FEWEST_VALUES = 10 };

/* Centred on zero; equal values share their mean rank. */
static double *ranks_of(const double *values, size_t count) {
    double *sorted = memory_resize(NULL, count, sizeof *sorted),
           *ranks = memory_zeroed(count, sizeof *ranks);
    uint32_t *order = sort_values(memcpy(sorted, values, count * sizeof *values), count);
    for (size_t first = 0, end; first < count; first = end) {
        for (end = first + 1; end < count && sorted[end] == sorted[first];) end++;
        for (size_t i = first; i < end; i++)
            ranks[order ? order[i] : i] = ((double)(first + end) - (double)count) / 2;
    }
    free(order);
    free(sorted);
    return ranks;
}

static double mean_of(const double *values, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += values[i];
    return sum / (double)count;
}

static double sum_of_products(const double *values, size_t count, size_t lag) {
    double sum = 0;
    for (size_t i = lag; i < count; i++) sum += values[i] * values[i - lag];
    return sum;
}

/* A log of instants may have a few rows out of order. */
static bool is_nearly_sorted(const double *values, size_t count, double correlation) {
    size_t rises = 0, falls = 0;
    for (size_t i = 1; i < count; i++) {
        rises += values[i] > values[i - 1];
        falls += values[i] < values[i - 1];
    }
    return correlation > 0.5 && 10 * (rises < falls ? rises : falls) < rises + falls;
}

Dependence dependence_find(const double *values, size_t count) {
    if (count < FEWEST_VALUES) return (Dependence){0};
    double *ranks = ranks_of(values, count), n = (double)count;
    double squares = sum_of_products(ranks, count, 0), between = 0;
    Dependence found = {.correlation = sum_of_products(ranks, count, 1) / squares,
                        .stretches = (size_t)fmin(fmax(n / SHORTEST_STRETCH, 2), MOST_STRETCHES),
                        .lowest_mean = INFINITY,
                        .highest_mean = -INFINITY};
    for (size_t k = 0; k < found.stretches; k++) {
        size_t first = k * count / found.stretches,
               size = (k + 1) * count / found.stretches - first;
        double mean = mean_of(values + first, size), rank = mean_of(ranks + first, size);
        found.lowest_mean = fmin(found.lowest_mean, mean);
        found.highest_mean = fmax(found.highest_mean, mean);
        between += (double)size * rank * rank;
        for (size_t i = first; i < first + size; i++) ranks[i] -= rank;
    }
    double within = sum_of_products(ranks, count, 1) / fmax(sum_of_products(ranks, count, 0), 1);
    free(ranks);
    found.is_sorted = is_nearly_sorted(values, count, found.correlation);
    if (found.is_sorted || squares == 0) return found;

    /* Kruskal and Wallis's test between the stretches, whose means wander more where neighbours are
     * alike. */
    double wander = fmax((1 + within) / (1 - within), 1);
    double p_value =
        gsl_cdf_chisq_Q((n - 1) * between / squares / wander, (double)found.stretches - 1);
    found.drifts = p_value < FALSE_ALARMS &&
                   found.highest_mean - found.lowest_mean > LEAST_DRIFT * fabs(found.highest_mean);
    double least = fmax(gsl_cdf_ugaussian_Qinv(FALSE_ALARMS / 2) / sqrt(n), LEAST_CORRELATION);
    found.is_autocorrelated =
        fabs(found.correlation) > least && (!found.drifts || fabs(within) > least);
    return found;
}
