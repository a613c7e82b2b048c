/* The common steps between places, inlined in the main loop. */
#ifndef ENGINE_ROUTING_STEPS_H
#define ENGINE_ROUTING_STEPS_H

#include "engine/prefetch.h"
#include "engine/selector.h"
#include "engine/source.h"
#include "engine/station_steps.h"

ALWAYS_INLINE bool keeps_trips(const Engine *engine, Shape shape) {
    return shape == SHAPE_ANY && !engine->trips_are_visits;
}

ALWAYS_INLINE void end_trip(Engine *engine, Flow *flow, const Customer *customer,
                            AlgSimOutlet fate) {
    gauge_lower(&flow->present, engine->now);
    if (UNLIKELY(!flow->tally)) engine->followed -= customer->trip != NULL;
    if (LIKELY(fate == ALGSIM_OUTLET_SERVED)) {
        flow->completions++;
        book_record(engine, &flow->book, customer->trip, customer->waited,
                    engine->now - customer->entered - customer->waited, 0);
    } else if (customer->trip) {
        customer->trip->sum[fate == ALGSIM_OUTLET_LOST ? SUM_LOST : SUM_ABANDONED]++;
    }
}

ALWAYS_INLINE void leave_network(Engine *engine, Customer *customer, AlgSimOutlet fate,
                                 Shape shape) {
    Flow *flow = &engine->flows[shape == SHAPE_ANY ? customer->customers : 0];
    if (keeps_trips(engine, shape)) end_trip(engine, flow, customer, fate);
    customer_free(engine, customer);
    if (flow->population) source_pause(engine, flow->population);
}

ALWAYS_INLINE void go_to_station(Engine *engine, Station *station, Customer *customer,
                                 Shape shape) {
    if (UNLIKELY(!station_arrive(engine, station, customer, shape)))
        routing_overflow(engine, station, customer);
}

ALWAYS_INLINE void go_to(Engine *engine, Customer *customer, Destination destination) {
    if (LIKELY(destination >= 0 && !engine->movers.count))
        go_to_station(engine, &engine->stations[destination], customer, SHAPE_ANY);
    else
        routing_go(engine, customer, destination, ALGSIM_OUTLET_SERVED);
}

/* For one whose service has just ended. */
ALWAYS_INLINE void routing_depart(Engine *engine, Station *station, Customer *customer,
                                  Shape shape) {
    Destination destination = TO_NOWHERE;
    bool is_simple =
        shape == SHAPE_ONE_QUEUE || (station->lets_go_at_once && customer->role == ROLE_CUSTOMER);
    if (shape != SHAPE_ONE_QUEUE && !(is_simple && station->own_way.fixed == TO_NOWHERE)) {
        if (UNLIKELY(!is_simple || events_first(&engine->events).time == engine->now)) {
            routing_move_or_queue(engine, station, customer, ALGSIM_OUTLET_SERVED);
            return;
        }
        destination = way_next(station->way);
        if (UNLIKELY(engine->outgrows_cache)) prefetch_stations(engine, station->way);
        if (UNLIKELY(destination <= TO_BE_ASKED))
            destination =
                routing_decide(engine, customer, destination,
                               &station->centre->arrows[ALGSIM_OUTLET_SERVED], &station->owner);
    }
    if (destination == TO_NOWHERE || destination == TO_EXIT)
        leave_network(engine, customer, ALGSIM_OUTLET_SERVED, shape);
    else
        go_to(engine, customer, destination);
}

#endif
