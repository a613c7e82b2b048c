/* Whether, and from when, a run is in steady state. */
#ifndef STATS_STEADINESS_H
#define STATS_STEADINESS_H

#include "stats/results.h"

/* The load that a sample of one batch shows, for centres where theory has none. */
void steadiness_measure_loads(Results *results, const Sample *whole);

/* Whether durations have so heavy a tail that a run looks calmest just when it has missed the rare
 * values that carry the mean wait. No test of its batches could notice. */
bool steadiness_has_wild_tail(const Model *model);

/* The time that MSER-5 would cut from the start of a run in fine batches, totals filled. */
double steadiness_mser_cut(const Sample *run, const Model *model);

#endif
