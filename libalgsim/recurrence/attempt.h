/* One replication under way on the recurrence: what all its parts share. */
#ifndef RECURRENCE_ATTEMPT_H
#define RECURRENCE_ATTEMPT_H

#include "recurrence/passes.h"
#include "replication/containers.h"
#include "replication/window.h"

typedef struct Attempt {
    const Run *run;
    Sample *sample;
    Arena *arena;
    SimdLevel level;
    const Passes *passes;
    WindowPlan plan;
    double unit; /* of time, per tick */

    /* Time is cut into zones, known in advance: the warm-up, each batch, and what follows.
     * ends[z] is the last instant of zone z, so batch b is zone b + 1. */
    Ticks *ends;
    size_t last_zone; /* that of the last batch */
    Ticks close;      /* its end; TICKS_FAR where the window lasts until everyone has left */

    double window_moves; /* arrivals at centres and departures from them, within the window */
    bool needs_restart;  /* only the event engine can finish this replication */
} Attempt;

/* Garbage past TICKS_FAR spoils the attempt later, but must not be undefined on the way. */
static inline Ticks ticks_plus(Ticks a, Ticks b) { return (Ticks)((uint64_t)a + (uint64_t)b); }
static inline Ticks ticks_minus(Ticks a, Ticks b) { return (Ticks)((uint64_t)a - (uint64_t)b); }
static inline Ticks ticks_min(Ticks a, Ticks b) { return a < b ? a : b; }
static inline Ticks ticks_max(Ticks a, Ticks b) { return a > b ? a : b; }

/* The stream that the event engine would read for a number or a distribution. */
void attempt_open_durations(const Attempt *attempt, Stream *stream, StreamKey key,
                            const Value *value);
void attempt_open_services(const Attempt *attempt, Stream *stream, const Centre *centre);
/* Whether the event engine would surely still follow customers after so many more moves. */
bool attempt_may_follow(const Attempt *attempt, double moves);
void attempt_show_progress(const Attempt *attempt, Ticks now);

/* Where the model's one class goes; NULL where no edge applies. */
static inline const Target *attempt_target(const RouteEdges *edges) {
    const RouteEdge *first = edges_next(edges, NULL, 0);
    return first ? first->target : NULL;
}

#endif
