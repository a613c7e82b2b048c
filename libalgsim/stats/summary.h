/* A closed pool in, the figures of Results out. */
#ifndef STATS_SUMMARY_H
#define STATS_SUMMARY_H

#include "stats/estimate.h"
#include "stats/pool.h"
#include "stats/results.h"

/* Fills, or fills again, the figures and measured loads of results that have their model and
 * settings. */
void summary_fill(Results *results, const ReplicationPool *pool);

/* A state that was never reached took no time. */
Estimate summary_estimate(const Results *results, const Subject *subject, Metric metric);
/* The same for any subject, of a period or with a percent too. The estimator is zeroed at first,
 * and serves any number of calls. */
Estimate summary_read(const Results *results, Estimator *estimator, const Subject *subject,
                      Metric metric);
static inline size_t summary_period_count(const Results *results) {
    return results->pool ? results->pool->whole.period_count : 0;
}

/* The values of one replication of `all`, from a pool that holds only its `whole`; without
 * intervals. */
Results summary_of_replication(const Results *all, ReplicationPool *pool);
/* `later` less `first`, matching centres, classes and measures by name. What only one of them has
 * gets no value. */
Results summary_difference(const Results *later, const Results *first);
void summary_free(Results *results);

#endif
