#include "recurrence/shared_centre.h"

SharedCentre *shared_centre_new(Queue *queue) {
    SharedCentre *centre = NEW(queue->attempt->arena, SharedCentre);
    centre->soon[0].reading = centre->next_end = TICKS_NEVER;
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
            add_service(centre->soon[i].sharer, reading);
        LIST_EACH (entry, centre->later) add_service(sharer_of(*entry), reading);
        queue_move_to_slice(queue, queue->slice.last + 1);
    }
}

static void end_later(SharedCentre *centre, Ending ending) {
    heap_push(&centre->later, centre->queue->attempt->arena,
              (HeapEntry){ending.reading, ending.sharer->order, &ending.sharer->node});
}

bool shared_centre_put_off(SharedCentre *centre, Ending ending) {
    if (centre->soon_count == MOST_SOON) {
        end_later(centre, centre->soon[1]);
        memmove(centre->soon + 1, centre->soon + 2, --centre->soon_count * sizeof(Ending));
    }
    if (ending.reading < centre->later.items->key) return false;
    end_later(centre, ending);
    return true;
}

void shared_centre_bring_forward(SharedCentre *centre) {
    HeapEntry first = heap_remove(&centre->later, 0);
    centre->soon[++centre->soon_count] = (Ending){first.key, sharer_of(first)};
}
