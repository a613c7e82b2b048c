#include "engine/events.h"

#include <stdlib.h>

static void *enlarged(const EventList *list, void *items, size_t count, size_t room, size_t size) {
    return list->arena ? arena_copy(list->arena, items, count, room, size)
                       : memory_resize(items, room, size);
}

/* Widens the tree to `room` leaves, of which the first `used` are pending. */
static void rebuild(EventList *list, size_t used, size_t room) {
    if (room >= (size_t)1 << EVENT_SLOT_BITS) memory_exhausted();
    if (room > list->allocated) {
        list->tree = enlarged(list, list->tree, 2 * used, 2 * room, sizeof *list->tree);
        list->owners =
            enlarged(list, list->owners, used ? used + 1 : 0, room + 1, sizeof *list->owners);
        list->allocated = room;
    }
    EventKey *tree = list->tree;
    memcpy(tree + room, tree + used, used * sizeof *tree);
    list->vacant = 0;
    for (size_t slot = room; slot > used; slot--) {
        tree[room + slot - 1] = (EventKey){TICKS_NEVER, UINT64_MAX};
        list->owners[slot].next_vacant = list->vacant;
        list->vacant = (EventSlot)slot;
    }
    for (size_t node = room - 1; node > 0; node--)
        tree[node] = event_earlier(tree[2 * node], &tree[2 * node + 1]);
    list->room = room;
    list->before_leaves = (room - 1) * sizeof *tree;
    list->first = tree[1];
}

void events_reset(EventList *list) {
    list->used = list->stale = 0;
    list->serial = 0;
    rebuild(list, 0, 2);
}

void events_grow(EventList *list) { rebuild(list, list->room, 2 * list->room); }

void events_free(EventList *list) {
    free(list->tree);
    free(list->owners);
}
