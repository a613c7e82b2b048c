/* The common steps of an arrival, inlined in the main loop. */
#ifndef ENGINE_SOURCE_STEPS_H
#define ENGINE_SOURCE_STEPS_H

#include "engine/routing_steps.h"

ALWAYS_INLINE void schedule_at(Engine *engine, SourceState *source, Ticks time) {
    if (UNLIKELY(time > source->end))
        source->left = 0;
    else if (LIKELY(source->is_lone))
        engine->lone_arrival = time;
    else
        events_add(&engine->events, time, EVENT_ARRIVAL, source);
}

ALWAYS_INLINE void schedule_after(Engine *engine, SourceState *source, Ticks time) {
    Ticks gap = sampler_ready_ticks(&source->gap);
    schedule_at(engine, source,
                LIKELY(gap > 0) ? time + gap : source_next_time(engine, source, time, gap));
}

/* A population's next entry comes when one of its members leaves. */
ALWAYS_INLINE void schedule_next(Engine *engine, SourceState *source, int64_t entered) {
    source->left -= entered;
    if (LIKELY(source->left > 0)) schedule_after(engine, source, engine->now);
}

ALWAYS_INLINE void begin_trip(Engine *engine, Customer *customer) {
    engine->class_totals[customer->class_id].present++;
    customer->trip_batch = (uint32_t)engine->accumulator.window.batch;
    customer->is_on_trip = true;
}

ALWAYS_INLINE void enter(Engine *engine, SourceState *source, CentreState *sole, Shape shape) {
    Customer *customer = shape == SHAPE_ANY ? customer_new(engine, ROLE_CUSTOMER,
                                                           (uint32_t)source->spec->first_class)
                                            : customer_take(engine);
    if (source->pauses_on_entry)
        customer->pause = sampler_ticks(engine, &source->gap, &source->owner, NULL);
    if (shape != SHAPE_ANY) {
        engine->entries++;
        go_to_centre(engine, sole, customer, shape);
    } else {
        customer->entered = engine->now;
        customer->priority = 0;
        if (!source->is_simple) source_describe_customer(engine, source, customer);
        if (keeps_trips(engine, shape)) begin_trip(engine, customer);
        engine->entries++;
        /* Arrivals that reach no centre must use up the time for following too. */
        int64_t moves = engine->moves;
        Destination destination = next_hop_next(source->next_hop);
        if (UNLIKELY(destination <= TO_BE_ASKED)) {
            destination =
                routing_decide(engine, customer, destination, &source->spec->edges, &source->owner);
            if (destination == TO_NOWHERE) destination = TO_LOSS;
        }
        go_to(engine, customer, destination);
        if (UNLIKELY(engine_is_following(engine))) engine->moves += engine->moves == moves;
    }
    if (UNLIKELY(engine->entries == engine->accumulator.window.entry_edge))
        statistics_pass_entry_edge(engine);
}

/* At EVENT_ARRIVAL. `sole` is the centre, where the shape has only one. */
ALWAYS_INLINE void source_arrive(Engine *engine, SourceState *source, CentreState *sole,
                                 Shape shape) {
    if (shape == SHAPE_ANY && UNLIKELY(source->is_general)) {
        source_arrive_general(engine, source);
        return;
    }
    /* An expression should see the newcomer. Otherwise, the sooner the next event is known, the
     * less a mispredicted one costs. */
    bool sees_newcomer = shape == SHAPE_ANY && source->is_computed;
    if (!sees_newcomer) schedule_next(engine, source, 1);
    enter(engine, source, sole, shape);
    if (sees_newcomer) schedule_next(engine, source, 1);
}

#endif
