/* Processor sharing in the pipeline: before each arrival, those whose work is done leave. */
#include "recurrence/node.h"
#include "replication/heap.h"
#include "replication/virtual_clock.h"

#include <math.h>

typedef struct Sharer {
    Transit transit;
    Ticks work;
    Ticks counted; /* the clock's reading up to which its service has been added */
    ClassAtQueue *visits;
    HeapNode node;
} Sharer;

typedef struct SharedCentre {
    VirtualClock clock;
    Heap finishing; /* by the reading at which each ends */
    Ticks next_end; /* TICKS_NEVER with nobody present */
    int64_t servers, capacity, arrivals;
    Pool sharers;
    Slice slice; /* of the latest event */
} SharedCentre;

bool sharing_open(Node *node) {
    const Centre *centre = node->queue->centre;
    Attempt *attempt = node->queue->attempt;
    SharedCentre *sharing = node->state = NEW(attempt->arena, SharedCentre);
    *sharing = (SharedCentre){
        .next_end = TICKS_NEVER,
        .servers = centre->servers < INFINITY ? (int64_t)centre->servers : INFINITE_SERVERS,
        .capacity = centre->capacity < INFINITY ? (int64_t)centre->capacity : INT64_MAX,
        .slice = window_slice(&attempt->accumulator.window, 0, 0)};
    return !node->queue->shifts;
}

static Sharer *sharer_at(const SharedCentre *sharing, size_t position) {
    return CONTAINER_OF(sharing->finishing.items[position].node, Sharer, node);
}

static void add_service(const SharedCentre *sharing, Sharer *sharer, Ticks reading) {
    recorder_add_server_time(&sharer->visits->recorder, sharing->slice, SUM_BUSY_TIME,
                             (double)(reading - sharer->counted));
    sharer->counted = reading;
}

/* Adds the service given in each slice that ends before now. */
static __attribute__((noinline)) void end_slices(const Node *node, Ticks now) {
    SharedCentre *sharing = node->state;
    while (sharing->slice.last < now) {
        Ticks reading = virtual_clock_read(&sharing->clock, sharing->slice.last);
        for (size_t i = 0; i < sharing->finishing.count; i++)
            add_service(sharing, sharer_at(sharing, i), reading);
        sharing->slice =
            window_slice(&node->queue->attempt->accumulator.window, sharing->slice.last + 1, 0);
    }
}

ALWAYS_INLINE void reschedule(SharedCentre *sharing, Ticks now, Ticks reading) {
    virtual_clock_share(&sharing->clock, now, reading, (int64_t)sharing->finishing.count,
                        sharing->servers);
    sharing->next_end = sharing->finishing.count
                            ? virtual_clock_reaches(&sharing->clock, sharing->finishing.items->key)
                            : TICKS_NEVER;
}

ALWAYS_INLINE void leave(Node *node, ClassAtQueue *visits, const Transit *transit, Stay stay) {
    recorder_push(&visits->recorder, stay.fate, transit->time, stay.start, stay.departure);
    if (node->nodes) node_send(node, visits, *transit, stay, node->order++);
}

ALWAYS_INLINE void end_services(Node *node, Ticks until) {
    SharedCentre *sharing = node->state;
    while (sharing->next_end <= until) {
        Ticks now = sharing->next_end, reading = sharing->finishing.items->key;
        if (UNLIKELY(now > sharing->slice.last)) end_slices(node, now);
        Sharer *sharer = sharer_at(sharing, 0);
        heap_remove(&sharing->finishing, 0);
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
        if (UNLIKELY((int64_t)sharing->finishing.count == sharing->capacity)) {
            leave(node, visits, &transit, (Stay){now, now, FATE_LOST});
            continue;
        }
        if (UNLIKELY(now > sharing->slice.last)) end_slices(node, now);
        Ticks reading = virtual_clock_read(&sharing->clock, now),
              work = stream_next(visits->services).integer;
        Sharer *sharer = pool_take(&sharing->sharers, queue->attempt->arena, sizeof *sharer);
        *sharer = (Sharer){transit, work, reading, visits, {0}};
        heap_push(&sharing->finishing, queue->attempt->arena,
                  (HeapEntry){reading + work, sharing->arrivals++, &sharer->node});
        reschedule(sharing, now, reading);
    }
    return NULL;
}

static Ticks catch_up(Node *node, Ticks until) {
    const SharedCentre *sharing = node->state;
    end_services(node, ticks_min(until, TICKS_FAR - 1));
    if (until == TICKS_NEVER && sharing->finishing.count)
        node->queue->attempt->needs_restart = true;
    return until;
}

const Method sharing_method = {take, catch_up};
