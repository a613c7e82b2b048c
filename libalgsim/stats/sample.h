/* What engines measure: raw sums in the model's own unit, added to whatever the sample holds, so
 * that a block of replications needs no clearing between them. */
#ifndef STATS_SAMPLE_H
#define STATS_SAMPLE_H

#include "model/model.h"
#include "stats/histogram.h"

/* In a row end to end, a visit is the whole passage and "served" means that it left normally. */
typedef enum Sum {
    /* About those who arrived in the batch, however late they left. */
    SUM_ARRIVALS,
    SUM_SERVED,
    SUM_WAITED, /* served after waiting */
    SUM_WORK,
    SUM_WAIT,
    SUM_RESPONSE,
    SUM_IN_TARGET, /* began within meta_de_espera; end to end, left within meta_de_resposta */
    SUM_LOST,
    SUM_ABANDONED,
    SUM_ABANDONED_WAIT,
    SUM_UNFINISHED,
    /* About what happened during the batch. */
    SUM_COMPLETIONS,
    SUM_PREEMPTIONS,
    SUM_BUSY_TIME,
    SUM_BLOCKED_TIME,
    SUM_QUEUE_AREA,
    SUM_PRESENT_AREA,
    /* The sums above are written in the rows of classes and add up to the total. These do not add
     * up, so engines write them in the total's row as well, or there alone. */
    SUM_FIRST_OWN,
    SUM_GAPS = SUM_FIRST_OWN, /* from each arrival of the window to the next */
    SUM_GAP_TIME,
    SUM_DUTY_TIME,          /* total only; 0 with infinite servers */
    SUM_REPAIR_TIME,        /* total only */
    SUM_UNQUEUED_ABANDONED, /* cancelled in a service for which they had not waited */
    /* Of the served. These are maxima, so they merge by the larger. */
    SUM_FIRST_MAXIMUM,
    SUM_LONGEST_WAIT = SUM_FIRST_MAXIMUM,
    SUM_LONGEST_RESPONSE,
    SUM_COUNT
} Sum;

/* NAN, which stands for what a shard lacks, prevails. */
static inline double maximum_of(double a, double b) { return a >= b || a != a ? a : b; }

typedef struct Tally {
    double sum[SUM_COUNT];
} Tally;

/* Weighted observations, kept so that a large mean does not swamp the variance. */
typedef struct Moments {
    double weight, mean, squares; /* squares: of deviations from the mean */
    double lowest, highest;       /* meaningful once weight > 0 */
} Moments;
void moments_add(Moments *moments, double value, double weight);
void moments_merge(Moments *into, const Moments *from);

/* A slice of a single run's window, or else the whole windows of some replications. */
typedef struct Batch {
    double duration;
    Tally *rows;       /* Model.row_count */
    Moments *measures; /* Model.measures.count */
} Batch;

/* A row of a class fills the histograms that it has metrics for. A measure keeps the sizes of its
 * negative observations in the first and the others in the second. */
typedef struct Spread {
    Histogram wait, response;
} Spread;

typedef struct StateTimes {
    LIST(double) time;    /* with 0, 1, ... present, up to the most seen in a window */
    double longest_queue; /* where it does not follow from the most present */
} StateTimes;
/* Makes room up to `present`. */
void state_times_reach(StateTimes *states, size_t present);

typedef struct Sample {
    size_t row_count, centre_count, measure_count;
    double replications;    /* counted by the caller of the engine */
    double last_clock;      /* where the latest replication's window ended */
    uint64_t task_backlogs; /* the replications in which waiting tasks piled up */

    /* Engines add to batches[0] when batch_limit is 1. Above that the sample holds one run, cut as
     * replication/window.h says, and batch_count tells how many were used. */
    Batch *batches;
    size_t batch_count, batch_limit;

    Spread *spreads;         /* by row */
    Spread *measure_spreads; /* by measure */
    StateTimes *states;      /* by centre; NULL when states are not wanted */

    /* The same sums for each period reached so far, without states, and in fewer batches. A sample
     * whose period_batch_limit is 0 keeps none. */
    LIST(struct Sample) periods;
    size_t period_count, period_batch_limit; /* a cleared sample keeps the memory of the rest */
} Sample;

void sample_init(Sample *sample, const Model *model, size_t batch_limit, bool states);
/* Makes room for so many periods. */
void sample_reach_periods(Sample *sample, size_t count);
void sample_swap_spreads(Sample *a, Sample *b);
void batch_clear(Batch *batch, const Sample *shape);
void sample_clear(Sample *sample);
void sample_free(Sample *sample);

#endif
