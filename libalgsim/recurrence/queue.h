/* A centre on the recurrence, and its one step: a customer takes the server that is free first, so
 * all of its stay is known when it arrives. The step takes the centre's features and is always
 * inlined, so a caller that knows them gets code without the others. */
#ifndef RECURRENCE_QUEUE_H
#define RECURRENCE_QUEUE_H

#include "recurrence/failures.h"
#include "recurrence/tournament.h"

enum QueueFeature {
    WITH_SERVERS = 1 << 0,  /* several, or shifts: their free times are a tournament */
    WITH_INFINITE = 1 << 1, /* servers */
    WITH_SHIFTS = 1 << 2,
    WITH_PATIENCE = 1 << 3,
    /* A capacity. Where nobody gives up and the servers are constant, there is room once the
     * customer so many places ahead has started. Otherwise each place has a free time, as a server
     * does. */
    WITH_RING = 1 << 4,
    WITH_PLACES = 1 << 5,
    WITH_BLOCKING = 1 << 6, /* its customers may be kept from leaving */
    WITH_CLASSES = 1 << 7,
    WITH_FAILURES = 1 << 8 /* of its one server */
};

/* Ticks that a class spent at the servers in Queue.slice, and that have yet to be added. */
typedef struct PendingTime {
    double busy, blocked;
} PendingTime;

typedef struct ClassAtQueue {
    Stream own_services;
    Recorder recorder;
    Stream *services, *patience; /* which may be those of an earlier class */
    Destination destinations[ALGSIM_OUTLET_COUNT];
    PendingTime pending;
} ClassAtQueue;

typedef struct Queue {
    Ticks free; /* of a lone server */
    unsigned features;
    ClassAtQueue only;     /* where there is one class */
    ClassAtQueue *classes; /* as Centre.visits */
    uint32_t *class_index; /* by class, where there are several */
    bool shares_services;  /* all its classes read the first one's stream */
    Tournament servers, places;
    Ticks *starts; /* the ring */
    size_t admitted, ring_mask, waiting_places;
    Ticks shift_end; /* TICKS_NEVER without shifts */
    struct Shifts *shifts;
    Failures *failures;
    bool tells_work;     /* see RECORDER_IS_TOLD_WORK */
    Slice slice;         /* then, that of the latest work */
    bool runs_by_events; /* so only its routes are used */
    Attempt *attempt;
    const Centre *centre;
} Queue;

/* Also makes it the attempt's queue for that centre. */
void queue_open(Queue *queue, Attempt *attempt, const Centre *centre);
/* Moves on to the shift that begins at `shift_end`. */
void queue_change_shift(Queue *queue);
/* Adds what is pending, and makes `slice` that of this time. */
void queue_move_to_slice(Queue *queue, Ticks time);
/* Adds the states, and the servers' time that no visit tells, once the window has closed. */
void queue_finish(Queue *queue);

ALWAYS_INLINE ClassAtQueue *queue_class(Queue *queue, uint32_t class_id, unsigned features) {
    return features & WITH_CLASSES ? &queue->classes[queue->class_index[class_id]] : &queue->only;
}

/* On the present shift. */
ALWAYS_INLINE Ticks queue_first_free(Queue *queue, Ticks now, unsigned features) {
    if (features & WITH_INFINITE) return 0;
    return features & WITH_SERVERS ? tournament_first(&queue->servers, queue->attempt->arena, now)
                                   : queue->free;
}

/* When there is room for the next customer, at a centre with a capacity. */
ALWAYS_INLINE Ticks queue_room_at(Queue *queue, Ticks now, unsigned features) {
    if (features & WITH_PLACES) return tournament_first(&queue->places, queue->attempt->arena, now);
    if (!queue->waiting_places) return queue_first_free(queue, now, features);
    return queue->starts[(queue->admitted - queue->waiting_places) & queue->ring_mask];
}

/* Whether it is taken is often a coin toss, so that takes no branch. */
ALWAYS_INLINE Ticks draw_if(Stream *stream, bool is_taken) {
    if (UNLIKELY(stream->next == stream->end)) stream_refill(stream);
    Ticks ticks = stream->next->integer;
    stream->next += is_taken;
    return ticks;
}

typedef struct Stay {
    /* For one who is not served, both are when it leaves. A service that is interrupted counts as
     * if all its waiting came first. */
    Ticks start, departure;
    Fate fate;
} Stay;

/* The first server, which is free from `free`, is offered at `start` to a customer that would
 * otherwise leave at `deadline`. */
ALWAYS_INLINE Stay queue_offer(Queue *queue, ClassAtQueue *visits, Ticks free, Ticks start,
                               Ticks deadline, bool has_room, unsigned features) {
    bool is_sure = !(features & (WITH_PATIENCE | WITH_RING | WITH_PLACES));
    bool is_served = is_sure || (has_room & (!(features & WITH_PATIENCE) || start <= deadline));
    Stream *services = features & WITH_CLASSES ? visits->services : &visits->own_services;
    Ticks work = draw_if(services, is_served), end = ticks_plus(start, work);
    if (features & WITH_FAILURES && is_served) {
        if (LIKELY((uint64_t)end < (uint64_t)queue->failures->limit))
            visits->pending.busy += (double)work;
        else
            end = failures_serve(queue, visits, start, work);
        start = ticks_minus(end, work);
    }
    free = is_sure ? end : choose(is_served, end, free);
    if (features & WITH_SERVERS)
        tournament_replace_first(&queue->servers, free);
    else
        queue->free = free;
    if (is_sure) return (Stay){start, end, FATE_SERVED};
    _Static_assert(FATE_SERVED == 0 && FATE_ABANDONED == FATE_LOST + 1, "the fate is a sum");
    return (Stay){choose(is_served, start, deadline), choose(is_served, end, deadline),
                  (Fate)(!is_served + (features & WITH_PATIENCE ? !is_served & has_room : 0))};
}

/* For the customers of a FIFO centre, in order of arrival. */
ALWAYS_INLINE Stay queue_step(Queue *queue, ClassAtQueue *visits, Ticks now, unsigned features) {
    Ticks free = queue_first_free(queue, now, features);
    while (features & WITH_SHIFTS && UNLIKELY(ticks_max(now, free) >= queue->shift_end) &&
           queue->shift_end != TICKS_NEVER) {
        queue_change_shift(queue);
        free = queue_first_free(queue, now, features);
    }
    Ticks start = ticks_max(now, free), place = 0, deadline = now;
    if (features & (WITH_RING | WITH_PLACES)) place = queue_room_at(queue, now, features);
    bool has_room = !(features & (WITH_RING | WITH_PLACES)) || place <= now;
    if (features & WITH_RING) {
        queue->starts[queue->admitted & queue->ring_mask] = start;
        queue->admitted += has_room;
    }
    if (features & WITH_FAILURES) {
        start = ticks_max(start, queue->failures->up_since);
        if (UNLIKELY(start >= queue->failures->failure)) start = failures_skip(queue, start);
    }
    if (features & WITH_PATIENCE)
        deadline = ticks_plus(now, draw_if(visits->patience, has_room) & -(Ticks)has_room);
    Stay stay = queue_offer(queue, visits, free, start, deadline, has_room, features);
    if (features & WITH_PLACES)
        tournament_replace_first(&queue->places, choose(has_room, stay.departure, place));
    return stay;
}

/* Keeps a lone server until its customer, whose service ended at `end`, can leave. */
ALWAYS_INLINE void queue_block(Queue *queue, ClassAtQueue *visits, Ticks end, Ticks departure,
                               unsigned features) {
    queue->free = departure;
    if (!(features & WITH_FAILURES)) return;
    if (LIKELY((uint64_t)departure < (uint64_t)queue->failures->limit))
        visits->pending.blocked += (double)(departure - end);
    else
        failures_block(queue, visits, end, departure);
}

/* `departure` is later than the stay's only for one who was blocked. */
ALWAYS_INLINE void queue_record(ClassAtQueue *visits, Ticks arrival, Stay stay, Ticks departure,
                                unsigned features) {
    if (features & WITH_BLOCKING)
        recorder_push_with_work(&visits->recorder, stay.fate, arrival, stay.start, departure,
                                stay.departure, ticks_minus(stay.departure, stay.start));
    else
        recorder_push(&visits->recorder, stay.fate, arrival, stay.start, departure);
}

#endif
