/* One metric of a pool, with its interval; and its paired difference between two pools. */
#ifndef STATS_ESTIMATE_H
#define STATS_ESTIMATE_H

#include "stats/intervals.h"
#include "stats/metrics.h"
#include "stats/results.h"

typedef struct Estimator {
    ConfidenceLevel level;
    size_t given, withheld; /* intervals of a single run */
    bool has_unseen;        /* one was withheld since no replication saw its event */
} Estimator;

/* Where to read a metric. */
typedef struct Reading {
    const Model *model;
    const ReplicationPool *pool;
    Subject subject;
    bool is_withheld; /* its interval; for one side of a difference */
} Reading;

/* Both leave `exact` without a value. */
Estimate estimate_metric(Estimator *estimator, const Reading *reading, Metric metric);
Estimate estimate_difference(Estimator *estimator, const Reading *later, const Reading *first,
                             Metric metric);

/* Whether it is 0, or a fraction of 1: what an event gives until it is first seen. */
bool estimate_is_extreme(const Estimate *estimate, Metric metric);

#endif
