/* Whether, and from when, a run is in steady state. */
#ifndef STATS_STEADINESS_H
#define STATS_STEADINESS_H

#include "stats/results.h"

/* The load that a sample of one batch shows, for centres where theory has none. */
void steadiness_measure_loads(Results *results, const Sample *whole);

/* Whether a queue could grow for ever: some arrivals never stop, and the centre has no bound. */
bool steadiness_arrivals_go_on(const Model *model);
bool steadiness_is_bounded(const Centre *centre);
/* Working time over the time that servers could work, from a centre's sums; NAN without any. */
double steadiness_busy_share(const double *sum);

/* The time that MSER-5 would cut from the start of a run in fine batches, totals filled. */
double steadiness_mser_cut(const Sample *run, const Model *model);

#endif
