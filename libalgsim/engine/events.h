/* The future-event list: a tournament tree with a leaf per pending event. An update climbs a fixed
 * number of levels without a branch, and any event can be cancelled. */
#ifndef ENGINE_EVENTS_H
#define ENGINE_EVENTS_H

#include "replication/clock.h"
#include "replication/containers.h"

/* In the order that they happen within one instant. */
typedef enum EventKind {
    EVENT_SHIFT,
    EVENT_REPAIR,
    EVENT_END,
    EVENT_SHARED_END,
    EVENT_FAILURE,
    EVENT_PATIENCE,
    EVENT_MOVE,
    EVENT_ARRIVAL,
    EVENT_WAKE,
    EVENT_DEADLINE,
    EVENT_REVIEW /* see operations_review */
} EventKind;

/* `order` packs the kind, a serial number and the slot, so two comparisons settle every tie. */
typedef struct EventKey {
    Ticks time;
    uint64_t order;
} EventKey;
enum { EVENT_SLOT_BITS = 27, EVENT_KIND_SHIFT = 60 };

/* Names a pending event. Slots are numbered from 1, so that 0 is none. */
typedef uint32_t EventSlot;

typedef struct EventList {
    EventKey first; /* the root */
    EventKey *tree; /* the rest, from index 2; the leaves start at `room` */
    union EventOwner {
        void *object;
        EventSlot next_vacant;
    } * owners;
    size_t room, allocated;
    size_t before_leaves; /* the offset in `tree` that slot 0 would have */
    size_t used;          /* slots that are pending or stale */
    EventSlot vacant;
    /* The event just taken stays in the tree until the next one is added over it, which saves a
     * climb. */
    EventSlot stale;
    uint64_t serial;
    Arena *arena; /* of its memory; NULL for the C heap */
} EventList;

/* Empties the list, keeping its memory; a zeroed one will do. */
void events_reset(EventList *list);
void events_free(EventList *list);
void events_grow(EventList *list);

static inline EventKind event_kind(EventKey key) {
    return (EventKind)(key.order >> EVENT_KIND_SHIFT);
}
static inline EventSlot event_slot(EventKey key) {
    return key.order & ((1U << EVENT_SLOT_BITS) - 1);
}

static inline EventKey event_earlier(EventKey a, const EventKey *b) {
    /* Compilers turn this 128-bit comparison into branches, which would be mispredicted. */
    Ticks scratch;
    __asm__("mov %[time], %[scratch]\n\t"
            "cmp %[other_order], %[order]\n\t"
            "sbb %[other_time], %[scratch]\n\t"
            "cmovae %[other_time], %[time]\n\t"
            "cmovae %[other_order], %[order]"
            : [time] "+&r"(a.time), [order] "+&r"(a.order), [scratch] "=&r"(scratch)
            : [other_time] "m"(b->time), [other_order] "m"(b->order)
            : "cc");
    return a;
}

static inline void events_place(EventList *list, size_t slot, EventKey key) {
    /* Nodes go by byte offset, which saves a shift at each access. */
    const size_t size = sizeof(EventKey);
    char *tree = (char *)list->tree;
    size_t node = list->before_leaves + slot * size;
    do {
        *(EventKey *)(tree + node) = key;
        node ^= size;
        key = event_earlier(key, (const EventKey *)(tree + node));
        node = node / 2 & -size;
    } while (node > size);
    list->first = key;
}

static inline void events_vacate(EventList *list, EventSlot slot) {
    events_place(list, slot, (EventKey){TICKS_NEVER, UINT64_MAX});
    list->owners[slot].next_vacant = list->vacant;
    list->vacant = slot;
    list->used--;
}

/* For a pending event: it counts as scheduled anew. */
static inline void events_move(EventList *list, EventSlot slot, Ticks time, EventKind kind) {
    list->serial += 1U << EVENT_SLOT_BITS;
    events_place(list, slot,
                 (EventKey){time, (uint64_t)kind << EVENT_KIND_SHIFT | list->serial | slot});
}

ALWAYS_INLINE EventSlot events_add(EventList *list, Ticks time, EventKind kind, void *owner) {
    EventSlot slot = list->stale;
    list->stale = 0;
    if (UNLIKELY(!slot)) {
        if (UNLIKELY(!list->vacant)) events_grow(list);
        slot = list->vacant;
        list->vacant = list->owners[slot].next_vacant;
        list->used++;
    }
    list->owners[slot].object = owner;
    events_move(list, slot, time, kind);
    return slot;
}

/* Does nothing for slot 0, and leaves 0 behind. */
static inline void events_cancel(EventList *list, EventSlot *slot) {
    if (!*slot) return;
    if (list->stale)
        events_vacate(list, *slot);
    else
        list->stale = *slot;
    *slot = 0;
}

/* Its time is TICKS_NEVER when the list is empty. */
static inline EventKey events_first(EventList *list) {
    if (UNLIKELY(list->stale)) {
        events_vacate(list, list->stale);
        list->stale = 0;
    }
    return list->first;
}

static inline void *events_owner(const EventList *list, EventKey key) {
    return list->owners[event_slot(key)].object;
}

/* Removes what events_first has just returned, and gives its owner. */
static inline void *events_take(EventList *list, EventKey first) {
    list->stale = event_slot(first);
    return events_owner(list, first);
}

static inline size_t events_pending(const EventList *list) {
    return list->used - (list->stale != 0);
}

/* To be called at least once in 2^32 additions. Once in as many, events that tie across the call
 * lose their order of scheduling. */
static inline void events_wrap_serial(EventList *list) {
    list->serial &= (UINT64_C(1) << (EVENT_KIND_SHIFT - 1)) - 1;
}

/* The owner of a pending event, and the lowest nodes above it. */
ALWAYS_INLINE void events_prefetch(const EventList *list, EventSlot slot) {
    enum { LEVELS = 8 };
    __builtin_prefetch(&list->owners[slot]);
    for (int level = 0; level < LEVELS; level++)
        __builtin_prefetch(&list->tree[(list->room + slot - 1) >> level]);
}

static inline Ticks events_time(const EventList *list, EventSlot slot) {
    return list->tree[list->room + slot - 1].time;
}

#endif
