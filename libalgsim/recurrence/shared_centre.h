/* A centre under processor sharing. Its caller takes arrivals and ends in order of time. */
#ifndef RECURRENCE_SHARED_CENTRE_H
#define RECURRENCE_SHARED_CENTRE_H

#include "recurrence/queue.h"
#include "replication/heap.h"
#include "replication/virtual_clock.h"

/* Embedded in the caller's customer. */
typedef struct Sharer {
    Ticks arrival, work;
    Ticks counted; /* the clock's reading up to which its service has been added */
    ClassAtQueue *visits;
    int64_t order;
    HeapNode node;
} Sharer;

typedef struct SharedCentre {
    VirtualClock clock;
    /* By the reading at which each ends. The first few are in a falling array, which is faster. */
    SortedEntries soon;
    size_t soon_count;
    Heap later;
    int64_t present;
    Ticks next_end; /* TICKS_NEVER with nobody present */
    int64_t servers, capacity, arrivals;
    Queue *queue;
    SortedInsertion *insert;
} SharedCentre;

SharedCentre *shared_centre_new(Queue *queue);
/* Adds the service given in each slice that ends before now. */
void shared_centre_end_slices(SharedCentre *centre, Ticks now);
/* For when `soon` is full, or `later` is in use. False where the ending belongs in `soon`, which
 * then has room. */
bool shared_centre_put_off(SharedCentre *centre, Ticks reading, Sharer *sharer);
void shared_centre_bring_forward(SharedCentre *centre);

ALWAYS_INLINE void shared_centre_reschedule(SharedCentre *centre, Ticks now, Ticks reading,
                                            Ticks first_ending) {
    virtual_clock_share(&centre->clock, now, reading, centre->present, centre->servers);
    /* Whether it is empty is often a coin toss, so that takes no branch. */
    Ticks end = virtual_clock_reaches(&centre->clock, first_ending & -(Ticks)(centre->present > 0));
    centre->next_end = choose(centre->present, end, TICKS_NEVER);
}

/* False where it is full, and the customer is lost. */
ALWAYS_INLINE bool shared_centre_join(SharedCentre *centre, ClassAtQueue *visits, Sharer *sharer,
                                      Ticks now) {
    if (UNLIKELY(centre->present == centre->capacity)) {
        recorder_push(&visits->recorder, FATE_LOST, now, now, now);
        return false;
    }
    if (UNLIKELY(now > centre->queue->slice.last)) shared_centre_end_slices(centre, now);
    Ticks reading = virtual_clock_read(&centre->clock, now),
          work = stream_next(visits->services).integer;
    *sharer = (Sharer){now, work, reading, visits, centre->arrivals++, {0}};
    Ticks ending = reading + work, first = ticks_min(ending, centre->soon.keys[centre->soon_count]);
    if (LIKELY(centre->present++ < MOST_SORTED_ENTRIES && !centre->later.count) ||
        !shared_centre_put_off(centre, ending, sharer))
        centre->insert(&centre->soon, centre->soon_count++, ending, sharer);
    shared_centre_reschedule(centre, now, reading, first);
    return true;
}

/* At next_end. */
ALWAYS_INLINE Sharer *shared_centre_end(SharedCentre *centre, Stay *stay) {
    Ticks now = centre->next_end;
    if (UNLIKELY(now > centre->queue->slice.last)) shared_centre_end_slices(centre, now);
    Ticks reading = centre->soon.keys[centre->soon_count];
    Sharer *sharer = centre->soon.items[centre->soon_count--];
    centre->present--;
    if (UNLIKELY(centre->later.count) && !centre->soon_count) shared_centre_bring_forward(centre);
    shared_centre_reschedule(centre, now, reading, centre->soon.keys[centre->soon_count]);
    sharer->visits->pending.busy += (double)(reading - sharer->counted);
    /* What is not work is waiting. Each stretch of progress was rounded to a tick. */
    *stay = (Stay){ticks_max(now - sharer->work, sharer->arrival), now, FATE_SERVED};
    queue_record(sharer->visits, sharer->arrival, *stay, now, 0);
    return sharer;
}

#endif
