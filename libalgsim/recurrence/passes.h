/* Vector passes over a block of visits. They work on integers, so their results do not depend on
 * the vector level. A count that is no multiple of PASS_STEP is rounded up, so blocks need room. */
#ifndef RECURRENCE_PASSES_H
#define RECURRENCE_PASSES_H

#include "replication/clock.h"

enum { PASS_STEP = 8, BLOCK = 256 };

/* Of a centre; or passages through the network, whose work is that of all their visits. */
typedef struct Visits {
    const Ticks *arrival, *departure, *work;
    size_t count; /* at most BLOCK */
} Visits;

typedef enum Moment { AT_ARRIVAL, AT_START, AT_DEPARTURE, MOMENT_COUNT } Moment;

typedef struct Summary {
    Ticks earliest[MOMENT_COUNT], latest[MOMENT_COUNT];
    double count, waited, in_target;
    double lateness; /* of the arrivals, after the earliest */
    double wait, work;
} Summary;

typedef struct Passes {
    /* Of a multiple of PASS_STEP. Also writes each wait and response. False where a time is too
     * long for the vector forms. */
    bool (*summarise)(const Visits *visits, bool at_centre, Ticks target, Summary *summary,
                      Ticks *waits, Ticks *responses);
    /* Turns gaps into the times that follow `clock`. Returns the bits set in any gap. */
    uint64_t (*accumulate)(Ticks clock, Ticks *gaps, size_t count);
    /* The recurrence for one server, which is busy until `free`. */
    void (*serve_alone)(Ticks free, const Ticks *arrivals, const Ticks *services, Ticks *departures,
                        size_t count);
    void (*add)(Ticks *sums, const Ticks *terms, size_t count);
} Passes;

extern const Passes passes_sse2, passes_avx2, passes_avx512;

static inline const Passes *passes_for(SimdLevel level) {
    return level == SIMD_AVX512 ? &passes_avx512 : level == SIMD_AVX2 ? &passes_avx2 : &passes_sse2;
}

#endif
