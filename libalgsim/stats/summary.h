/* A closed pool in, the figures of Results out. */
#ifndef STATS_SUMMARY_H
#define STATS_SUMMARY_H

#include "stats/metrics.h"
#include "stats/pool.h"
#include "stats/results.h"

/* Fills, or fills again, the figures and measured loads of results that have their model and
 * settings. */
void summary_fill(Results *results, const Pool *pool);

/* A state that was never reached took no time. */
Estimate summary_estimate(const Results *results, const Subject *subject, Metric metric);

/* The values of one replication of `all`, from its sample, without intervals. */
Results summary_of_replication(const Results *all, Sample *sample);
/* `later` less `first`, matching centres, classes and measures by name. What only one of them has
 * gets no value. */
Results summary_difference(const Results *later, const Pool *later_pool, const Results *first,
                           const Pool *first_pool);
void summary_free(Results *results);

#endif
