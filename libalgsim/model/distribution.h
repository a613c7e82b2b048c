/* A distribution with its arguments fixed, and its moments. */
#ifndef MODEL_DISTRIBUTION_H
#define MODEL_DISTRIBUTION_H

#include "algsim/tables.h"
#include "data/column.h"

/* The kind ALGSIM_DISTRIBUTION_COUNT stands for an expression, of which it has only the moments:
 * its two arguments are the mean and the mean square, NAN where they are not known. */
typedef struct Distribution {
    AlgSimDistribution kind;
    const double *arguments; /* already checked */
    size_t count;
    const DataColumn *data; /* empirica and traco */
} Distribution;

/* INFINITY where the moment diverges. As a duration, `normal` counts as cut at 0. */
double distribution_mean(const Distribution *distribution);
double distribution_mean_square(const Distribution *distribution);
/* Of a beta, or of a pert, which is the beta with that mode and a + b = 6. */
typedef struct BetaShape {
    double a, b, low, high;
} BetaShape;
BetaShape distribution_beta_shape(const Distribution *distribution);
/* False for sequencia and traco, whose samples depend on their position. */
bool distribution_is_independent(const Distribution *distribution);

#endif
