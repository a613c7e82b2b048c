/* What each metric means: where it applies, and how the sums of a sample give its value. */
#ifndef STATS_METRICS_H
#define STATS_METRICS_H

#include "stats/results.h"

/* An AlgSimMetric, or ALGSIM_METRIC_COUNT + n for the share of time with n present. */
typedef size_t Metric;

/* What a metric is about: a row of the model, or a measure. */
typedef struct Subject {
    const Centre *centre;      /* NULL end to end, and for a measure */
    const PassiveQueue *queue; /* or NULL */
    const Measure *measure;    /* NULL for a row */
    size_t index;              /* of the row or the measure */
    size_t centre_index;
    size_t period;  /* from 1; 0 for the whole window */
    double percent; /* above 0, it replaces that of a percentile */
} Subject;

/* `row` is that of the centre's totals or of one of its visits. */
Subject subject_at_centre(const Model *model, size_t centre, size_t row);
Subject subject_end_to_end(size_t row);
Subject subject_passive_queue(const Model *model, size_t queue);
Subject subject_measure(const Model *model, size_t measure);
/* Whether an AlgSimMetric means something here. */
bool subject_has_metric(const Model *model, const Subject *subject, Metric metric, bool states);

typedef enum MetricKind {
    METRIC_PLAIN,    /* an extreme or a deviation, which has no interval */
    METRIC_COUNT,    /* per replication */
    METRIC_MEAN,     /* a ratio of sums */
    METRIC_FRACTION, /* likewise, from 0 to 1 */
    METRIC_PERCENTILE
} MetricKind;
MetricKind metric_kind(Metric metric);
/* The lowest level that withholds its interval. */
Withheld metric_withheld_from(Metric metric);

/* From a sample of one batch with its totals filled, or else from the subject's period of one. NAN
 * for no value. */
double metric_value(const Sample *whole, const Subject *subject, Metric metric);

/* The two sums behind a count, a mean or a fraction, over a batch of that many replications. */
typedef struct Ratio {
    double above, below;
} Ratio;
Ratio metric_ratio(const Batch *batch, double replications, const Subject *subject, Metric metric);
Ratio state_ratio(const Sample *whole, const Subject *subject, Metric state);

/* The observations behind a percentile. */
typedef struct Observations {
    const Histogram *negative, *others; /* the first holds sizes, and is NULL for a row */
    double percent;
} Observations;
Observations metric_observations(const Sample *sample, const Subject *subject, Metric metric);
uint64_t observations_total(const Observations *observations);
double observations_at(const Observations *observations, uint64_t rank);
/* Those in the bucket of `value` included. */
uint64_t observations_up_to(const Observations *observations, double value);

#endif
