/* What the model itself says against an interval. A run that is too short looks
 * calmest just when it has missed the long queues that carry the mean, so tests of its batches pass
 * the very runs that are most wrong. These rules look at the model and its load instead. */
#ifndef STATS_DOUBTS_H
#define STATS_DOUBTS_H

#include "stats/sample.h"

typedef enum Doubt {
    DOUBT_NONE,
    DOUBT_CONGESTION, /* about waits, responses and numbers present */
    DOUBT_ALL
} Doubt;

/* One per centre, and then one for what is measured end to end and for measures. Replications
 * are doubted only for a heavy tail that all of them together have not seen enough of. To be freed.
 */
Doubt *doubts_of(const Model *model, const Batch *whole, bool single_run);

#endif
