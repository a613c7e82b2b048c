/* The steps of a customer at a centre. Each takes the centre's features and is always inlined:
 * with a constant 0 it compiles to the plain FIFO queue, and with the real ones to the general
 * case. */
#ifndef ENGINE_CENTRE_STEPS_H
#define ENGINE_CENTRE_STEPS_H

#include "engine/centre.h"
#include "engine/customer.h"
#include "engine/discipline.h"
#include "engine/routing.h"
#include "engine/sampler.h"
#include "engine/servers.h"
#include "engine/sharing.h"
#include "engine/statistics.h"

ALWAYS_INLINE ClassAtCentre *visits_of(CentreState *centre, const Customer *customer,
                                       unsigned features) {
    return features & FEATURE_CLASSES ? customer->visits : &centre->visits;
}

ALWAYS_INLINE WaitQueue *queue_of(CentreState *centre, const Customer *customer,
                                  unsigned features) {
    return features & FEATURE_ONE_SERVER ? &centre->queue : customer->visits->queue;
}

ALWAYS_INLINE void announce(Engine *engine, CentreState *centre, unsigned features) {
    if (features & FEATURES_WATCHED) centre_announce(engine, centre);
}

ALWAYS_INLINE void trace(Engine *engine, TraceKind kind, Customer *customer, bool at_server,
                         unsigned features) {
    if (features & FEATURE_TRACED)
        customer_trace(engine, kind, customer->visits->centre, customer,
                       at_server && !(features & FEATURE_SHARED) ? customer->server + 1 : 0);
}

/* The clock by which a customer uses its server. */
ALWAYS_INLINE Ticks server_time(Engine *engine, CentreState *centre, unsigned features) {
    return features & FEATURE_SHARED ? sharing_clock(engine, centre) : engine->now;
}

ALWAYS_INLINE void join_queue(Engine *engine, CentreState *centre, Customer *customer,
                              unsigned features) {
    if (!(features & FEATURE_ORDERED)) {
        link_append(&centre->queue.list, &customer->link);
        return;
    }
    WaitQueue *queue = queue_of(centre, customer, features);
    queue->count++;
    if (features & FEATURE_BY_SIZE)
        priority_queue_add_by_size(engine, &queue->ranked, customer);
    else
        centre->discipline->add(engine, queue, customer);
}

ALWAYS_INLINE Customer *take_next(Engine *engine, CentreState *centre, unsigned features) {
    if (features & FEATURE_NUMBERED && !link_is_empty(&centre->resumed))
        return link_pop(&centre->resumed);
    if (!(features & FEATURE_ORDERED)) return link_pop(&centre->queue.list);
    WaitQueue *queue = features & FEATURE_ONE_SERVER ? &centre->queue : centre->queues;
    while (features & FEATURE_CLASSES && !queue->count) queue++;
    queue->count--;
    return features & FEATURE_BY_SIZE ? priority_queue_take_by_size(&queue->ranked)
                                      : centre->discipline->take(engine, queue);
}

/* A visitor may bring its own. */
ALWAYS_INLINE bool brings_work(const Customer *customer, unsigned features) {
    return features & FEATURE_HELD && customer->role == ROLE_VISITOR && customer->work >= 0;
}

/* True for a process in requisite, which then has the server until it frees it. */
ALWAYS_INLINE bool hand_to_holder(Engine *engine, Customer *customer, unsigned features) {
    if (!(features & FEATURE_HELD && customer->role == ROLE_HOLDER)) return false;
    engine->process_calls->grant_server(engine, customer);
    return true;
}

ALWAYS_INLINE void draw_work(Engine *engine, CentreState *centre, Customer *customer,
                             unsigned features) {
    if (!brings_work(customer, features))
        customer->work = sampler_ticks(
            engine, features ? customer->visits->service : &centre->visits.own_service,
            &centre->owner, customer);
    if (features) customer->remaining = customer->work;
}

/* What happens only the first time that a customer gets a server. */
ALWAYS_INLINE void begin(Engine *engine, CentreState *centre, Customer *customer,
                         unsigned features) {
    if (features) customer->begun = true;
    customer->started = engine->now;
    if (features & FEATURE_PATIENCE && customer->slot) {
        events_cancel(&engine->events, &customer->slot);
        centre->impatient--;
    }
    if (!(features & FEATURE_SIZED) && !(features & FEATURE_HELD && customer->role == ROLE_HOLDER))
        draw_work(engine, centre, customer, features);
}

ALWAYS_INLINE void take_server(Engine *engine, CentreState *centre, Customer *customer,
                               unsigned features) {
    if (features) {
        centre->free--;
        centre->serving++;
    }
    if (features & FEATURE_IN_PIECES)
        integral_raise(&visits_of(centre, customer, features)->busy, engine->now);
    if (features & FEATURE_NUMBERED) servers_assign(engine, centre, customer);
    if (!features || !customer->begun) begin(engine, centre, customer, features);
    if (features) customer->since = engine->now;
    trace(engine, TRACE_START, customer, true, features);
}

ALWAYS_INLINE void start(Engine *engine, CentreState *centre, Customer *customer,
                         unsigned features) {
    take_server(engine, centre, customer, features);
    if (hand_to_holder(engine, customer, features)) return;
    Ticks length = features ? customer->remaining : customer->work;
    if (features & FEATURE_SLICED)
        length = (length < centre->quantum ? length : centre->quantum) + centre->switch_time;
    if (features & FEATURE_PREEMPTS)
        discipline_add_running(engine, queue_of(centre, customer, features), customer, features);
    EventSlot slot = events_add(&engine->events, engine->now + length, EVENT_END, customer);
    if (features) customer->slot = slot;
}

ALWAYS_INLINE void start_sharing(Engine *engine, CentreState *centre, Customer *customer,
                                 unsigned features) {
    centre->free--;
    centre->serving++;
    customer->started = engine->now;
    Ticks reading = sharing_clock(engine, centre);
    integral_raise(&visits_of(centre, customer, features)->busy, reading);
    sharing_add(engine, centre, customer, reading);
    trace(engine, TRACE_START, customer, true, features);
}

ALWAYS_INLINE void free_server(Engine *engine, CentreState *centre, Customer *customer,
                               unsigned features) {
    if (!features) return;
    centre->free++;
    centre->serving--;
    if (features & FEATURE_NUMBERED && !(features & FEATURE_SHARED))
        servers_release(engine, centre, customer);
}

ALWAYS_INLINE void dispatch(Engine *engine, CentreState *centre, unsigned features) {
    if (!features) {
        if (centre->present >= centre->allowed)
            start(engine, centre, take_next(engine, centre, 0), 0);
    } else if (features & FEATURE_SHARED) {
        sharing_reschedule(engine, centre);
    } else if (features & FEATURE_ONE_SERVER) {
        /* It has just been freed and takes the best, whom nobody can displace. */
        if (centre->present) start(engine, centre, take_next(engine, centre, features), features);
    } else {
        while (centre->present > centre->serving && centre->free > 0)
            start(engine, centre, take_next(engine, centre, features), features);
        if (features & FEATURE_PREEMPTS && centre->present > centre->serving)
            centre_preempt(engine, centre);
    }
    announce(engine, centre, features);
}

/* Takes an unfinished customer off its server. A slice spends its switching time first. */
ALWAYS_INLINE void take_off_server(Engine *engine, CentreState *centre, Customer *customer,
                                   unsigned features) {
    Ticks progress = engine->now - customer->since - centre->switch_time;
    if (progress > 0) customer->remaining -= progress;
    events_cancel(&engine->events, &customer->slot);
    integral_lower(&visits_of(centre, customer, features)->busy, engine->now);
    if (features & FEATURE_PREEMPTS)
        discipline_remove_running(queue_of(centre, customer, features), customer, features);
    free_server(engine, centre, customer, features);
    trace(engine, TRACE_PREEMPTION, customer, true, features);
}

ALWAYS_INLINE void note_preemption(Engine *engine, const Customer *customer) {
    accumulator_add(&engine->accumulator, engine_slice(engine), customer->visits->recorder.row,
                    SUM_PREEMPTIONS, 1);
}

/* During overtime nobody starts, so nobody is displaced either. */
ALWAYS_INLINE Customer *victim_for(const Engine *engine, const CentreState *centre,
                                   const WaitQueue *queue, int64_t rank, unsigned features) {
    return centre->free == 0 ? discipline_find_victim(engine, queue, rank, features) : NULL;
}

ALWAYS_INLINE Customer *victim_of_newcomer(const Engine *engine, const CentreState *centre,
                                           const Customer *newcomer, unsigned features) {
    const WaitQueue *queue =
        features & FEATURE_ONE_SERVER ? &centre->queue : newcomer->visits->queue;
    int64_t rank = discipline_rank(newcomer, features);
    Customer *victim = victim_for(engine, centre, queue, rank, features);
    /* An equal may be waiting for a server that frees in this instant. */
    return victim && queue->count && priority_queue_lowest(&queue->ranked) <= rank ? NULL : victim;
}

ALWAYS_INLINE void displace(Engine *engine, CentreState *centre, Customer *victim, Customer *winner,
                            unsigned features) {
    take_off_server(engine, centre, victim, features);
    note_preemption(engine, victim);
    join_queue(engine, centre, victim, features);
    start(engine, centre, winner, features);
}

ALWAYS_INLINE void start_patience(Engine *engine, CentreState *centre, Customer *customer) {
    if (customer->visits->patience) {
        Ticks patience =
            sampler_ticks(engine, customer->visits->patience, &centre->owner, customer);
        customer->slot =
            events_add(&engine->events, engine->now + patience, EVENT_PATIENCE, customer);
        centre->impatient++;
    }
}

ALWAYS_INLINE void wait_in_queue(Engine *engine, CentreState *centre, Customer *customer,
                                 unsigned features) {
    join_queue(engine, centre, customer, features);
    if (features & FEATURE_PATIENCE) start_patience(engine, centre, customer);
}

ALWAYS_INLINE ClassAtCentre *note_arrival(Engine *engine, CentreState *centre, Customer *customer,
                                          unsigned features) {
    ClassAtCentre *visits = &centre->visits;
    if (features & FEATURE_CLASSES) {
        visits = centre->classes;
        if (customer->class_id < centre->classes_in_order)
            visits += customer->class_id;
        else
            visits +=
                centre_visit(centre->spec, customer_class(customer)) - centre->spec->visits.items;
    }
    if (UNLIKELY(engine_is_following(engine))) statistics_note_late_arrival(engine, visits);
    customer->visits = visits;
    customer->batch = (uint32_t)engine->accumulator.window.batch;
    customer->arrived = engine->now;
    return visits;
}

ALWAYS_INLINE bool records_work(unsigned features) {
    return features & (FEATURE_IN_PIECES | FEATURE_HOLDS);
}

ALWAYS_INLINE void record_unserved(Engine *engine, const Customer *customer, Fate fate,
                                   unsigned features) {
    statistics_record(engine, &customer->visits->recorder, fate,
                      (Passage){customer->batch, customer->arrived, engine->now, engine->now, 0},
                      records_work(features));
}

ALWAYS_INLINE void take_place(Engine *engine, CentreState *centre, Customer *customer,
                              unsigned features, Shape shape) {
    centre->present++;
    customer->is_at_centre = true;
    customer->started = TICKS_NEVER;
    if (shape == SHAPE_ANY) {
        customer->slot = 0;
        customer->begun = customer->holding = false;
    }
    trace(engine, TRACE_ARRIVAL, customer, false, features);
}

ALWAYS_INLINE bool arrive(Engine *engine, CentreState *centre, Customer *customer,
                          unsigned features, Shape shape) {
    ClassAtCentre *visits = note_arrival(engine, centre, customer, features);
    bool is_full = centre_is_full(centre);
    if (is_full && !(features & FEATURE_PREEMPTS && centre_yields_to(engine, centre, customer))) {
        record_unserved(engine, customer, FATE_LOST, features);
        trace(engine, TRACE_ARRIVAL, customer, false, features);
        trace(engine, TRACE_LOSS, customer, false, features);
        return false;
    }
    take_place(engine, centre, customer, features, shape);
    if (features & FEATURE_RESERVES_ROWS && customer->role != ROLE_HOLDER &&
        !brings_work(customer, features))
        sampler_reserve_row(engine, visits->service, customer);
    if (features & FEATURE_SIZED) draw_work(engine, centre, customer, features);

    Customer *victim;
    if (features & FEATURE_SHARED)
        start_sharing(engine, centre, customer, features);
    else if (features ? centre->free > 0 : centre->present <= centre->allowed)
        start(engine, centre, customer, features);
    else if (features & FEATURE_PREEMPTS &&
             (victim = victim_of_newcomer(engine, centre, customer, features)))
        displace(engine, centre, victim, customer, features);
    else
        wait_in_queue(engine, centre, customer, features);
    if (features & FEATURE_PATIENCE && customer->begun && visits->always_draws_patience)
        sampler_ticks(engine, visits->patience, &centre->owner, customer);
    if (features & FEATURE_PREEMPTS && is_full) centre_lose_last(engine, centre);
    announce(engine, centre, features);
    return true;
}

/* For one who may have had a part of its service. */
ALWAYS_INLINE void record_unfinished_service(Engine *engine, Customer *customer, Fate fate,
                                             Ticks wait, unsigned features) {
    customer->waited += wait;
    if (fate == FATE_ABANDONED && customer->begun && !wait)
        centre_count_unqueued(engine, customer->visits->centre, customer);
    Ticks stay = engine->now - customer->arrived,
          work = stay - ticks_min(wait > 0 ? wait : 0, stay);
    statistics_record(
        engine, &customer->visits->recorder, fate,
        (Passage){customer->batch, customer->arrived, engine->now - work, engine->now, work},
        records_work(features));
}

ALWAYS_INLINE void give_up_place(CentreState *centre, Customer *customer) {
    centre->present--;
    customer->is_at_centre = false;
}

ALWAYS_INLINE void record_service(Engine *engine, CentreState *centre, Customer *customer,
                                  Ticks ended, unsigned features, Shape shape) {
    Ticks work = customer->work, stay = ended - customer->arrived;
    /* Sharing rounds each stretch of progress to a tick. */
    if (features & FEATURE_SHARED) work = ticks_min(work, stay);
    if (shape == SHAPE_ANY) customer->waited += stay - work;
    statistics_record(engine, &visits_of(centre, customer, features)->recorder, FATE_SERVED,
                      (Passage){customer->batch, customer->arrived, customer->started, ended, work},
                      records_work(features));
}

ALWAYS_INLINE void leave(Engine *engine, CentreState *centre, Customer *customer, Ticks ended,
                         TraceKind kind, unsigned features, Shape shape) {
    free_server(engine, centre, customer, features);
    give_up_place(centre, customer);
    trace(engine, kind, customer, true, features);
    dispatch(engine, centre, features);
    record_service(engine, centre, customer, ended, features, shape);
}

ALWAYS_INLINE void stop_working(Engine *engine, CentreState *centre, Customer *customer,
                                unsigned features) {
    if (features & FEATURE_IN_PIECES)
        integral_lower(&visits_of(centre, customer, features)->busy,
                       server_time(engine, centre, features));
    if (features & FEATURE_PREEMPTS)
        discipline_remove_running(queue_of(centre, customer, features), customer, features);
}

ALWAYS_INLINE void finish(Engine *engine, CentreState *centre, Customer *customer,
                          unsigned features, Shape shape) {
    stop_working(engine, centre, customer, features);
    if (features & FEATURE_HOLDS) {
        customer->holding = true;
        customer->since = engine->now;
        centre->leaving++;
        if (features & FEATURE_IN_PIECES)
            integral_raise(&customer->visits->blocked, server_time(engine, centre, features));
        if (features & FEATURE_SHARED) sharing_reschedule(engine, centre);
        announce(engine, centre, features);
    } else {
        leave(engine, centre, customer, engine->now, TRACE_END, features, shape);
        if (features & FEATURE_BLOCKS) routing_admit_entrants(engine, centre);
    }
}

ALWAYS_INLINE bool has_features(const CentreState *centre, Shape shape) {
    return shape == SHAPE_ANY ? centre->features : shape == SHAPE_ONE_CENTRE;
}

/* False when the centre is full and the customer was lost there. */
ALWAYS_INLINE bool centre_arrive(Engine *engine, CentreState *centre, Customer *customer,
                                 Shape shape) {
    if (has_features(centre, shape)) return centre->steps->arrive(engine, centre, customer);
    return arrive(engine, centre, customer, 0, shape);
}

/* At EVENT_END. False when only a slice has ended. */
ALWAYS_INLINE bool centre_end_service(Engine *engine, CentreState *centre, Customer *customer,
                                      Shape shape) {
    if (has_features(centre, shape)) return centre->steps->end_service(engine, centre, customer);
    finish(engine, centre, customer, 0, shape);
    return true;
}

#endif
