/* Each step takes the station's features as an argument and is always inlined. Called with a
 * constant 0, it compiles to the plain FIFO queue; called with the real ones, to the general case.
 */
#include "engine/station.h"

#include "engine/customer.h"
#include "engine/discipline.h"
#include "engine/meter.h"
#include "engine/process/await.h"
#include "engine/process/resources.h"
#include "engine/routing.h"
#include "engine/selector.h"
#include "engine/servers.h"
#include "engine/sharing.h"
#include "engine/supply.h"

void station_announce(Engine *engine, Station *station) {
    if (station->features & FEATURE_STATES) meter_change_state(engine, station);
    if (station->features & FEATURE_SHIFTS) servers_update_duty(engine, station);
    if (station->features & FEATURE_COMPARED) selector_update(station);
    if (station->features & FEATURE_AWAITED) await_stir(engine, station);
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
    customer->work = supply_station_ticks(engine, customer->lane->service, station, customer);
    if (features) customer->remaining = customer->work;
}

/* What happens only the first time that a customer gets a server. */
ALWAYS_INLINE void begin(Engine *engine, Station *station, Customer *customer, unsigned features) {
    customer->begun = true;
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
    station->free--;
    station->serving++;
    gauge_move(&customer->lane->busy, engine->now, 1);
    if (features & FEATURE_NUMBERED) servers_assign(engine, station, customer);
    if (!features || !customer->begun) begin(engine, station, customer, features);
    if (features) customer->since = engine->now;
    trace(engine, TRACE_START, customer, true, features);
    if (features & FEATURE_HELD && customer->role == ROLE_HOLDER) {
        resources_grant(engine, customer);
        return;
    }
    Ticks length = features ? customer->remaining : customer->work;
    if (features & FEATURE_SLICED)
        length = (length < station->quantum ? length : station->quantum) + station->switch_time;
    if (features & FEATURE_PREEMPTS) discipline_note_start(engine, customer);
    customer->slot = events_add(&engine->events, engine->now + length, EVENT_END, customer);
}

ALWAYS_INLINE void free_server(Engine *engine, Station *station, Customer *customer,
                               unsigned features) {
    station->free++;
    station->serving--;
    if (features & FEATURE_NUMBERED && !(features & FEATURE_SHARED))
        servers_release(engine, station, customer);
}

/* Takes an unfinished customer off its server. A slice spends its switching time first. */
ALWAYS_INLINE void suspend(Engine *engine, Station *station, Customer *customer,
                           unsigned features) {
    Ticks progress = engine->now - customer->since - station->switch_time;
    if (progress > 0) customer->remaining -= progress;
    events_cancel(&engine->events, &customer->slot);
    gauge_move(&customer->lane->busy, engine->now, -1);
    if (features & FEATURE_PREEMPTS) discipline_note_stop(customer);
    free_server(engine, station, customer, features);
    trace(engine, TRACE_PREEMPTION, customer, true, features);
}

static void count_preemption(const Customer *customer) {
    if (customer->lane->tally) customer->lane->tally->sum[SUM_PREEMPTIONS]++;
}

/* During overtime nobody starts, so nobody is displaced either. */
static void preempt(Engine *engine, Station *station) {
    unsigned features = station->features;
    for (Line *line = station->lines; line < station->lines + station->line_count; line++) {
        for (Customer *victim;
             station->free == 0 && (victim = discipline_victim(engine, station, line));) {
            suspend(engine, station, victim, features);
            count_preemption(victim);
            Customer *winner = station->discipline->take(engine, line);
            station->discipline->add(engine, line, victim);
            start(engine, station, winner, features);
        }
    }
}

ALWAYS_INLINE void dispatch(Engine *engine, Station *station, unsigned features) {
    if (!features) {
        if (!link_is_empty(&station->line.list))
            start(engine, station, take_next(engine, station, 0), 0);
    } else if (features & FEATURE_SHARED) {
        sharing_reschedule(engine, station);
    } else {
        while (station_waiting(station) > 0 && station->free > 0)
            start(engine, station, take_next(engine, station, features), features);
        if (features & FEATURE_PREEMPTS && station_waiting(station) > 0) preempt(engine, station);
    }
    announce(engine, station, features);
}

void station_dispatch(Engine *engine, Station *station) {
    dispatch(engine, station, station->features);
}

void station_interrupt(Engine *engine, Customer *customer) {
    Station *station = customer->lane->station;
    suspend(engine, station, customer, station->features);
    if (station->features & FEATURE_PREEMPTS)
        join_line(engine, station, customer, station->features);
    else
        link_prepend(&station->resumed, &customer->link);
}

static void start_sharing(Engine *engine, Station *station, Customer *customer) {
    station->free--;
    station->serving++;
    gauge_move(&customer->lane->busy, sharing_clock(engine, station), 1);
    sharing_add(engine, station, customer);
    sharing_reschedule(engine, station);
    trace(engine, TRACE_START, customer, true, station->features);
}

ALWAYS_INLINE void wait_in_line(Engine *engine, Station *station, Customer *customer,
                                unsigned features) {
    join_line(engine, station, customer, features);
    if (features & FEATURE_PREEMPTS) preempt(engine, station);
    if (features & FEATURE_PATIENCE && customer->lane->patience && !customer->begun) {
        Ticks patience = supply_station_ticks(engine, customer->lane->patience, station, customer);
        customer->slot =
            events_add(&engine->events, engine->now + patience, EVENT_PATIENCE, customer);
        station->impatient++;
    }
}

ALWAYS_INLINE Lane *count_arrival(Engine *engine, Station *station, Customer *customer) {
    Lane *lane = station->lanes;
    if (station->lane_count > 1) {
        lane +=
            centre_visit(station->centre, customer_class(customer)) - station->centre->visits.items;
        if (lane->tally) meter_count_arrival(&station->arrivals, engine->now);
    }
    if (LIKELY(lane->tally)) meter_count_arrival(&lane->arrivals, engine->now);
    engine->moves++;
    customer->lane = lane;
    customer->tally = lane->tally;
    customer->arrived = engine->now;
    return lane;
}

ALWAYS_INLINE bool arrive(Engine *engine, Station *station, Customer *customer, unsigned features) {
    Lane *lane = count_arrival(engine, station, customer);
    if (station_is_full(station)) {
        if (customer->tally) customer->tally->sum[SUM_LOST]++;
        trace(engine, TRACE_ARRIVAL, customer, false, features);
        trace(engine, TRACE_LOSS, customer, false, features);
        return false;
    }
    engine->followed += customer->tally != NULL;
    station->present++;
    gauge_move(&lane->present, engine->now, 1);
    customer->slot = 0;
    customer->begun = customer->holding = false;
    trace(engine, TRACE_ARRIVAL, customer, false, features);
    if (features & FEATURE_SIZED) draw_work(engine, station, customer, features);

    if (features & FEATURE_SHARED)
        start_sharing(engine, station, customer);
    else if (station->free > 0)
        start(engine, station, customer, features);
    else
        wait_in_line(engine, station, customer, features);
    announce(engine, station, features);
    return true;
}

static __attribute__((noinline)) bool arrive_in_general(Engine *engine, Station *station,
                                                        Customer *customer) {
    return arrive(engine, station, customer, station->features);
}

bool station_arrive(Engine *engine, Station *station, Customer *customer) {
    return station->features ? arrive_in_general(engine, station, customer)
                             : arrive(engine, station, customer, 0);
}

ALWAYS_INLINE void give_up_place(Engine *engine, Station *station, Customer *customer) {
    station->present--;
    gauge_move(&customer->lane->present, engine->now, -1);
    engine->moves++;
    engine->followed -= customer->tally != NULL;
}

ALWAYS_INLINE void record_service(Engine *engine, Customer *customer, Ticks ended,
                                  unsigned features) {
    Ticks wait = ended - customer->arrived - customer->work;
    /* Sharing rounds each stretch of progress to a tick. */
    if (features & FEATURE_SHARED && wait < 0) wait = 0;
    customer->waited += wait;
    Tally *tally = customer->tally;
    if (UNLIKELY(!tally)) return;
    double waited = (double)wait * engine->unit,
           response = (double)(engine->now - customer->arrived) * engine->unit;
    tally->sum[SUM_SERVED] += 1;
    tally->sum[SUM_WAITED] += (double)(int64_t)((uint64_t)-wait >> 63);
    tally->sum[SUM_WORK] += (double)customer->work * engine->unit;
    tally->sum[SUM_WAIT] += waited;
    tally->sum[SUM_RESPONSE] += response;
    histogram_add(&customer->lane->spread->wait, waited);
    histogram_add(&customer->lane->spread->response, response);
}

ALWAYS_INLINE void leave(Engine *engine, Station *station, Customer *customer, Ticks ended,
                         TraceKind kind, unsigned features) {
    free_server(engine, station, customer, features);
    give_up_place(engine, station, customer);
    trace(engine, kind, customer, true, features);
    dispatch(engine, station, features);
    record_service(engine, customer, ended, features);
}

ALWAYS_INLINE void stop_working(Engine *engine, Station *station, Customer *customer,
                                unsigned features) {
    customer->lane->completions++;
    gauge_move(&customer->lane->busy, server_time(engine, station, features), -1);
    if (features & FEATURE_PREEMPTS) discipline_note_stop(customer);
}

ALWAYS_INLINE void finish(Engine *engine, Station *station, Customer *customer, unsigned features) {
    stop_working(engine, station, customer, features);
    if (features & FEATURE_HOLDS) {
        customer->holding = true;
        customer->since = engine->now;
        station->leaving++;
        gauge_move(&customer->lane->blocked, server_time(engine, station, features), 1);
        if (features & FEATURE_SHARED) sharing_reschedule(engine, station);
        announce(engine, station, features);
    } else {
        leave(engine, station, customer, engine->now, TRACE_END, features);
        if (features & FEATURE_BLOCKS) routing_admit_entrants(engine, station);
    }
    routing_depart(engine, station, customer, ALGSIM_OUTLET_SERVED);
}

static __attribute__((noinline)) void end_service_in_general(Engine *engine, Station *station,
                                                             Customer *customer) {
    unsigned features = station->features;
    customer->slot = 0;
    if (!(features & FEATURE_SLICED) || customer->remaining <= station->quantum) {
        finish(engine, station, customer, features);
        return;
    }
    if (station_waiting(station) > 0) count_preemption(customer);
    suspend(engine, station, customer, features);
    join_line(engine, station, customer, features);
    dispatch(engine, station, features);
}

void station_end_service(Engine *engine, Customer *customer) {
    Station *station = customer->lane->station;
    if (station->features)
        end_service_in_general(engine, station, customer);
    else
        finish(engine, station, customer, 0);
}

void station_end_shared_service(Engine *engine, Station *station) {
    end_service_in_general(engine, station, sharing_take_finished(engine, station));
}

void station_let_go(Engine *engine, Customer *customer, bool was_blocked) {
    Lane *lane = customer->lane;
    Station *station = lane->station;
    unsigned features = station->features;
    bool stranded = features & FEATURE_NUMBERED && !(features & FEATURE_SHARED) &&
                    servers_is_broken(station, customer);
    gauge_move(stranded ? &lane->stranded : &lane->blocked, server_time(engine, station, features),
               -1);
    station->free -= stranded;
    station->leaving -= !was_blocked;
    customer->holding = false;
    leave(engine, station, customer, customer->since, was_blocked ? TRACE_UNBLOCK : TRACE_END,
          features);
}

void station_release(Engine *engine, Customer *holder) {
    Station *station = holder->lane->station;
    unsigned features = station->features;
    holder->work = engine->now - holder->since;
    stop_working(engine, station, holder, features);
    leave(engine, station, holder, engine->now, TRACE_END, features);
    if (features & FEATURE_BLOCKS) routing_admit_entrants(engine, station);
}

void station_end_patience(Engine *engine, Customer *customer) {
    Station *station = customer->lane->station;
    unsigned features = station->features;
    customer->slot = 0;
    station->impatient--;
    /* A server that was freed in this instant serves it in time. */
    if (station->leaving) routing_settle(engine, station);
    if (customer->begun) return;

    station->discipline->remove(customer->lane->line, customer);
    customer->lane->line->count -= (features & FEATURE_ORDERED) != 0;
    give_up_place(engine, station, customer);
    Ticks wait = engine->now - customer->arrived;
    customer->waited += wait;
    if (customer->tally) {
        customer->tally->sum[SUM_ABANDONED]++;
        customer->tally->sum[SUM_ABANDONED_WAIT] += (double)wait * engine->unit;
    }
    trace(engine, TRACE_ABANDON, customer, false, features);
    announce(engine, station, features);
    if (features & FEATURE_BLOCKS) routing_admit_entrants(engine, station);
    routing_depart(engine, station, customer, ALGSIM_OUTLET_ABANDONED);
}
