/* The accumulator's vector passes over a block of visits. They work on integers, so their results
 * do not depend on the vector level. */
#ifndef REPLICATION_SUMMARY_H
#define REPLICATION_SUMMARY_H

#include "replication/clock.h"

/* Vector passes read and write up to PASS_STEP items past a block's count, so an array that holds a
 * block has BLOCK_ROOM. */
enum { BLOCK = HISTOGRAM_BLOCK, PASS_STEP = 8, BLOCK_ROOM = BLOCK + PASS_STEP };

/* Visits to a centre, in any order; or trips through the network, whose start is the entry plus the
 * wait. For one who was not served, the start is when it left. */
typedef struct Visits {
    const Ticks *arrival, *start, *departure;
    /* Both NULL where a service runs unbroken from the start to the departure. */
    const Ticks *end, *work;
    size_t count; /* at most BLOCK */
} Visits;

typedef struct Summary {
    Ticks first_arrival, last_arrival, last_departure;
    Ticks wait, work, response; /* sums, which wrap if some response reaches LONG_RESPONSE */
    Ticks longest_wait, longest_response;
    int64_t waited, in_target;
    bool is_out_of_range; /* some time is past TICKS_FAR, so the rest means nothing */
} Summary;
#define LONG_RESPONSE (TICKS_FAR / BLOCK)

/* Of the times that come after an instant: how many, the sum of how long after, and the first. */
typedef struct Excess {
    int64_t count;
    Ticks sum, first;
} Excess;

typedef struct SummaryPasses {
    /* Also writes each wait and response. */
    void (*summarise)(const Visits *visits, Ticks target, Summary *summary, Ticks *waits,
                      Ticks *responses);
    Excess (*excess)(const Ticks *times, size_t count, Ticks instant);
} SummaryPasses;

extern const SummaryPasses summary_sse2, summary_avx2, summary_avx512;

#endif
