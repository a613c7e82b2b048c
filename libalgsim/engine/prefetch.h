/* In a network that outgrows the cache, fetches what an event will need while the one before it is
 * still being handled. */
#ifndef ENGINE_PREFETCH_H
#define ENGINE_PREFETCH_H

#include "engine/state.h"

enum { MOST_CENTRES_IN_CACHE = 128 };

ALWAYS_INLINE void prefetch_bytes(const void *start, size_t size) {
#pragma GCC unroll 8
    for (size_t at = 0; at < size; at += CACHE_LINE) __builtin_prefetch((const char *)start + at);
}

/* The class whose service ends next, or NULL. The list must have no stale event. */
ALWAYS_INLINE const ClassAtCentre *next_to_finish(const Engine *engine) {
    if (event_kind(engine->events.first) != EVENT_END) return NULL;
    return ((const Customer *)events_owner(&engine->events, engine->events.first))->visits;
}

/* Before a customer moves: the centres of the next departure, and of the next pick on its way. */
ALWAYS_INLINE void prefetch_centres(const Engine *engine, const NextHop *next_hop) {
    if (next_hop->next != next_hop->end && *next_hop->next >= 0)
        prefetch_bytes(&engine->centres[*next_hop->next], offsetof(CentreState, visits.recorder));
    const ClassAtCentre *visits = next_to_finish(engine);
    if (visits)
        prefetch_bytes(CONTAINER_OF(visits, CentreState, visits),
                       offsetof(CentreState, visits.own_service.fixed));
}

/* As a service ends: what its centre points to, all at once instead of in turn. */
ALWAYS_INLINE void prefetch_departure(const CentreState *centre) {
    const Recorder *recorder = &centre->visits.recorder;
    __builtin_prefetch(centre->queue.list.next, 1);
    __builtin_prefetch(centre->visits.own_service.stream.next);
    recorder_prefetch(recorder);
}

#endif
