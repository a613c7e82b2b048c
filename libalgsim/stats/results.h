/* The outcome of one simulation: all that reports, pictures and the program read. */
#ifndef STATS_RESULTS_H
#define STATS_RESULTS_H

#include "stats/sample.h"

/* NAN stands for no value. */
typedef struct Estimate {
    double value, low, high, exact;
} Estimate;

typedef struct Figures {
    bool applies[ALGSIM_METRIC_COUNT]; /* reported here, with or without a value */
    Estimate metric[ALGSIM_METRIC_COUNT];
} Figures;

typedef struct CentreResults {
    double load; /* work offered per server, from theory or else measured; NAN where unknown */
    bool overloaded;
    LIST(Estimate) states; /* the share of time with 0, 1, ... present; empty unless wanted */
} CentreResults;

typedef enum IntervalSource {
    INTERVALS_OVER_REPLICATIONS,
    INTERVALS_OVER_BATCHES,
    INTERVALS_SOME_WITHHELD, /* a single run, too short or too correlated for some metrics */
    INTERVALS_WITHHELD
} IntervalSource;

typedef struct Results {
    const Model *model; /* of the first replication */
    bool model_varies;
    Figures *rows;          /* Model.row_count; a class and its total may be the same row */
    Figures *measures;      /* Model.measures.count */
    CentreResults *centres; /* Model.centres.count */

    /* The settings, as used. */
    double warmup, horizon, customers; /* the last two are INFINITY when not set */
    double confidence, precision;      /* precision is NAN when not set */
    uint64_t seed, replications;
    const char *unit;
    bool warmup_is_automatic, precision_reached;

    IntervalSource intervals;
    bool tail_is_unseen;  /* replications: a heavy tail withholds the intervals of mean waits */
    bool event_is_unseen; /* some metric never left 0 or 1, though it might */
    bool far_from_steady_state; /* the window is too short for the exact values to apply */
    bool is_difference;         /* --compare: values are paired differences from scenario 1 */
    double clock, machine_seconds;

    /* For pictures; NULL unless one was asked for. */
    const Sample *pooled;   /* every replication, with the totals' histograms filled */
    const Sample *timeline; /* the first replication in batches, totals filled */
} Results;

/* What replaces Results under --smpl. SMPL prints UTIL. with 4 decimals and the other reals with 3.
 */
typedef struct SmplFigures {
    double time, utilisation, busy_period, queue_length;
    int64_t releases, preemptions, dequeued;
} SmplFigures;

#endif
