/* Results in, with what the model and the run say against their intervals; the same out, with
 * those intervals widened or withheld. */
#ifndef STATS_INTERVAL_CHECKS_H
#define STATS_INTERVAL_CHECKS_H

#include "stats/results.h"

void interval_checks_apply(Results *results);

#endif
