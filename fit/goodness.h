/* A fitted distribution and its sample go in; how far apart they are comes out. */
#ifndef FIT_GOODNESS_H
#define FIT_GOODNESS_H

#include "families.h"

typedef struct Distances {
    double kolmogorov_smirnov, anderson_darling;
} Distances;

/* Values that were rounded to the same number are spread evenly over their interval. */
Distances goodness_distances(const Member *member, const Dataset *sample);

/* The least that goodness_p_value gives: no sample of the distribution was as far from its fit. */
#define LEAST_P_VALUE 0.005
/* Of the Anderson-Darling statistic, allowing for the parameters having been estimated. */
double goodness_p_value(const Member *member, const Dataset *sample, double anderson_darling);

#endif
