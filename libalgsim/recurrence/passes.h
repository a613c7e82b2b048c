/* The recurrence's vector passes over a block of customers, in arrays of BLOCK_ROOM. They work on
 * integers, so their results do not depend on the vector level. */
#ifndef RECURRENCE_PASSES_H
#define RECURRENCE_PASSES_H

#include "replication/summary.h"

enum { MOST_SORTED_SERVERS = 32 };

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
} Passes;

extern const Passes passes_sse2, passes_avx2, passes_avx512;

#endif
