/* In a network that outgrows the cache, fetches what an event will need while the one before it is
 * still being handled. */
#ifndef ENGINE_PREFETCH_H
#define ENGINE_PREFETCH_H

#include "engine/state.h"

enum { MOST_CENTRES_IN_CACHE = 128 };

/* What the steps of a plain centre read. */
ALWAYS_INLINE void prefetch_centre(const CentreState *centre) {
    __builtin_prefetch(centre, 1);
    __builtin_prefetch(&centre->queue.list, 1);
    __builtin_prefetch(&centre->visits.recorder, 1);
    __builtin_prefetch(&centre->visits.own_service, 1);
}

/* The customer whose service this event ends, or NULL. */
ALWAYS_INLINE const Customer *finisher(const Engine *engine, EventKey key) {
    return LIKELY(event_kind(key) == EVENT_END) ? events_owner(&engine->events, key) : NULL;
}

/* Right only at a centre of one class. */
ALWAYS_INLINE const CentreState *guess_centre(const Customer *customer) {
    return CONTAINER_OF(customer->visits, CentreState, visits);
}

/* Before a customer moves, when the list has no stale event. Each pointer can be followed only once
 * its holder has come, so the later an event, the fewer of them are. The top of the tree has the
 * next events, more or less. */
ALWAYS_INLINE void prefetch_centres(const Engine *engine, const NextHop *next_hop) {
    enum { AHEAD = 8 };
    const EventList *events = &engine->events;
    if (next_hop->next != next_hop->end && *next_hop->next >= 0)
        prefetch_centre(&engine->centres[*next_hop->next]);
    if (events->room < AHEAD) return;
#pragma GCC unroll 8
    for (size_t node = AHEAD; node < 2 * AHEAD; node++) {
        const Customer *customer = finisher(engine, events->tree[node]);
        if (customer) {
            __builtin_prefetch(&customer->visits);
            __builtin_prefetch(&customer->waited);
        }
    }
#pragma GCC unroll 4
    for (size_t node = 4; node < 8; node++) {
        const Customer *customer = finisher(engine, events->tree[node]);
        if (customer) prefetch_centre(guess_centre(customer));
    }
    const Customer *first = finisher(engine, events->first);
    if (!first) return;
    const CentreState *centre = first->visits->centre;
    __builtin_prefetch(centre->queue.list.next, 1);
    __builtin_prefetch(centre->visits.own_service.stream.next);
    recorder_prefetch(&centre->visits.recorder);
}

#endif
