/* Values in the file's order go in; the signs that they are not independent draws come out. */
#ifndef FIT_DEPENDENCE_H
#define FIT_DEPENDENCE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Dependence {
    bool is_sorted, is_autocorrelated, drifts;
    double correlation; /* Spearman's, of each value with the next */
    size_t stretches;
    double lowest_mean, highest_mean; /* among them */
} Dependence;

Dependence dependence_find(const double *values, size_t count);

#endif
