/* Results in, with what the model and the run say against their intervals; the same out, with
 * those intervals widened or withheld. */
#ifndef STATS_INTERVAL_CHECKS_H
#define STATS_INTERVAL_CHECKS_H

#include "stats/metrics.h"

void interval_checks_apply(Results *results);
/* To an estimate that the results do not hold. */
void interval_checks_apply_to(const Results *results, const Subject *subject, Metric metric,
                              Estimate *estimate);

#endif
