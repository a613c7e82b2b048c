/* The integer clock. A unit of time is 63 x 10^k ticks, so decimals, sixtieths and sevenths that
 * coincide on paper coincide in the simulation. */
#ifndef REPLICATION_CLOCK_H
#define REPLICATION_CLOCK_H

#include "replication/run.h"

#include <emmintrin.h>

typedef int64_t Ticks;
/* The clock never reaches this; durations are cut to it, so a time plus a duration cannot wrap. */
#define TICKS_FAR STREAM_MOST_TICKS
#define TICKS_NEVER INT64_MAX

/* A time past TICKS_FAR is found out later, and must not be undefined on the way. */
static inline Ticks ticks_plus(Ticks a, Ticks b) { return (Ticks)((uint64_t)a + (uint64_t)b); }
static inline Ticks ticks_minus(Ticks a, Ticks b) { return (Ticks)((uint64_t)a - (uint64_t)b); }
static inline Ticks ticks_min(Ticks a, Ticks b) { return a < b ? a : b; }
static inline Ticks ticks_max(Ticks a, Ticks b) { return a > b ? a : b; }

/* Ticks per unit for this run. The expected horizon is at most 9e14 ticks, which doubles hold
 * exactly, unless very short durations need more. Fails where they would be under 1,000 ticks. */
double clock_scale(AlgSim *sim, const Run *run);

#define CLOCK_MOST_HORIZON 0x1p58
#define CLOCK_FEWEST_TICKS 1000
_Noreturn void clock_refuse(AlgSim *sim, double mean, int line);

/* For a duration of at least 0. Rounds to the nearest, ties to even, as streams do. */
static inline Ticks clock_ticks(double scale, double duration) {
    double ticks = duration * scale;
    return ticks < (double)TICKS_FAR ? _mm_cvtsd_si64(_mm_set_sd(ticks)) : TICKS_FAR;
}

#endif
