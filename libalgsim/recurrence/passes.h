/* The recurrence's vector passes over a block of customers, in arrays of BLOCK_ROOM. They work on
 * integers, so their results do not depend on the vector level. */
#ifndef RECURRENCE_PASSES_H
#define RECURRENCE_PASSES_H

#include "replication/summary.h"

enum { MOST_SORTED_SERVERS = 32 };

/* From index 1, by falling key. The key before them is above all, and those after them must be at
 * most any that is inserted. */
enum { MOST_SORTED_ENTRIES = 64 };
#define ABOVE_SORTED_KEYS INT64_C(0x7ff0000000000000)
typedef struct SortedEntries {
    Ticks keys[1 + MOST_SORTED_ENTRIES + PASS_STEP];
    void *items[1 + MOST_SORTED_ENTRIES + PASS_STEP];
} SortedEntries;
/* Among `count`, and ahead of its equals. */
typedef void SortedInsertion(SortedEntries *entries, size_t count, Ticks key, void *item);

typedef struct Passes {
    /* Turns gaps into the times that follow `clock`. Returns the bits set in any gap. */
    uint64_t (*add_up_gaps)(Ticks clock, Ticks *gaps, size_t count);
    /* The recurrence for one server, which is busy until `free`. Turns services into starts. */
    void (*serve_alone)(Ticks free, const Ticks *arrivals, Ticks *services, Ticks *departures,
                        size_t count);
    /* The same for several. `servers` has their free times, rising, and then TICKS_FAR up to
     * MOST_SORTED_SERVERS. */
    void (*serve_sorted)(Ticks *servers, size_t server_count, const Ticks *arrivals,
                         Ticks *services, Ticks *departures, size_t count);
    void (*add_waits)(Ticks *waited, const Ticks *arrivals, const Ticks *starts, size_t count);
    SortedInsertion *insert_sorted;
} Passes;

extern const Passes passes_sse2, passes_avx2, passes_avx512;

#endif
