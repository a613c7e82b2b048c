/* Customers on their way to one place, from origins that send them in no common order. */
#ifndef RECURRENCE_INBOX_H
#define RECURRENCE_INBOX_H

#include "replication/clock.h"
#include "replication/containers.h"

typedef struct Transit {
    Ticks time;          /* of its arrival there */
    uint64_t order;      /* among those of one instant */
    Ticks entry, waited; /* into the network; in its visits so far */
    uint32_t class_id;
} Transit;
typedef LIST(Transit) Transits;

/* A zeroed one is empty. */
typedef struct Inbox {
    Transits transits;
    size_t debt; /* see inbox_take */
} Inbox;

/* Working memory for sorting, which inboxes may share. */
typedef struct Sorter {
    Transit *ready, *sorted;
    uint32_t *buckets;
    size_t room;
} Sorter;

void transits_grow(Transits *transits, Arena *arena);

ALWAYS_INLINE void inbox_add(Inbox *inbox, Arena *arena, Transit transit) {
    if (UNLIKELY(inbox->transits.count == inbox->transits.room))
        transits_grow(&inbox->transits, arena);
    inbox->transits.items[inbox->transits.count++] = transit;
}

/* Gives those who arrive before `until`, in order, to be read before the sorter is used again. So
 * that many who stay behind are not looked through again and again, it may decline, and return
 * false. */
bool inbox_take(Inbox *inbox, Sorter *sorter, Arena *arena, Ticks until, Transits *taken);

#endif
