/* The vector half of histogram_add_ticks and histogram_add_reals. */
#ifndef STATS_SLOTS_H
#define STATS_SLOTS_H

#include "stats/histogram.h"

/* Two vectors of SSE2; each further level doubles it. */
enum { SLOTS_STEP = 4 };

/* Writes the slots of the durations, in any order and counted from the first past the zeros. The
 * count is a multiple of the level's step. False if the histogram has no slot yet for some, or some
 * are too long for the vector conversion. With a unit of 0 the items are doubles, not ticks. */
typedef bool SlotFinder(const Histogram *histogram, const void *items, size_t count, double unit,
                        int32_t *slots);
SlotFinder slots_find_sse2, slots_find_avx2, slots_find_avx512;

#endif
