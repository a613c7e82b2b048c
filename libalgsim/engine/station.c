#include "engine/station.h"

#include "engine/process/await.h"
#include "engine/selector.h"
#include "engine/station_steps.h"

void station_add_feature(Station *station, unsigned feature) {
    if (!station->features) {
        station->serving = station_serving(station);
        station->free = station->allowed - station->serving;
    }
    station->features |= feature;
    station_choose_steps(station);
}

void station_announce(Engine *engine, Station *station) {
    if (station->features & FEATURE_STATES) meter_change_state(engine, station);
    if (station->features & FEATURE_SHIFTS) servers_update_duty(engine, station);
    if (station->features & FEATURE_COMPARED) selector_update(station);
    if (station->features & FEATURE_AWAITED) await_stir(engine, station);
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
static inline Customer *victim_for(const Engine *engine, const Station *station, const Line *line,
                                   int64_t rank) {
    return station->free == 0 ? discipline_victim(engine, station, line, rank) : NULL;
}

static void displace(Engine *engine, Station *station, Customer *victim, Customer *winner) {
    unsigned features = station->features;
    suspend(engine, station, victim, features);
    count_preemption(victim);
    join_line(engine, station, victim, features);
    start(engine, station, winner, features);
}

bool station_preempt_for(Engine *engine, Station *station, Customer *newcomer) {
    const Line *line = newcomer->lane->line;
    int64_t rank = station->discipline->rank(newcomer);
    Customer *victim = victim_for(engine, station, line, rank);
    /* An equal may be waiting for a server that frees in this instant. */
    if (!victim || (line->count && ranking_lowest(&line->ranked) <= rank)) return false;
    displace(engine, station, victim, newcomer);
    return true;
}

void station_preempt(Engine *engine, Station *station) {
    for (Line *line = station->lines; line < station->lines + station->line_count; line++) {
        for (Customer *victim;
             line->count &&
             (victim = victim_for(engine, station, line, ranking_lowest(&line->ranked)));) {
            line->count--;
            displace(engine, station, victim, station->discipline->take(engine, line));
        }
    }
}

void station_dispatch(Engine *engine, Station *station) {
    dispatch(engine, station, station->features);
}

void station_interrupt(Engine *engine, Customer *customer) {
    Station *station = customer->lane->station;
    suspend(engine, station, customer, station->features);
    count_preemption(customer);
    if (station->features & FEATURE_PREEMPTS)
        join_line(engine, station, customer, station->features);
    else
        link_prepend(&station->resumed, &customer->link);
}

void station_start_sharing(Engine *engine, Station *station, Customer *customer) {
    station->free--;
    station->serving++;
    gauge_move(&customer->lane->busy, sharing_clock(engine, station), 1);
    sharing_add(engine, station, customer);
    sharing_reschedule(engine, station);
    trace(engine, TRACE_START, customer, true, station->features);
}

ALWAYS_INLINE bool end_service(Engine *engine, Station *station, Customer *customer,
                               unsigned features) {
    customer->slot = 0;
    if (!(features & FEATURE_SLICED) || customer->remaining <= station->quantum) {
        finish(engine, station, customer, features, SHAPE_ANY);
        return true;
    }
    if (station->present > station->serving) count_preemption(customer);
    suspend(engine, station, customer, features);
    join_line(engine, station, customer, features);
    dispatch(engine, station, features);
    return false;
}

/* The usual kinds of station have their own copies of the steps, without the tests for what they
 * cannot have. */
#define STATION_KINDS(X) /* name, the features that it has, those that it may have */              \
    X(in_line, 0, FEATURE_ORDERED | FEATURE_SIZED | FEATURE_CLASSES)                               \
    X(impatient, 0, FEATURE_ORDERED | FEATURE_CLASSES | FEATURE_PATIENCE | FEATURE_TARGET)         \
    X(preemptive, FEATURE_ORDERED | FEATURE_PREEMPTS, FEATURE_SIZED | FEATURE_CLASSES)             \
    X(shared, FEATURE_SHARED | FEATURE_SIZED, FEATURE_CLASSES)                                     \
    X(other, 0, ~0U)

#define KNOWN(has, may_have) (FEATURE_SOME | (has) | (station->features & (may_have)))
#define DEFINE_STEPS(name, has, may_have)                                                          \
    static bool arrive_##name(Engine *engine, Station *station, Customer *customer) {              \
        return arrive(engine, station, customer, KNOWN(has, may_have), SHAPE_ANY);                 \
    }                                                                                              \
    static bool end_##name(Engine *engine, Station *station, Customer *customer) {                 \
        return end_service(engine, station, customer, KNOWN(has, may_have));                       \
    }
STATION_KINDS(DEFINE_STEPS)

void station_choose_steps(Station *station) {
#define AS_KIND(name, has, may_have) {has, may_have, {arrive_##name, end_##name}},
    static const struct Kind {
        unsigned has, may_have;
        Steps steps;
    } kinds[] = {STATION_KINDS(AS_KIND)};
    const struct Kind *kind = kinds;
    while ((station->features & ~kind->may_have) != kind->has) kind++;
    station->steps = &kind->steps;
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
          features, SHAPE_ANY);
}

bool station_end_patience(Engine *engine, Customer *customer) {
    Station *station = customer->lane->station;
    unsigned features = station->features;
    customer->slot = 0;
    station->impatient--;
    /* A server that was freed in this instant serves it in time. */
    if (station->leaving) routing_settle(engine, station);
    if (customer->begun) return false;

    station->discipline->remove(customer->lane->line, customer);
    customer->lane->line->count -= (features & FEATURE_ORDERED) != 0;
    give_up_place(engine, station, customer, features);
    count_departure(engine, customer);
    Ticks wait = engine->now - customer->arrived;
    customer->waited += wait;
    if (customer->tally) {
        customer->tally->sum[SUM_ABANDONED]++;
        customer->tally->sum[SUM_ABANDONED_WAIT] += (double)wait * engine->unit;
    }
    trace(engine, TRACE_ABANDON, customer, false, features);
    announce(engine, station, features);
    if (features & FEATURE_BLOCKS) routing_admit_entrants(engine, station);
    return true;
}

bool station_admit(Engine *engine, Station *station, Customer *customer) {
    return station_arrive(engine, station, customer, SHAPE_ANY);
}
