/* The destinations of the next customers to leave a place, drawn ahead. */
#ifndef REPLICATION_NEXT_HOP_H
#define REPLICATION_NEXT_HOP_H

#include "model/model.h"
#include "replication/containers.h"

/* A selector's picks; or, with a step of 0, one destination for ever. Neither needs a branch. */
typedef struct NextHop {
    const Destination *next, *end;
    int32_t step;
    Destination fixed;
} NextHop;

static inline NextHop *next_hop_fix(NextHop *next_hop, Destination destination) {
    *next_hop = (NextHop){.next = &next_hop->fixed, .fixed = destination};
    return next_hop;
}

/* In selector.c. */
void next_hop_refill(NextHop *next_hop);

static inline Destination next_hop_next(NextHop *next_hop) {
    if (UNLIKELY(next_hop->next == next_hop->end)) next_hop_refill(next_hop);
    Destination destination = *next_hop->next;
    next_hop->next += next_hop->step;
    return destination;
}

#endif
