/* The vector half of histogram_add_ticks. */
#ifndef STATS_SLOTS_H
#define STATS_SLOTS_H

#include "stats/histogram.h"

enum { SLOTS_STEP = 8 };

/* Writes the slot of each duration, for a count that is a multiple of SLOTS_STEP. False if the
 * histogram has no slot yet for some, or some are too long for the vector conversion. */
typedef bool SlotFinder(const Histogram *histogram, const int64_t *ticks, size_t count, double unit,
                        uint64_t *slots);
SlotFinder slots_find_sse2, slots_find_avx2, slots_find_avx512;

#endif
