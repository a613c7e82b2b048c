/* The common steps between places, inlined in the main loop. */
#ifndef ENGINE_ROUTING_STEPS_H
#define ENGINE_ROUTING_STEPS_H

#include "engine/centre_steps.h"
#include "engine/prefetch.h"
#include "engine/selector.h"
#include "engine/source.h"

ALWAYS_INLINE bool keeps_trips(const Engine *engine, Shape shape) {
    return shape == SHAPE_ANY && !engine->trips_are_visits;
}

ALWAYS_INLINE void end_trip(Engine *engine, ClassTotals *totals, Customer *customer,
                            AlgSimOutlet fate) {
    totals->present--;
    customer->is_on_trip = false;
    if (UNLIKELY(fate != ALGSIM_OUTLET_SERVED) && engine->run->leaves_unserved)
        engine->run->leaves_unserved(engine->run->observer,
                                     (int64_t)*customer_number(engine, customer));
    statistics_record(engine, &engine->accumulator.trips[customer->trip_class], (Fate)fate,
                      (Passage){customer->trip_batch, customer->entered,
                                customer->entered + customer->waited, 0, 0},
                      false);
}

ALWAYS_INLINE void leave_network(Engine *engine, Customer *customer, AlgSimOutlet fate,
                                 Shape shape) {
    ClassTotals *totals = &engine->class_totals[shape == SHAPE_ANY ? customer->trip_class : 0];
    if (keeps_trips(engine, shape)) end_trip(engine, totals, customer, fate);
    customer_free(engine, customer);
    if (totals->population) source_pause(engine, totals->population, customer);
}

ALWAYS_INLINE void go_to_centre(Engine *engine, CentreState *centre, Customer *customer,
                                Shape shape) {
    if (UNLIKELY(!centre_arrive(engine, centre, customer, shape)))
        routing_overflow(engine, centre, customer);
}

ALWAYS_INLINE void go_to(Engine *engine, Customer *customer, Destination destination) {
    if (LIKELY(destination >= 0 && !engine->movers.count))
        go_to_centre(engine, &engine->centres[destination], customer, SHAPE_ANY);
    else
        routing_go(engine, customer, destination, ALGSIM_OUTLET_SERVED);
}

/* For one whose service has just ended. */
ALWAYS_INLINE void routing_depart(Engine *engine, CentreState *centre, Customer *customer,
                                  Shape shape) {
    Destination destination = TO_NOWHERE;
    bool is_simple =
        shape != SHAPE_ANY || (centre->lets_go_at_once && customer->role == ROLE_CUSTOMER);
    if (shape == SHAPE_ANY && !(is_simple && centre->own_hop.fixed == TO_NOWHERE)) {
        if (UNLIKELY(!is_simple || events_first(&engine->events).time == engine->now)) {
            routing_move_or_queue(engine, centre, customer, ALGSIM_OUTLET_SERVED);
            return;
        }
        destination = next_hop_next(centre->next_hop);
        if (UNLIKELY(engine->outgrows_cache)) prefetch_centres(engine, centre->next_hop);
        if (UNLIKELY(destination <= TO_BE_ASKED))
            destination =
                routing_decide(engine, customer, destination,
                               &centre->spec->edges[ALGSIM_OUTLET_SERVED], &centre->owner);
    }
    if (destination == TO_NOWHERE || destination == TO_EXIT)
        leave_network(engine, customer, ALGSIM_OUTLET_SERVED, shape);
    else
        go_to(engine, customer, destination);
}

#endif
