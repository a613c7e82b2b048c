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

/* What is left of some visits at an instant: the time that they will yet spend until their starts,
 * their ends of service and their departures, and how many services will yet end. */
typedef struct Remainder {
    Ticks to_start, to_end, to_departure;
    int64_t services;
} Remainder;

/* Of the visits that arrived before an instant. */
typedef struct Prefix {
    int64_t count, waited;
    Ticks wait, response;
    Remainder left;
} Prefix;

typedef struct Cuts {
    size_t count;
    Ticks instants[BLOCK + 1]; /* rising, up to the last arrival; then TICKS_NEVER */
    size_t periods[BLOCK + 1]; /* that end at each */
    Prefix prefixes[BLOCK];
} Cuts;

typedef struct SummaryPasses {
    /* Also writes each wait and response. */
    void (*summarise)(const Visits *visits, Ticks target, Summary *summary, Ticks *waits,
                      Ticks *responses);
    /* The same, for visits without Visits.work, with no target, and finds the prefix at each cut.
     * False, and the prefixes are of no use, unless the visits are in order of arrival. */
    bool (*summarise_and_cut)(const Visits *visits, Summary *summary, Ticks *waits,
                              Ticks *responses, Cuts *cuts);
    Ticks (*longest)(const Ticks *durations, size_t count);
    Excess (*excess)(const Ticks *times, size_t count, Ticks instant);
} SummaryPasses;

extern const SummaryPasses summary_sse2, summary_avx2, summary_avx512;

#endif
