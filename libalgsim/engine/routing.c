#include "engine/routing.h"

#include "algsim/runtime.h"
#include "engine/routing_steps.h"
#include "engine/selector.h"
#include "engine/stall.h"

#include <inttypes.h>

/* Overflows in a row, in one instant, that can only be a loop. */
enum { MOST_OVERFLOWS = 10 * ALGSIM_MAX_CENTRES };

NextHop *routing_next_hop_of(Engine *engine, const RouteEdges *edges, NextHop *spare) {
    const Target *target = edges_sole_target(edges);
    if (edges->count && (!target || target->step)) return next_hop_fix(spare, TO_BE_ASKED);
    if (target && target->is_computed) return next_hop_fix(spare, target->destination);
    return selector_next_hop(engine->selectors, target, spare);
}

static Destination compute(Engine *engine, Customer *customer, const Target *selector,
                           const Owner *origin) {
    int64_t option = algsim_whole_index(
        engine->sim, program_evaluate(engine, selector->choose, origin, customer), selector->line);
    if (option < 1 || (uint64_t)option > selector->options.count) {
        const Target *first = selector->options.items->target;
        if (first->kind == TARGET_CENTRE)
            model_member(engine->sim, engine->model,
                         engine->model->centres.items[first->index].declaration, option,
                         selector->line);
        FAIL(engine->sim, selector->line, "o seletor não tem a opção %" PRId64,
             "the selector has no option %" PRId64, option);
    }
    return selector->options.items[option - 1].target->destination;
}

/* A member of menor_fila or todos. */
static CentreState *member_for(Engine *engine, Customer *customer, const Target *member,
                               const Owner *origin) {
    return &engine->centres[member->choose ? (size_t)compute(engine, customer, member, origin)
                                           : member->index];
}

/* For a menor_fila whose members vary. Of n that tie, the last replaces the others one time in n.
 */
static Destination compare(Engine *engine, Customer *customer, const Target *selector,
                           const Owner *origin) {
    Stream *uniform = &engine->selectors[selector->index].uniform;
    int64_t least = INT64_MAX;
    size_t ties = 0, best = 0;
    LIST_EACH (option, selector->options) {
        const CentreState *member = member_for(engine, customer, option->target, origin);
        int64_t load = selector_load_of(member);
        if (load < least) least = load, ties = 0;
        if (load == least && (++ties == 1 || !uniform_index(stream_next(uniform).real, ties)))
            best = centre_index(engine, member);
    }
    return (Destination)best;
}

/* Goes on through any selectors that have yet to pick. */
static Destination follow(Engine *engine, Customer *customer, Destination destination,
                          const Owner *origin) {
    while (destination <= TO_FIRST_WAYPOINT) {
        const Target *target = model_waypoint(engine->model, destination);
        if (!selector_picks(target)) {
            engine->fork_origin = *origin;
            break;
        }
        if (!target->is_computed)
            destination = next_hop_next(&engine->selectors[target->index].next_hop);
        else
            destination = (target->choose ? compute : compare)(engine, customer, target, origin);
    }
    return destination;
}

/* The customer's latest step of a plan, which is NAN before the first. */
static double *step_of(const Engine *engine, Customer *customer) {
    return &customer->attributes[engine->model->step_slot];
}

static uint32_t step_at(const Engine *engine, Customer *customer, const RouteEdges *edges,
                        const Owner *origin) {
    const Model *model = engine->model;
    double latest = *step_of(engine, customer);
    if (!(latest > 0)) return 0;
    Destination place = origin->centre ? (Destination)centre_index(engine, origin->centre)
                                       : CONTAINER_OF(edges, Stage, edges)->destination;
    return model_step_at(model, (uint32_t)latest, place);
}

/* Where the edges lead this customer. */
static Destination choose(Engine *engine, Customer *customer, const RouteEdges *edges,
                          const Owner *origin) {
    for (size_t i = 0; i < edges->count; i++) {
        const RouteEdge *edge = &edges->items[i];
        if (edge->classes.count) {
            i = edges_seek(edges, i, customer->class_id);
            if (i == edges->count) break;
            edge = &edges->items[i];
        }
        if (edge->condition &&
            (edge->after_step ? edge->after_step != step_at(engine, customer, edges, origin)
                              : program_evaluate(engine, edge->condition, origin, customer) == 0))
            continue;
        if (UNLIKELY(edge->target->step)) *step_of(engine, customer) = edge->target->step;
        return follow(engine, customer, edge->target->destination, origin);
    }
    return TO_NOWHERE;
}

Destination routing_decide(Engine *engine, Customer *customer, Destination so_far,
                           const RouteEdges *edges, const Owner *origin) {
    return so_far == TO_BE_ASKED ? choose(engine, customer, edges, origin)
                                 : follow(engine, customer, so_far, origin);
}

/* A finished customer still holds its place until it moves, but must not cost a newcomer that
 * place, nor let it pass those who were waiting. A blocked newcomer can afford to wait for the
 * move. */
static void settle_leavers(Engine *engine, CentreState *centre, bool can_block) {
    bool needs_place = centre_is_full(centre) && (engine->settling || !can_block);
    if (needs_place || centre->features & FEATURE_ORDERED) routing_settle(engine, centre);
}

static void fork_copies(Engine *engine, Customer *customer, const Target *fork) {
    Owner origin = engine->fork_origin;
    customer->fork = fork;
    customer->copies = (uint32_t)fork->options.count;
    LIST_EACH (option, fork->options) {
        CentreState *centre = member_for(engine, customer, option->target, &origin);
        if (centre->leaving) settle_leavers(engine, centre, false);
        Customer *copy = customer_new(engine, ROLE_COPY, customer->class_id);
        copy->parent = customer;
        copy->priority = customer->priority;
        if (engine->run->trace) *customer_number(engine, copy) = *customer_number(engine, customer);
        centre_admit(engine, centre, copy);
    }
}

/* The last copy goes on as the customer, since it is the one that holds a server. */
static void succeed_parent(Engine *engine, Customer *copy) {
    Customer *parent = copy->parent;
    copy->role = ROLE_CUSTOMER;
    copy->entered = parent->entered;
    copy->trip_batch = parent->trip_batch;
    copy->class_id = parent->class_id;
    copy->trip_class = parent->trip_class;
    copy->is_on_trip = parent->is_on_trip;
    parent->is_on_trip = false;
    copy->waited += parent->waited;
    copy->priority = parent->priority;
    copy->pause = parent->pause;
    memcpy(copy->attributes, parent->attributes, engine->job_offset - sizeof(Customer));
    customer_free(engine, parent);
}

static Destination overflow_of(Engine *engine, CentreState *centre, Customer *customer) {
    return choose(engine, customer, &centre->spec->edges[ALGSIM_OUTLET_LOST], &centre->owner);
}

void routing_go(Engine *engine, Customer *customer, Destination destination, AlgSimOutlet fate) {
    for (int overflows = 0; destination >= 0; overflows++) {
        CentreState *centre = &engine->centres[destination];
        if (centre->leaving) settle_leavers(engine, centre, false);
        if (centre_admit(engine, centre, customer)) return;
        const RouteEdges *overflow = &centre->spec->edges[ALGSIM_OUTLET_LOST];
        if (overflows >= MOST_OVERFLOWS && overflow->count)
            stall_fail_frozen(engine, overflow->items->line, centre->spec->name);
        fate = ALGSIM_OUTLET_LOST;
        destination = overflow_of(engine, centre, customer);
    }
    if (destination > TO_FIRST_WAYPOINT) {
        if (destination != TO_NOWHERE)
            fate = destination == TO_EXIT ? ALGSIM_OUTLET_SERVED : ALGSIM_OUTLET_LOST;
        leave_network(engine, customer, fate, SHAPE_ANY);
        return;
    }
    const Target *target = model_waypoint(engine->model, destination);
    if (target->kind == TARGET_STAGE)
        engine->process_calls->run_stage(engine, target, customer, ALGSIM_OUTLET_SERVED);
    else
        fork_copies(engine, customer, target);
}

void routing_overflow(Engine *engine, CentreState *centre, Customer *customer) {
    routing_go(engine, customer, overflow_of(engine, centre, customer), ALGSIM_OUTLET_LOST);
}

bool routing_hold_outside(Engine *engine, CentreState *centre, Customer *customer) {
    if (centre->leaving) settle_leavers(engine, centre, false);
    if (!centre_is_full(centre)) return false;
    customer->visits = NULL;
    customer->since = engine->now;
    link_append(&centre->entrants, &customer->link);
    return true;
}

void routing_send(Engine *engine, Customer *customer, const RouteEdges *edges, AlgSimOutlet fate) {
    Destination next = choose(engine, customer, edges, &(Owner){.declaration = ALGSIM_NO_NAME});
    if (next >= 0 && engine->centres[next].features & FEATURE_BLOCKS &&
        routing_hold_outside(engine, &engine->centres[next], customer))
        return;
    if (next <= TO_FIRST_WAYPOINT && model_waypoint(engine->model, next)->kind == TARGET_STAGE)
        engine->process_calls->run_stage(engine, model_waypoint(engine->model, next), customer,
                                         fate);
    else
        routing_go(engine, customer, next == TO_EXIT ? TO_NOWHERE : next, fate);
}

void routing_admit_entrants(Engine *engine, CentreState *centre) {
    /* Each one admitted opens a place where it was, and so on upstream. */
    while (!link_is_empty(&centre->entrants) && !centre_is_full(centre)) {
        Customer *customer = link_pop(&centre->entrants);
        if (!customer->visits) {
            customer->waited += engine->now - customer->since;
            centre_admit(engine, centre, customer);
            continue;
        }
        CentreState *origin = customer->visits->centre;
        origin->blocked--;
        engine->blocked--;
        centre_let_go(engine, customer, true);
        centre_admit(engine, centre, customer);
        centre = origin;
    }
}

static void block(Engine *engine, CentreState *origin, CentreState *destination,
                  Customer *customer) {
    origin->leaving--;
    origin->blocked++;
    engine->blocked++;
    link_append(&destination->entrants, &customer->link);
    centre_announce(engine, origin);
    if (!(origin->features & FEATURE_TRACED)) return;
    int64_t server = origin->sharing ? 0 : customer->server + 1;
    customer_trace(engine, TRACE_END, origin, customer, server);
    customer_trace(engine, TRACE_BLOCK, origin, customer, server);
}

/* Whether leaving `origin` would open a place at `destination`, through customers who all finished
 * in this instant. They freed their servers together, so they change places instead of deadlocking.
 */
static bool closes_circle(const Engine *engine, const CentreState *origin,
                          const CentreState *destination) {
    if (!destination->blocked || !link_is_empty(&destination->entrants)) return false;
    for (int64_t steps = engine->blocked;
         steps > 0 && origin != destination && !link_is_empty(&origin->entrants); steps--) {
        const Customer *first = (const Customer *)origin->entrants.next;
        if (!first->visits || first->since != engine->now) return false;
        origin = first->visits->centre;
    }
    return origin == destination;
}

/* The customer enters its next place before anybody is admitted to this one, so a route back to the
 * same centre keeps its place. */
static void move_from_server(Engine *engine, CentreState *origin, Customer *customer,
                             Destination target) {
    CentreState *destination = target >= 0 ? &engine->centres[target] : NULL;
    if (destination && destination != origin && destination->features & FEATURE_BLOCKS) {
        if (destination->leaving) settle_leavers(engine, destination, true);
        if (centre_is_full(destination) && !closes_circle(engine, origin, destination)) {
            block(engine, origin, destination, customer);
            return;
        }
    }
    centre_let_go(engine, customer, false);
    if (destination && (destination == origin || destination->features & FEATURE_BLOCKS) &&
        !centre_is_full(destination)) {
        centre_admit(engine, destination, customer);
        routing_admit_entrants(engine, origin);
    } else {
        routing_admit_entrants(engine, origin);
        routing_go(engine, customer, target, ALGSIM_OUTLET_SERVED);
    }
}

/* For a process, or a copy that is not the last: its visit is all that ends. */
static void end_lone_visit(Engine *engine, CentreState *origin, Customer *customer) {
    if (customer->holding) {
        centre_let_go(engine, customer, false);
        routing_admit_entrants(engine, origin);
    }
    if (customer->role == ROLE_COPY)
        customer_free(engine, customer);
    else
        engine->process_calls->end_visit(engine, customer);
}

static void move(Engine *engine, CentreState *centre, Customer *customer) {
    const Centre *spec = centre->spec;
    AlgSimOutlet outlet = customer->outlet;
    const RouteEdges *edges = &spec->edges[outlet];
    if (UNLIKELY(spec->on_leaving) && outlet == ALGSIM_OUTLET_SERVED)
        program_execute(engine, spec->on_leaving, &centre->owner, customer);
    if (UNLIKELY(customer->role != ROLE_CUSTOMER)) {
        if (customer->role != ROLE_COPY || --customer->parent->copies > 0) {
            end_lone_visit(engine, centre, customer);
            return;
        }
        edges = &customer->parent->fork->onward;
        succeed_parent(engine, customer);
    }
    Destination target = choose(engine, customer, edges, &centre->owner);
    if (UNLIKELY(customer->holding))
        move_from_server(engine, centre, customer, target);
    else
        routing_go(engine, customer, target, outlet);
}

static void ensure_move_event(Engine *engine) {
    if (engine->move_is_pending || !engine->movers.count) return;
    engine->move_is_pending = true;
    events_add(&engine->events, engine->now, EVENT_MOVE, engine);
}

void routing_move_or_queue(Engine *engine, CentreState *centre, Customer *customer,
                           AlgSimOutlet outlet) {
    if (UNLIKELY(events_first(&engine->events).time == engine->now)) {
        routing_queue_move(engine, centre, customer, outlet);
        return;
    }
    customer->outlet = (uint8_t)outlet;
    move(engine, centre, customer);
}

void routing_queue_move(Engine *engine, CentreState *centre, Customer *customer,
                        AlgSimOutlet outlet) {
    customer->outlet = (uint8_t)outlet;
    if (link_is_empty(&centre->leavers))
        heap_push(&engine->movers, &engine->arena,
                  (HeapEntry){(int64_t)centre_index(engine, centre), 0, &centre->among_movers});
    link_append(&centre->leavers, &customer->link);
    ensure_move_event(engine);
}

static void move_first_leaver(Engine *engine, CentreState *centre) {
    Customer *customer = link_pop(&centre->leavers);
    if (link_is_empty(&centre->leavers))
        heap_remove(&engine->movers, centre->among_movers.position);
    move(engine, centre, customer);
}

void routing_move_next(Engine *engine) {
    while (engine->movers.count) {
        move_first_leaver(engine,
                          CONTAINER_OF(engine->movers.items[0].node, CentreState, among_movers));
        /* The next move needs an event of its own only if another goes first, or is watched. */
        if (!engine->movers.count || engine->run->between_events) break;
        EventKey next = events_first(&engine->events);
        if (next.time == engine->now && event_kind(next) < EVENT_MOVE) break;
    }
    engine->move_is_pending = false;
    ensure_move_event(engine);
}

void routing_settle(Engine *engine, CentreState *centre) {
    /* Settling recurses along a line of full centres; a line too long for the stack just waits its
     * turn. */
    if ((char *)__builtin_frame_address(0) < engine->sim->head.stack_limit + (1 << 20)) return;
    bool was_settling = engine->settling;
    engine->settling = true;
    while (!link_is_empty(&centre->leavers)) move_first_leaver(engine, centre);
    engine->settling = was_settling;
}
