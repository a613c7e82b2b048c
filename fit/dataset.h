/* Values go in; their moments, their rounding and a compact form for likelihoods come out. */
#ifndef FIT_DATASET_H
#define FIT_DATASET_H

#include "base/memory.h"

#include <stdbool.h>

/* Neighbouring values. In a small sample they are all equal; in a large one, close. */
typedef struct Group {
    size_t first, count;
    double low, high; /* of what may have been rounded to them */
    double mean, deviation;
    bool is_interval; /* rounding matters here, so its likelihood is that of the whole interval */
} Group;

typedef struct Dataset {
    const double *values; /* sorted */
    size_t count, distinct;
    double lowest, highest, median, mean, deviation;
    double log_mean, log_deviation; /* where no value is negative */
    double step;                    /* to which they were rounded; or 0 */
    bool is_coarse;                 /* the step is not small beside their spread */
    bool are_counts;                /* whole numbers that need not be times */
    LIST(Group) groups;
} Dataset;

/* The largest step of which all these sorted values are multiples, or 0. */
double dataset_find_step(const double *values, size_t count);
/* Keeps the sorted values, and does not own them. */
Dataset dataset_new(const double *values, size_t count, double step);
void dataset_free(Dataset *sample);
double dataset_quantile(const Dataset *sample, double probability);

#endif
