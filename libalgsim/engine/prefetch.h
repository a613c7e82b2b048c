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

/* The lane whose service ends next, or NULL. The list must have no stale event. */
ALWAYS_INLINE const Lane *next_to_finish(const Engine *engine) {
    if (event_kind(engine->events.first) != EVENT_END) return NULL;
    return ((const Customer *)events_owner(&engine->events, engine->events.first))->lane;
}

/* Before a customer moves: the stations of the next departure, and of the next pick on its way. */
ALWAYS_INLINE void prefetch_stations(const Engine *engine, const Way *way) {
    if (way->next != way->end && *way->next >= 0)
        prefetch_bytes(&engine->stations[*way->next], offsetof(Station, lane.book));
    const Lane *lane = next_to_finish(engine);
    if (lane)
        prefetch_bytes(CONTAINER_OF(lane, Station, lane),
                       offsetof(Station, lane.own_service.fixed));
}

/* As a service ends: what its station points to, all at once instead of in turn. */
ALWAYS_INLINE void prefetch_departure(const Station *station) {
    const Book *book = &station->lane.book;
    __builtin_prefetch(station->line.list.next, 1);
    __builtin_prefetch(station->lane.own_service.stream.next);
    if (!book->page) return;
    __builtin_prefetch(&book->page->waits[book->count], 1);
    __builtin_prefetch(&book->page->responses[book->count], 1);
}

#endif
