/* Processor sharing in the pipeline: before each arrival, those whose work is done leave. */
#include "recurrence/node.h"
#include "replication/heap.h"
#include "replication/virtual_clock.h"

typedef struct Sharer {
    Transit transit;
    Ticks work;
    Ticks counted; /* the clock's reading up to which its service has been added */
    ClassAtQueue *visits;
    int64_t order;
    HeapNode node;
} Sharer;

enum { MOST_SOON = 48 };

typedef struct SharedCentre {
    VirtualClock clock;
    /* By the reading at which each ends. The first few are in a falling array, which is faster. */
    struct Ending {
        Ticks reading;
        Sharer *sharer;
    } soon[1 + MOST_SOON]; /* from index 1, after one that never comes */
    size_t soon_count;
    Heap later;
    int64_t present;
    Ticks next_end; /* TICKS_NEVER with nobody present */
    int64_t servers, capacity, arrivals;
    Pool sharers;
    Slice slice; /* of the latest event */
} SharedCentre;

void sharing_open(Node *node) {
    const Centre *centre = node->queue->centre;
    Attempt *attempt = node->queue->attempt;
    SharedCentre *sharing = node->state = NEW(attempt->arena, SharedCentre);
    *sharing = (SharedCentre){.soon = {{TICKS_NEVER, NULL}},
                              .next_end = TICKS_NEVER,
                              .servers = centre_server_count(centre),
                              .capacity = centre_place_count(centre),
                              .slice = window_slice(&attempt->accumulator.window, 0, 0)};
}

static Sharer *sharer_of(HeapEntry entry) { return CONTAINER_OF(entry.node, Sharer, node); }

static void end_later(SharedCentre *sharing, Arena *arena, struct Ending ending) {
    heap_push(&sharing->later, arena,
              (HeapEntry){ending.reading, ending.sharer->order, &ending.sharer->node});
}

ALWAYS_INLINE void add_ending(SharedCentre *sharing, Arena *arena, struct Ending ending) {
    struct Ending *soon = sharing->soon;
    sharing->present++;
    if (UNLIKELY(sharing->soon_count == MOST_SOON)) {
        end_later(sharing, arena, soon[1]);
        memmove(soon + 1, soon + 2, --sharing->soon_count * sizeof *soon);
    }
    if (UNLIKELY(sharing->later.count) && ending.reading >= sharing->later.items->key) {
        end_later(sharing, arena, ending);
        return;
    }
    size_t at = sharing->soon_count++;
    for (; soon[at].reading <= ending.reading; at--) soon[at + 1] = soon[at];
    soon[at + 1] = ending;
}

ALWAYS_INLINE void remove_first_ending(SharedCentre *sharing) {
    sharing->present--;
    if (LIKELY(--sharing->soon_count) || LIKELY(!sharing->later.count)) return;
    HeapEntry first = heap_remove(&sharing->later, 0);
    sharing->soon[++sharing->soon_count] = (struct Ending){first.key, sharer_of(first)};
}

ALWAYS_INLINE void add_service(const SharedCentre *sharing, Sharer *sharer, Ticks reading) {
    recorder_add_server_time(&sharer->visits->recorder, sharing->slice, SUM_BUSY_TIME,
                             (double)(reading - sharer->counted));
    sharer->counted = reading;
}

/* Adds the service given in each slice that ends before now. */
static __attribute__((noinline)) void end_slices(const Node *node, Ticks now) {
    SharedCentre *sharing = node->state;
    while (sharing->slice.last < now) {
        Ticks reading = virtual_clock_read(&sharing->clock, sharing->slice.end);
        for (size_t i = 1; i <= sharing->soon_count; i++)
            add_service(sharing, sharing->soon[i].sharer, reading);
        LIST_EACH (entry, sharing->later) add_service(sharing, sharer_of(*entry), reading);
        sharing->slice =
            window_slice(&node->queue->attempt->accumulator.window, sharing->slice.last + 1, 0);
    }
}

ALWAYS_INLINE void reschedule(SharedCentre *sharing, Ticks now, Ticks reading) {
    virtual_clock_share(&sharing->clock, now, reading, sharing->present, sharing->servers);
    sharing->next_end =
        sharing->present
            ? virtual_clock_reaches(&sharing->clock, sharing->soon[sharing->soon_count].reading)
            : TICKS_NEVER;
}

ALWAYS_INLINE void leave(Node *node, ClassAtQueue *visits, const Transit *transit, Stay stay) {
    recorder_push(&visits->recorder, stay.fate, transit->time, stay.start, stay.departure);
    if (node->nodes) node_send(node, visits, *transit, stay, node->order++);
}

ALWAYS_INLINE void end_services(Node *node, Ticks until) {
    SharedCentre *sharing = node->state;
    while (sharing->next_end <= until) {
        Ticks now = sharing->next_end, reading = sharing->soon[sharing->soon_count].reading;
        if (UNLIKELY(now > sharing->slice.last)) end_slices(node, now);
        Sharer *sharer = sharing->soon[sharing->soon_count].sharer;
        remove_first_ending(sharing);
        reschedule(sharing, now, reading);
        add_service(sharing, sharer, reading);
        /* What is not work is waiting. Each stretch of progress was rounded to a tick. */
        leave(node, sharer->visits, &sharer->transit,
              (Stay){ticks_max(now - sharer->work, sharer->transit.time), now, FATE_SERVED});
        pool_return(&sharing->sharers, sharer);
    }
}

static Node *take(Node *node, Customers *customers) {
    Queue *queue = node->queue;
    SharedCentre *sharing = node->state;
    for (size_t i = 0; i < customers->count; i++) {
        Transit transit = customers_at(customers, i);
        Ticks now = transit.time;
        ClassAtQueue *visits = queue_class(queue, transit.class_id, queue->features);
        end_services(node, now);
        if (UNLIKELY(sharing->present == sharing->capacity)) {
            leave(node, visits, &transit, (Stay){now, now, FATE_LOST});
            continue;
        }
        if (UNLIKELY(now > sharing->slice.last)) end_slices(node, now);
        Ticks reading = virtual_clock_read(&sharing->clock, now),
              work = stream_next(visits->services).integer;
        Sharer *sharer = pool_take(&sharing->sharers, queue->attempt->arena, sizeof *sharer);
        *sharer = (Sharer){transit, work, reading, visits, sharing->arrivals++, {0}};
        add_ending(sharing, queue->attempt->arena, (struct Ending){reading + work, sharer});
        reschedule(sharing, now, reading);
    }
    return NULL;
}

static Ticks catch_up(Node *node, Ticks until) {
    const SharedCentre *sharing = node->state;
    end_services(node, ticks_min(until, TICKS_FAR - 1));
    if (until == TICKS_NEVER && sharing->present) node->queue->attempt->needs_restart = true;
    return until;
}

static Occupancy occupancy(Node *node, Ticks now) {
    const SharedCentre *sharing = node->state;
    end_services(node, now);
    return (Occupancy){sharing->present, sharing->next_end};
}

const Method sharing_method = {take, catch_up, occupancy};
