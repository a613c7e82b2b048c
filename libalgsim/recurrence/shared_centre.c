#include "recurrence/shared_centre.h"

SharedCentre *shared_centre_new(Queue *queue) {
    SharedCentre *centre = NEW(queue->attempt->arena, SharedCentre);
    centre->soon.keys[0] = ABOVE_SORTED_KEYS;
    centre->insert = queue->attempt->passes->insert_sorted;
    centre->next_end = TICKS_NEVER;
    centre->servers = centre_server_count(queue->centre);
    centre->capacity = centre_place_count(queue->centre);
    centre->queue = queue;
    return centre;
}

static Sharer *sharer_of(HeapEntry entry) { return CONTAINER_OF(entry.node, Sharer, node); }

static void add_service(Sharer *sharer, Ticks reading) {
    sharer->visits->pending.busy += (double)(reading - sharer->counted);
    sharer->counted = reading;
}

void shared_centre_end_slices(SharedCentre *centre, Ticks now) {
    Queue *queue = centre->queue;
    while (queue->slice.last < now) {
        Ticks reading = virtual_clock_read(&centre->clock, queue->slice.end);
        for (size_t i = 1; i <= centre->soon_count; i++)
            add_service(centre->soon.items[i], reading);
        LIST_EACH (entry, centre->later) add_service(sharer_of(*entry), reading);
        queue_move_to_slice(queue, queue->slice.last + 1);
    }
}

static void end_later(SharedCentre *centre, Ticks reading, Sharer *sharer) {
    heap_push(&centre->later, centre->queue->attempt->arena,
              (HeapEntry){reading, sharer->order, &sharer->node});
}

bool shared_centre_put_off(SharedCentre *centre, Ticks reading, Sharer *sharer) {
    SortedEntries *soon = &centre->soon;
    if (centre->soon_count == MOST_SORTED_ENTRIES) {
        end_later(centre, soon->keys[1], soon->items[1]);
        memmove(soon->keys + 1, soon->keys + 2, centre->soon_count * sizeof *soon->keys);
        memmove(soon->items + 1, soon->items + 2, centre->soon_count-- * sizeof *soon->items);
    }
    if (reading < centre->later.items->key) return false;
    end_later(centre, reading, sharer);
    return true;
}

void shared_centre_bring_forward(SharedCentre *centre) {
    HeapEntry first = heap_remove(&centre->later, 0);
    centre->insert(&centre->soon, centre->soon_count++, first.key, sharer_of(first));
}
