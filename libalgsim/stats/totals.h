/* Adding samples up: one into another, and the rows of classes into their totals. */
#ifndef STATS_TOTALS_H
#define STATS_TOTALS_H

#include "stats/sample.h"

/* `shape` is any sample of the same model. */
void batch_merge(Batch *into, const Batch *from, const Sample *shape);
/* Adds all of `from`, whatever its batches, to the first batch of `into`. */
void sample_merge(Sample *into, const Sample *from);
/* Only its periods, where `into` keeps them. */
void sample_merge_periods(Sample *into, const Sample *from);
/* Rewrites every total of several classes, so it may be repeated. */
void sample_fill_totals(Sample *sample, const Model *model);

#endif
