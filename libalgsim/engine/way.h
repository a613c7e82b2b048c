/* Where the next customer out of a place goes, known ahead so that nothing has to be worked out. */
#ifndef ENGINE_WAY_H
#define ENGINE_WAY_H

#include "engine/containers.h"
#include "model/model.h"

/* A selector's picks; or, with a step of 0, one destination for ever. Neither needs a branch. */
typedef struct Way {
    const Destination *next, *end;
    int32_t step;
    Destination fixed;
} Way;

static inline Way *way_fix(Way *way, Destination destination) {
    *way = (Way){.next = &way->fixed, .fixed = destination};
    return way;
}

/* In selector.c. */
void way_refill(Way *way);

static inline Destination way_next(Way *way) {
    if (UNLIKELY(way->next == way->end)) way_refill(way);
    Destination destination = *way->next;
    way->next += way->step;
    return destination;
}

#endif
