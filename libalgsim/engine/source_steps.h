/* The common steps of an arrival, inlined in the main loop. */
#ifndef ENGINE_SOURCE_STEPS_H
#define ENGINE_SOURCE_STEPS_H

#include "engine/routing_steps.h"

ALWAYS_INLINE void schedule_at(Engine *engine, Inlet *inlet, Ticks time) {
    if (UNLIKELY(time > inlet->end)) return;
    if (LIKELY(inlet->is_lone))
        engine->lone_arrival = time;
    else
        events_add(&engine->events, time, EVENT_ARRIVAL, inlet);
}

ALWAYS_INLINE void schedule_after(Engine *engine, Inlet *inlet, Ticks time) {
    Ticks gap = supply_ready_ticks(&inlet->gap);
    schedule_at(engine, inlet,
                LIKELY(gap > 0) ? time + gap : source_next_time(engine, inlet, time, gap));
}

/* A population's next entry comes when one of its members leaves. */
ALWAYS_INLINE void schedule_next(Engine *engine, Inlet *inlet, int64_t entered) {
    inlet->left -= entered;
    if (LIKELY(inlet->left > 0)) schedule_after(engine, inlet, engine->now);
}

ALWAYS_INLINE void begin_trip(Engine *engine, Customer *customer) {
    Flow *flow = &engine->flows[customer->customers];
    gauge_raise(&flow->present, engine->now);
    customer->trip = flow->tally;
    flow->entries++;
}

ALWAYS_INLINE void enter(Engine *engine, Inlet *inlet, Station *sole, Shape shape) {
    Customer *customer = shape == SHAPE_ANY ? customer_new(engine, ROLE_CUSTOMER,
                                                           (uint32_t)inlet->source->first_class)
                                            : customer_take(engine);
    if (shape == SHAPE_ONE_QUEUE) {
        engine->entries++;
        go_to_station(engine, sole, customer, shape);
    } else {
        customer->entered = engine->now;
        customer->priority = 0;
        if (!inlet->is_simple) source_describe_customer(engine, inlet, customer);
        if (keeps_trips(engine, shape)) begin_trip(engine, customer);
        engine->entries++;
        /* Arrivals that reach no centre must use up the time for following too. */
        int64_t moves = engine->moves;
        Destination destination = way_next(inlet->way);
        if (UNLIKELY(destination <= TO_BE_ASKED))
            destination = routing_decide(engine, customer, destination, &inlet->source->arrows,
                                         &inlet->owner);
        go_to(engine, customer, destination);
        if (UNLIKELY(engine->phase == PHASE_FOLLOWING)) engine->moves += engine->moves == moves;
    }
    if (UNLIKELY(engine->entries == engine->entry_edge)) meter_pass_entry_edge(engine);
}

/* At EVENT_ARRIVAL. `sole` is the station of SHAPE_ONE_QUEUE. */
ALWAYS_INLINE void source_arrive(Engine *engine, Inlet *inlet, Station *sole, Shape shape) {
    if (shape == SHAPE_ANY && UNLIKELY(inlet->batch.value)) {
        source_arrive_in_batch(engine, inlet);
        return;
    }
    /* An expression should see the newcomer. Otherwise, the sooner the next event is known, the
     * less a mispredicted one costs. */
    bool sees_newcomer = shape == SHAPE_ANY && inlet->is_computed;
    if (!sees_newcomer) schedule_next(engine, inlet, 1);
    enter(engine, inlet, sole, shape);
    if (sees_newcomer) schedule_next(engine, inlet, 1);
}

#endif
