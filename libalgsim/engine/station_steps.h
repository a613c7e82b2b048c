/* The steps of a customer at a station. Each takes the station's features and is always inlined:
 * with a constant 0 it compiles to the plain FIFO queue, and with the real ones to the general
 * case. */
#ifndef ENGINE_STATION_STEPS_H
#define ENGINE_STATION_STEPS_H

#include "engine/book.h"
#include "engine/customer.h"
#include "engine/discipline.h"
#include "engine/meter.h"
#include "engine/process/process.h"
#include "engine/routing.h"
#include "engine/servers.h"
#include "engine/sharing.h"
#include "engine/station.h"
#include "engine/supply.h"

ALWAYS_INLINE Lane *lane_of(Station *station, const Customer *customer, unsigned features) {
    return features & FEATURE_CLASSES ? customer->lane : &station->lane;
}

ALWAYS_INLINE void announce(Engine *engine, Station *station, unsigned features) {
    if (features & FEATURES_WATCHED) station_announce(engine, station);
}

ALWAYS_INLINE void trace(Engine *engine, TraceKind kind, Customer *customer, bool at_server,
                         unsigned features) {
    if (features & FEATURE_TRACED)
        customer_trace(engine, kind, customer->lane->station, customer,
                       at_server && !(features & FEATURE_SHARED) ? customer->server + 1 : 0);
}

/* The clock by which a customer uses its server. */
ALWAYS_INLINE Ticks server_time(Engine *engine, Station *station, unsigned features) {
    return features & FEATURE_SHARED ? sharing_clock(engine, station) : engine->now;
}

ALWAYS_INLINE void join_line(Engine *engine, Station *station, Customer *customer,
                             unsigned features) {
    if (!(features & FEATURE_ORDERED)) {
        link_append(&station->line.list, &customer->link);
        return;
    }
    station->discipline->add(engine, customer->lane->line, customer);
    customer->lane->line->count++;
}

ALWAYS_INLINE Customer *take_next(Engine *engine, Station *station, unsigned features) {
    if (features & FEATURE_NUMBERED && !link_is_empty(&station->resumed))
        return link_pop(&station->resumed);
    if (!(features & FEATURE_ORDERED)) return link_pop(&station->line.list);
    Line *line = station->lines;
    while (!line->count) line++;
    line->count--;
    return station->discipline->take(engine, line);
}

ALWAYS_INLINE void draw_work(Engine *engine, Station *station, Customer *customer,
                             unsigned features) {
    customer->work =
        supply_ticks(engine, features ? customer->lane->service : &station->lane.own_service,
                     &station->owner, customer);
    if (features) customer->remaining = customer->work;
}

/* What happens only the first time that a customer gets a server. */
ALWAYS_INLINE void begin(Engine *engine, Station *station, Customer *customer, unsigned features) {
    if (features) customer->begun = true;
    if (features & FEATURE_PATIENCE && customer->slot) {
        events_cancel(&engine->events, &customer->slot);
        station->impatient--;
    }
    if (features & FEATURE_TARGET && customer->tally)
        customer->tally->sum[SUM_IN_TARGET] +=
            engine->now - customer->arrived <= station->wait_target;
    if (!(features & FEATURE_SIZED) && !(features & FEATURE_HELD && customer->role == ROLE_HOLDER))
        draw_work(engine, station, customer, features);
}

ALWAYS_INLINE void start(Engine *engine, Station *station, Customer *customer, unsigned features) {
    if (features) {
        station->free--;
        station->serving++;
    }
    if (features) gauge_raise(&customer->lane->busy, engine->now);
    if (features & FEATURE_NUMBERED) servers_assign(engine, station, customer);
    if (!features || !customer->begun) begin(engine, station, customer, features);
    if (features) customer->since = engine->now;
    trace(engine, TRACE_START, customer, true, features);
    if (features & FEATURE_HELD && customer->role == ROLE_HOLDER) {
        process_grant_server(engine, customer);
        return;
    }
    Ticks length = features ? customer->remaining : customer->work;
    if (features & FEATURE_SLICED)
        length = (length < station->quantum ? length : station->quantum) + station->switch_time;
    if (features & FEATURE_PREEMPTS) discipline_note_start(engine, station, customer);
    EventSlot slot = events_add(&engine->events, engine->now + length, EVENT_END, customer);
    if (features) customer->slot = slot;
}

ALWAYS_INLINE void free_server(Engine *engine, Station *station, Customer *customer,
                               unsigned features) {
    if (!features) return;
    station->free++;
    station->serving--;
    if (features & FEATURE_NUMBERED && !(features & FEATURE_SHARED))
        servers_release(engine, station, customer);
}

ALWAYS_INLINE void dispatch(Engine *engine, Station *station, unsigned features) {
    if (!features) {
        /* A server that goes straight on leaves the gauge as it is. */
        if (station->present >= station->allowed)
            start(engine, station, take_next(engine, station, 0), 0);
        else
            gauge_lower(&station->lane.busy, engine->now);
    } else if (features & FEATURE_SHARED) {
        sharing_reschedule(engine, station);
    } else {
        while (station->present > station->serving && station->free > 0)
            start(engine, station, take_next(engine, station, features), features);
        if (features & FEATURE_PREEMPTS && station->present > station->serving)
            station_preempt(engine, station);
    }
    announce(engine, station, features);
}

ALWAYS_INLINE void wait_in_line(Engine *engine, Station *station, Customer *customer,
                                unsigned features) {
    if (features & FEATURE_PREEMPTS && station_preempt_for(engine, station, customer)) return;
    join_line(engine, station, customer, features);
    if (features & FEATURE_PATIENCE && customer->lane->patience) {
        Ticks patience = supply_ticks(engine, customer->lane->patience, &station->owner, customer);
        customer->slot =
            events_add(&engine->events, engine->now + patience, EVENT_PATIENCE, customer);
        station->impatient++;
    }
}

ALWAYS_INLINE Lane *count_arrival(Engine *engine, Station *station, Customer *customer,
                                  unsigned features) {
    Lane *lane = &station->lane;
    if (features & FEATURE_CLASSES) {
        lane = station->lanes;
        if (customer->customers < station->classes_in_order)
            lane += customer->customers;
        else
            lane += centre_visit(station->centre, customer_class(customer)) -
                    station->centre->visits.items;
        if (lane->tally) meter_count_arrival(&station->arrivals, engine->now);
    }
    if (LIKELY(lane->tally))
        meter_count_arrival(&lane->arrivals, engine->now);
    else
        engine->moves++;
    customer->lane = lane;
    customer->tally = lane->tally;
    customer->arrived = engine->now;
    return lane;
}

ALWAYS_INLINE bool arrive(Engine *engine, Station *station, Customer *customer, unsigned features,
                          Shape shape) {
    Lane *lane = count_arrival(engine, station, customer, features);
    if (station_is_full(station)) {
        if (customer->tally) customer->tally->sum[SUM_LOST]++;
        trace(engine, TRACE_ARRIVAL, customer, false, features);
        trace(engine, TRACE_LOSS, customer, false, features);
        return false;
    }
    station->present++;
    gauge_raise(&lane->present, engine->now);
    if (shape == SHAPE_ANY) {
        customer->slot = 0;
        customer->begun = customer->holding = false;
    }
    trace(engine, TRACE_ARRIVAL, customer, false, features);
    if (features & FEATURE_SIZED) draw_work(engine, station, customer, features);

    if (!features && station->present <= station->allowed) gauge_raise(&lane->busy, engine->now);
    if (features & FEATURE_SHARED)
        station_start_sharing(engine, station, customer);
    else if (features ? station->free > 0 : station->present <= station->allowed)
        start(engine, station, customer, features);
    else
        wait_in_line(engine, station, customer, features);
    announce(engine, station, features);
    return true;
}

ALWAYS_INLINE void give_up_place(Engine *engine, Station *station, Customer *customer,
                                 unsigned features) {
    station->present--;
    gauge_lower(&lane_of(station, customer, features)->present, engine->now);
}

/* For the departures that no batch will count. */
static inline void count_departure(Engine *engine, const Customer *customer) {
    engine->moves++;
    engine->followed -= customer->tally != NULL;
}

ALWAYS_INLINE void record_service(Engine *engine, Station *station, Customer *customer, Ticks ended,
                                  unsigned features, Shape shape) {
    Ticks wait = ended - customer->arrived - customer->work;
    /* Sharing rounds each stretch of progress to a tick. */
    if (features & FEATURE_SHARED && wait < 0) wait = 0;
    if (shape == SHAPE_ANY) customer->waited += wait;
    Lane *lane = lane_of(station, customer, features);
    if (UNLIKELY(!lane->tally)) count_departure(engine, customer);
    book_record(engine, &lane->book, customer->tally, wait, ended - customer->arrived - wait,
                features ? engine->now - ended : 0);
}

ALWAYS_INLINE void leave(Engine *engine, Station *station, Customer *customer, Ticks ended,
                         TraceKind kind, unsigned features, Shape shape) {
    free_server(engine, station, customer, features);
    give_up_place(engine, station, customer, features);
    trace(engine, kind, customer, true, features);
    dispatch(engine, station, features);
    record_service(engine, station, customer, ended, features, shape);
}

ALWAYS_INLINE void stop_working(Engine *engine, Station *station, Customer *customer,
                                unsigned features) {
    lane_of(station, customer, features)->completions++;
    if (features) gauge_lower(&customer->lane->busy, server_time(engine, station, features));
    if (features & FEATURE_PREEMPTS) discipline_note_stop(customer);
}

ALWAYS_INLINE void finish(Engine *engine, Station *station, Customer *customer, unsigned features,
                          Shape shape) {
    stop_working(engine, station, customer, features);
    if (features & FEATURE_HOLDS) {
        customer->holding = true;
        customer->since = engine->now;
        station->leaving++;
        gauge_raise(&customer->lane->blocked, server_time(engine, station, features));
        if (features & FEATURE_SHARED) sharing_reschedule(engine, station);
        announce(engine, station, features);
    } else {
        leave(engine, station, customer, engine->now, TRACE_END, features, shape);
        if (features & FEATURE_BLOCKS) routing_admit_entrants(engine, station);
    }
}

/* False when the station is full and the customer was lost there. */
ALWAYS_INLINE bool station_arrive(Engine *engine, Station *station, Customer *customer,
                                  Shape shape) {
    if (shape == SHAPE_ANY && station->features)
        return station->steps->arrive(engine, station, customer);
    return arrive(engine, station, customer, 0, shape);
}

/* At EVENT_END. False when only a slice has ended. */
ALWAYS_INLINE bool station_end_service(Engine *engine, Station *station, Customer *customer,
                                       Shape shape) {
    if (shape == SHAPE_ANY && station->features)
        return station->steps->end_service(engine, station, customer);
    finish(engine, station, customer, 0, shape);
    return true;
}

#endif
