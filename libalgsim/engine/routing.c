#include "engine/routing.h"

#include "engine/impasse.h"
#include "engine/process/resources.h"
#include "engine/routing_steps.h"

/* Overflows in a row, in one instant, that can only be a loop. */
enum { MOST_OVERFLOWS = 10 * ALGSIM_MAX_CENTRES };

Way *routing_way_of(Engine *engine, const Arrows *arrows, Way *spare) {
    const Target *target = arrows_sole_target(arrows);
    if (arrows->count && !target) return way_fix(spare, TO_BE_ASKED);
    return selector_way_to(engine->choosers, target, spare);
}

/* Where the arrows lead this customer. */
static Destination choose(Engine *engine, Customer *customer, const Arrows *arrows,
                          const Owner *origin) {
    for (size_t i = 0; i < arrows->count; i++) {
        const Arrow *arrow = &arrows->items[i];
        if (arrow->classes.count) {
            i = arrows_seek(arrows, i, customer->customers);
            if (i == arrows->count) break;
            arrow = &arrows->items[i];
        }
        if (!arrow->condition || program_evaluate(engine, arrow->condition, origin, customer) != 0)
            return selector_follow(engine->model, engine->choosers, arrow->target->destination);
    }
    return TO_NOWHERE;
}

Destination routing_decide(Engine *engine, Customer *customer, Destination so_far,
                           const Arrows *arrows, const Owner *origin) {
    return so_far == TO_BE_ASKED ? choose(engine, customer, arrows, origin)
                                 : selector_follow(engine->model, engine->choosers, so_far);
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
        station_admit(engine, station, copy);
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

static Destination overflow_of(Engine *engine, Station *station, Customer *customer) {
    return choose(engine, customer, &station->centre->arrows[ALGSIM_OUTLET_LOST], &station->owner);
}

void routing_go(Engine *engine, Customer *customer, Destination destination, AlgSimOutlet fate) {
    for (int overflows = 0; destination >= 0; overflows++) {
        Station *station = &engine->stations[destination];
        if (station->leaving) make_way(engine, station, false);
        if (station_admit(engine, station, customer)) return;
        const Arrows *overflow = &station->centre->arrows[ALGSIM_OUTLET_LOST];
        if (overflows >= MOST_OVERFLOWS && overflow->count)
            impasse_fail_frozen(engine, overflow->items->line, station->centre->name);
        fate = ALGSIM_OUTLET_LOST;
        destination = overflow_of(engine, station, customer);
    }
    if (destination > TO_FIRST_WAYPOINT) {
        if (destination != TO_NOWHERE)
            fate = destination == TO_EXIT ? ALGSIM_OUTLET_SERVED : ALGSIM_OUTLET_LOST;
        leave_network(engine, customer, fate, SHAPE_ANY);
        return;
    }
    const Target *target = model_waypoint(engine->model, destination);
    if (target->kind == TARGET_STAGE)
        process_run_stage(engine, target, customer);
    else
        fork_copies(engine, customer, target);
}

void routing_overflow(Engine *engine, Station *station, Customer *customer) {
    routing_go(engine, customer, overflow_of(engine, station, customer), ALGSIM_OUTLET_LOST);
}

void routing_send(Engine *engine, Customer *customer, const Arrows *arrows, const Owner *origin) {
    routing_go(engine, customer, choose(engine, customer, arrows, origin), ALGSIM_OUTLET_SERVED);
}

void routing_admit_entrants(Engine *engine, Station *station) {
    /* Each one admitted opens a place where it was, and so on upstream. */
    while (!link_is_empty(&station->entrants) && !station_is_full(station)) {
        Customer *customer = link_pop(&station->entrants);
        Station *origin = customer->lane->station;
        origin->blocked--;
        engine->blocked--;
        station_let_go(engine, customer, true);
        station_admit(engine, station, customer);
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

/* Whether leaving `origin` would open a place at `destination`, through customers who all finished
 * in this instant. They freed their servers together, so they change places instead of deadlocking.
 */
static bool closes_circle(const Engine *engine, const Station *origin, const Station *destination) {
    if (!destination->blocked || !link_is_empty(&destination->entrants)) return false;
    for (int64_t steps = engine->blocked;
         steps > 0 && origin != destination && !link_is_empty(&origin->entrants); steps--) {
        const Customer *first = (const Customer *)origin->entrants.next;
        if (first->since != engine->now) return false;
        origin = first->lane->station;
    }
    return origin == destination;
}

/* The customer enters its next place before anybody is admitted to this one, so a route back to the
 * same station keeps its place. */
static void move_from_server(Engine *engine, Station *origin, Customer *customer,
                             Destination target) {
    Station *destination = target >= 0 ? &engine->stations[target] : NULL;
    if (destination && destination != origin && destination->features & FEATURE_BLOCKS) {
        if (destination->leaving) make_way(engine, destination, true);
        if (station_is_full(destination) && !closes_circle(engine, origin, destination)) {
            block(engine, origin, destination, customer);
            return;
        }
    }
    station_let_go(engine, customer, false);
    if (destination && (destination == origin || destination->features & FEATURE_BLOCKS) &&
        !station_is_full(destination)) {
        station_admit(engine, destination, customer);
        routing_admit_entrants(engine, origin);
    } else {
        routing_admit_entrants(engine, origin);
        routing_go(engine, customer, target, ALGSIM_OUTLET_SERVED);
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

static void move(Engine *engine, Station *station, Customer *customer) {
    const Centre *centre = station->centre;
    AlgSimOutlet outlet = customer->outlet;
    const Arrows *arrows = &centre->arrows[outlet];
    if (UNLIKELY(centre->on_leaving) && outlet == ALGSIM_OUTLET_SERVED)
        program_execute(engine, centre->on_leaving, &station->owner, customer);
    if (UNLIKELY(customer->role != ROLE_CUSTOMER)) {
        if (customer->role != ROLE_COPY || --customer->parent->copies > 0) {
            end_errand(engine, station, customer);
            return;
        }
        arrows = &customer->parent->fork->onward;
        succeed_parent(engine, customer);
    }
    Destination target = choose(engine, customer, arrows, &station->owner);
    if (UNLIKELY(customer->holding))
        move_from_server(engine, station, customer, target);
    else
        routing_go(engine, customer, target, outlet);
}

static void ensure_move_event(Engine *engine) {
    if (engine->move_is_pending || !engine->movers.count) return;
    engine->move_is_pending = true;
    events_add(&engine->events, engine->now, EVENT_MOVE, engine);
}

void routing_move_or_queue(Engine *engine, Station *station, Customer *customer,
                           AlgSimOutlet outlet) {
    customer->outlet = (uint8_t)outlet;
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
