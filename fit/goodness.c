#include "goodness.h"

#include "base/checksum.h"
#include "data/sort.h"
#include "likelihood.h"

#include <gsl/gsl_rng.h>
#include <math.h>
#include <stdlib.h>

Distances goodness_distances(const Member *member, const Dataset *sample) {
    const double *values = sample->values;
    double count = (double)sample->count, largest = 0, sum = 0;
    /* A value on a bound would make the sum infinite. */
    double least = member->family->touches_data ? 0.1 / count : 1e-16;
    LIST_EACH (group, sample->groups) {
        double width = group->high - group->low, low = member->family->cdf(member, group->low);
        double mass = width > 0 ? member->family->cdf(member, group->high) - low : 0;
        for (size_t first = group->first, last = first + group->count, end; first < last;
             first = end) {
            for (end = first + 1; end < last && values[end] == values[first];) end++;
            double from = fmax(values[first] - sample->step / 2, group->low) - group->low;
            double to = values[first] + sample->step / 2 - group->low;
            for (size_t i = first; i < end; i++) {
                double place =
                    from + (to - from) * ((double)(i - first) + 0.5) / (double)(end - first);
                double u = width > 0 ? low + mass * place / width : low, rank = (double)i + 0.5;
                double distance = fabs(u - rank / count);
                if (distance > largest) largest = distance;
                u = u < least ? least : u > 1 - least ? 1 - least : u;
                sum += 2 * (rank * log(u) + (count - rank) * log(1 - u)) / count + 1;
            }
        }
    }
    return (Distances){largest + 0.5 / count, -sum};
}

enum { QUANTILES = 1024, EXACT_QUANTILES = 8 /* at each end, where the table is too coarse */ };

static double draw(const Member *member, const Dataset *sample, const double *quantiles, double u) {
    double place = u * QUANTILES;
    size_t below = (size_t)place;
    double x = below < EXACT_QUANTILES || below >= QUANTILES - EXACT_QUANTILES
                   ? member_quantile(member, sample, u)
                   : quantiles[below] +
                         (place - (double)below) * (quantiles[below + 1] - quantiles[below]);
    return sample->step != 0 ? round(x / sample->step) * sample->step : x;
}

/* A parametric bootstrap: samples are drawn from the member, rounded as the data were, and fitted
 * afresh. The statistic's distribution hardly depends on their size past a few hundred. Following
 * Besag and Clifford (1991), it stops once enough of them have been as far from their fits. */
double goodness_p_value(const Member *member, const Dataset *sample, double anderson_darling) {
    enum { MOST_SAMPLES = 199, ENOUGH = 20, LARGEST_SIZE = 300, HOPELESS = 8 };
    if (!(anderson_darling < HOPELESS)) return LEAST_P_VALUE;
    double quantiles[QUANTILES], values[LARGEST_SIZE];
    for (int i = 1; i < QUANTILES; i++)
        quantiles[i] = member_quantile(member, sample, (double)i / QUANTILES);
    size_t size = sample->count < LARGEST_SIZE ? sample->count : LARGEST_SIZE;
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    /* Seeded by the data, since one fixed set of draws would err the same way for every file. */
    gsl_rng_set(random, checksum_add(CHECKSUM_START, sample->values,
                                     sample->count * sizeof *sample->values));
    int samples = 0, as_far = 0;
    for (; samples < MOST_SAMPLES && as_far < ENOUGH; samples++) {
        for (size_t i = 0; i < size; i++)
            values[i] = draw(member, sample, quantiles, gsl_rng_uniform_pos(random));
        free(sort_values(values, size));
        Dataset drawn = dataset_new(values, size, sample->step);
        if (drawn.distinct > 1) {
            Member refitted = likeliest_member(member->family, &drawn, true);
            as_far += goodness_distances(&refitted, &drawn).anderson_darling >= anderson_darling;
        }
        dataset_free(&drawn);
    }
    gsl_rng_free(random);
    return as_far == ENOUGH ? (double)ENOUGH / samples : (as_far + 1.0) / (samples + 1);
}
