#include "engine/routing.h"

#include "engine/customer.h"
#include "engine/impasse.h"
#include "engine/process/process.h"
#include "engine/process/resources.h"
#include "engine/selector.h"
#include "engine/source.h"
#include "engine/station.h"

/* Overflows in a row, in one instant, that can only be a loop. */
enum { MOST_OVERFLOWS = 10 * ALGSIM_MAX_CENTRES };

/* `fate` is the outlet that names how the trip ended. */
ALWAYS_INLINE void leave_network(Engine *engine, Customer *customer, AlgSimOutlet fate) {
    Flow *flow = &engine->flows[customer->customers];
    gauge_move(&flow->present, engine->now, -1);
    flow->completions += fate == ALGSIM_OUTLET_SERVED;
    Tally *trip = customer->trip;
    engine->followed -= trip != NULL;
    if (LIKELY(trip && fate == ALGSIM_OUTLET_SERVED)) {
        double response = (double)(engine->now - customer->entered) * engine->unit;
        trip->sum[SUM_SERVED] += 1;
        trip->sum[SUM_WAIT] += (double)customer->waited * engine->unit;
        trip->sum[SUM_RESPONSE] += response;
        histogram_add(&flow->spread->response, response);
    } else if (trip) {
        trip->sum[fate == ALGSIM_OUTLET_LOST ? SUM_LOST : SUM_ABANDONED]++;
    }
    customer_free(engine, customer);
    if (flow->population) source_pause(engine, flow->population);
}

/* Where the arrows lead this customer; NULL when none applies. */
ALWAYS_INLINE const Target *choose(Engine *engine, Customer *customer, const Arrows *arrows,
                                   const Owner *origin) {
    for (const Arrow *arrow = arrows->items, *end = arrow + arrows->count;
         arrows->count && arrow < end; arrow++) {
        if (arrow->classes.count && !arrow_serves(arrow, customer->customers)) continue;
        if (arrow->condition && program_evaluate(engine, arrow->condition, origin, customer) == 0)
            continue;
        const Target *target = arrow->target;
        while (target->kind == TARGET_SELECTOR && target->selector != ALGSIM_SELECTOR_ALL) {
            Chooser *chooser = &engine->choosers[target->index];
            target = target->options.items[chooser->pick(chooser)].target;
        }
        return target;
    }
    return NULL;
}

/* A finished customer still holds its place until it moves, but must not cost a newcomer that
 * place, nor let it pass those who were waiting. A blocked newcomer can afford to wait for the
 * move. */
static void make_way(Engine *engine, Station *station, bool can_block) {
    bool needs_place = station_is_full(station) && (engine->settling || !can_block);
    if (needs_place || station->features & FEATURE_ORDERED) routing_settle(engine, station);
}

static void fork_copies(Engine *engine, Customer *customer, const Target *fork) {
    customer->fork = fork;
    customer->copies = (uint32_t)fork->options.count;
    LIST_EACH (option, fork->options) {
        Station *station = &engine->stations[option->target->index];
        if (station->leaving) make_way(engine, station, false);
        Customer *copy = customer_new(engine, ROLE_COPY, customer->customers);
        copy->parent = customer;
        copy->priority = customer->priority;
        if (engine->run->trace) *customer_number(engine, copy) = *customer_number(engine, customer);
        station_arrive(engine, station, copy);
    }
}

/* The last copy goes on as the customer, since it is the one that holds a server. */
static void succeed_parent(Engine *engine, Customer *copy) {
    Customer *parent = copy->parent;
    copy->role = ROLE_CUSTOMER;
    copy->entered = parent->entered;
    copy->trip = parent->trip;
    copy->waited += parent->waited;
    copy->priority = parent->priority;
    memcpy(copy->attributes, parent->attributes, engine->customer_size - sizeof(Customer));
    customer_free(engine, parent);
}

ALWAYS_INLINE void go_to(Engine *engine, Customer *customer, const Target *target,
                         AlgSimOutlet fate) {
    for (int overflows = 0; target && target->kind == TARGET_CENTRE; overflows++) {
        Station *station = &engine->stations[target->index];
        if (UNLIKELY(station->features & FEATURE_HOLDS) && station->leaving)
            make_way(engine, station, false);
        if (LIKELY(station_arrive(engine, station, customer))) return;
        if (overflows == MOST_OVERFLOWS)
            impasse_fail_frozen(engine, target->line, station->centre->name);
        Owner origin = owner_of_station(station);
        fate = ALGSIM_OUTLET_LOST;
        target = choose(engine, customer, &station->centre->arrows[fate], &origin);
    }
    if (!target || target->kind == TARGET_EXIT || target->kind == TARGET_LOSS)
        leave_network(engine, customer,
                      !target                       ? fate
                      : target->kind == TARGET_EXIT ? ALGSIM_OUTLET_SERVED
                                                    : ALGSIM_OUTLET_LOST);
    else if (target->kind == TARGET_STAGE)
        process_run_stage(engine, target, customer);
    else
        fork_copies(engine, customer, target);
}

void routing_send(Engine *engine, Customer *customer, const Arrows *arrows, const Owner *origin) {
    go_to(engine, customer, choose(engine, customer, arrows, origin), ALGSIM_OUTLET_SERVED);
}

void routing_admit_entrants(Engine *engine, Station *station) {
    /* Each one admitted opens a place where it was, and so on upstream. */
    while (!link_is_empty(&station->entrants) && !station_is_full(station)) {
        Customer *customer = link_pop(&station->entrants);
        Station *origin = customer->lane->station;
        origin->blocked--;
        engine->blocked--;
        station_let_go(engine, customer, true);
        station_arrive(engine, station, customer);
        station = origin;
    }
}

static void block(Engine *engine, Station *origin, Station *destination, Customer *customer) {
    origin->leaving--;
    origin->blocked++;
    engine->blocked++;
    link_append(&destination->entrants, &customer->link);
    station_announce(engine, origin);
    if (!(origin->features & FEATURE_TRACED)) return;
    int64_t server = origin->sharing ? 0 : customer->server + 1;
    customer_trace(engine, TRACE_END, origin, customer, server);
    customer_trace(engine, TRACE_BLOCK, origin, customer, server);
}

/* The customer enters its next place before anybody is admitted to this one, so a route back to the
 * same station keeps its place. */
static void move_from_server(Engine *engine, Station *origin, Customer *customer,
                             const Target *target) {
    Station *destination =
        target && target->kind == TARGET_CENTRE ? &engine->stations[target->index] : NULL;
    if (destination && destination != origin && destination->features & FEATURE_BLOCKS) {
        if (destination->leaving) make_way(engine, destination, true);
        if (station_is_full(destination)) {
            block(engine, origin, destination, customer);
            return;
        }
    }
    station_let_go(engine, customer, false);
    if (destination == origin || (destination && destination->features & FEATURE_BLOCKS)) {
        station_arrive(engine, destination, customer);
        routing_admit_entrants(engine, origin);
    } else {
        routing_admit_entrants(engine, origin);
        go_to(engine, customer, target, ALGSIM_OUTLET_SERVED);
    }
}

/* For a process, or a copy that is not the last: its visit is all that ends. */
static void end_errand(Engine *engine, Station *origin, Customer *customer) {
    if (customer->holding) {
        station_let_go(engine, customer, false);
        routing_admit_entrants(engine, origin);
    }
    if (customer->role == ROLE_COPY)
        customer_free(engine, customer);
    else
        resources_end_visit(engine, customer);
}

ALWAYS_INLINE void move(Engine *engine, Station *station, Customer *customer) {
    const Centre *centre = station->centre;
    Owner origin = owner_of_station(station);
    AlgSimOutlet outlet = customer->outlet;
    const Arrows *arrows = &centre->arrows[outlet];
    if (UNLIKELY(centre->on_leaving) && outlet == ALGSIM_OUTLET_SERVED)
        program_execute(engine, centre->on_leaving, &origin, customer);
    if (UNLIKELY(customer->role != ROLE_CUSTOMER)) {
        if (customer->role != ROLE_COPY || --customer->parent->copies > 0) {
            end_errand(engine, station, customer);
            return;
        }
        arrows = &customer->parent->fork->onward;
        succeed_parent(engine, customer);
    }
    const Target *target = choose(engine, customer, arrows, &origin);
    if (UNLIKELY(customer->holding))
        move_from_server(engine, station, customer, target);
    else
        go_to(engine, customer, target, outlet);
}

static void ensure_move_event(Engine *engine) {
    if (engine->move_is_pending || !engine->movers.count) return;
    engine->move_is_pending = true;
    events_add(&engine->events, engine->now, EVENT_MOVE, engine);
}

static __attribute__((noinline)) void move_or_queue(Engine *engine, Station *station,
                                                    Customer *customer) {
    if (LIKELY(events_first(&engine->events).time != engine->now)) {
        move(engine, station, customer);
        return;
    }
    if (link_is_empty(&station->leavers))
        heap_push(&engine->movers, &engine->arena,
                  (HeapEntry){(int64_t)station_index(engine, station), 0, &station->among_movers});
    link_append(&station->leavers, &customer->link);
    ensure_move_event(engine);
}

void routing_depart(Engine *engine, Station *station, Customer *customer, AlgSimOutlet outlet) {
    customer->outlet = (uint8_t)outlet;
    if (station->is_last && outlet == ALGSIM_OUTLET_SERVED && customer->role == ROLE_CUSTOMER)
        leave_network(engine, customer, ALGSIM_OUTLET_SERVED);
    else
        move_or_queue(engine, station, customer);
}

static void move_first_leaver(Engine *engine, Station *station) {
    Customer *customer = link_pop(&station->leavers);
    if (link_is_empty(&station->leavers))
        heap_remove(&engine->movers, station->among_movers.position);
    move(engine, station, customer);
}

void routing_move_next(Engine *engine) {
    engine->move_is_pending = false;
    if (engine->movers.count)
        move_first_leaver(engine,
                          CONTAINER_OF(engine->movers.items[0].node, Station, among_movers));
    ensure_move_event(engine);
}

void routing_settle(Engine *engine, Station *station) {
    /* Settling recurses along a line of full stations; a line too long for the stack just waits its
     * turn. */
    if ((char *)__builtin_frame_address(0) < engine->sim->head.stack_limit + (1 << 20)) return;
    bool was_settling = engine->settling;
    engine->settling = true;
    while (!link_is_empty(&station->leavers)) move_first_leaver(engine, station);
    engine->settling = was_settling;
}
