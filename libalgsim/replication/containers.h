/* The engine's containers, none of which allocates per event. */
#ifndef REPLICATION_CONTAINERS_H
#define REPLICATION_CONTAINERS_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define CONTAINER_OF(pointer, T, member) ((T *)(void *)((char *)(pointer)-offsetof(T, member)))

/* A circular list whose head is a Link too, so that no operation branches. Items start with theirs.
 */
typedef struct Link {
    struct Link *next, *previous;
} Link;

static inline void link_init(Link *head) { head->next = head->previous = head; }
static inline bool link_is_empty(const Link *head) { return head->next == head; }

static inline void link_between(Link *item, Link *previous, Link *next) {
    *item = (Link){next, previous};
    previous->next = next->previous = item;
}
static inline void link_append(Link *head, Link *item) { link_between(item, head->previous, head); }
static inline void link_prepend(Link *head, Link *item) { link_between(item, head, head->next); }

static inline void link_remove(Link *item) {
    item->previous->next = item->next;
    item->next->previous = item->previous;
}

static inline void *link_pop(Link *head) {
    Link *first = head->next;
    head->next = first->next;
    first->next->previous = head;
    return first;
}

#define LINK_EACH(T, item, head)                                                                   \
    for (T *item = (T *)(head)->next; (const Link *)item != (head);                                \
         item = (T *)((Link *)item)->next)

/* Objects of one size that come and go. The first word of a returned one is overwritten. */
typedef struct Pool {
    struct Returned {
        struct Returned *next;
    } __attribute__((may_alias)) * returned;
    char *fresh, *end;
    size_t made;
} Pool;

/* Never-used objects are zeroed. */
void *pool_make(Pool *pool, Arena *arena, size_t size);

static inline void *pool_take(Pool *pool, Arena *arena, size_t size) {
    struct Returned *object = pool->returned;
    if (UNLIKELY(!object)) return pool_make(pool, arena, size);
    pool->returned = object->next;
    return object;
}

static inline void pool_return(Pool *pool, void *object) {
    ((struct Returned *)object)->next = pool->returned;
    pool->returned = object;
}

/* First in, first out. A zeroed Ring is empty. */
typedef struct Ring {
    int64_t *items;
    size_t head, count, room; /* room is a power of two */
} Ring;

void ring_grow(Ring *ring, Arena *arena);

/* The ring must have room. */
static inline void ring_push(Ring *ring, int64_t item) {
    ring->items[(ring->head + ring->count++) & (ring->room - 1)] = item;
}

static inline int64_t ring_pop(Ring *ring) {
    ring->count--;
    return ring->items[ring->head++ & (ring->room - 1)];
}

#endif
