/* A centre that the recurrence has no method for, in the pipeline. An event engine runs a model of
 * that centre alone: its arrivals are admitted from outside, and its three outlets lead to stages
 * that hand the customers back. */
#include "engine/centre.h"
#include "engine/customer.h"
#include "engine/servers.h"
#include "engine/setup.h"
#include "engine/statistics.h"
#include "recurrence/eligibility.h"
#include "recurrence/node.h"

#include <math.h>

typedef struct Submodel {
    Model model;
    Run run;
    Centre centre;
    Target outlets[ALGSIM_OUTLET_COUNT];
    const Target *waypoints[ALGSIM_OUTLET_COUNT];
    RouteEdge edges[ALGSIM_OUTLET_COUNT];
    Engine *engine;
    Node *node;
    double *priorities;          /* by class */
    int64_t events, most_events; /* there is no limit until the window closes */
} Submodel;

/* A customer's `pause` holds the order in which it arrived. */
static void hand_back(Engine *engine, const Target *outlet, Customer *customer,
                      AlgSimOutlet unused) {
    (void)unused;
    Node *node = CONTAINER_OF(engine->run, Submodel, run)->node;
    Transit transit = {engine->now, (uint64_t)customer->pause, customer->entered, customer->waited,
                       customer->class_id};
    node_send(node, queue_class(node->queue, customer->class_id, node->queue->features), transit,
              (Stay){engine->now, engine->now, (Fate)outlet->index}, node->order++);
    customer_free(engine, customer);
}

static void describe_alone(Submodel *sub, const Attempt *attempt, const Centre *centre) {
    Model *model = &sub->model;
    *model = *attempt->model;
    sub->run = *attempt->run;
    sub->run.model = model;
    sub->centre = *centre;
    for (size_t i = 0; i < ALGSIM_OUTLET_COUNT; i++) {
        sub->outlets[i] = (Target){
            .kind = TARGET_STAGE, .index = i, .destination = TO_FIRST_WAYPOINT - (Destination)i};
        sub->edges[i].target = sub->waypoints[i] = &sub->outlets[i];
        sub->centre.edges[i] = (RouteEdges){.items = &sub->edges[i], .count = 1};
    }
    model->centres.items = &sub->centre;
    model->centres.count = 1;
    model->waypoints.items = sub->waypoints;
    model->selectors.count = model->measures.count = 0;
}

bool by_events_open(Node *node) {
    static const ProcessCalls calls = {.run_stage = hand_back};
    Attempt *attempt = node->queue->attempt;
    const Centre *centre = node->queue->centre;
    if (attempt_close(attempt) == TICKS_FAR) return false;
    Submodel *sub = node->state = NEW(attempt->arena, Submodel);
    describe_alone(sub, attempt, centre);
    sub->node = node;
    sub->most_events = INT64_MAX;
    sub->priorities = arena_raw(attempt->arena, sub->model.classes.count, sizeof(double));
    if (attempt->engines_used == attempt->engines->count)
        LIST_PUSH(*attempt->engines, engine_new());
    Engine *engine = sub->engine = attempt->engines->items[attempt->engines_used++];
    engine_reset(attempt->sim, engine, &sub->run, attempt->accumulator.sample);
    setup_state(engine);
    engine->process_calls = &calls;
    engine->unchecked_until = -1;
    servers_start(engine, engine->centres);
    for (size_t i = 0; i < centre->visits.count; i++) {
        size_t class_id = centre->visits.items[i].class_id;
        Recorder *recorder = &engine->centres->classes[i].recorder;
        recorder->accumulator = &attempt->accumulator;
        attempt->accumulator.recorders[recorder->row] = recorder;
        sub->priorities[class_id] = eligibility_priority(attempt->model, class_id);
    }
    attempt->queues[centre - attempt->model->centres.items]->runs_by_events = true;
    return true;
}

/* The engine's window makes its own cuts by time, and takes those by count from the pipeline's. */
static void pass_cuts(Submodel *sub, const Window *ahead, Ticks time) {
    Engine *engine = sub->engine;
    const Window *window = &engine->accumulator.window;
    while (engine->phase != PHASE_FOLLOWING && ahead->ends[window->batch] < time) {
        Ticks cut = ahead->ends[window->batch];
        bool is_by_count = cut < window->edge;
        statistics_advance(engine, cut + !is_by_count);
        engine->now = cut;
        if (is_by_count) statistics_pass_entry_edge(engine);
    }
    statistics_advance(engine, time);
    if (engine->phase != PHASE_FOLLOWING)
        engine->unchecked_until = ticks_min(engine->unchecked_until, ahead->ends[window->batch]);
    else if (sub->most_events == INT64_MAX)
        sub->most_events = 10 * sub->events + FEWEST_STEPS_FOLLOWED;
}

ALWAYS_INLINE void move_clock(Submodel *sub, Ticks time) {
    if (UNLIKELY(time > sub->engine->unchecked_until))
        pass_cuts(sub, &sub->node->queue->attempt->accumulator.window, time);
    sub->engine->now = time;
}

/* False where the next event comes after `until`. */
ALWAYS_INLINE bool handle_next(Submodel *sub, Ticks until) {
    Ticks time = events_first(&sub->engine->events).time;
    if (time > until) return false;
    move_clock(sub, time);
    if (UNLIKELY(++sub->events > sub->most_events)) {
        sub->node->queue->attempt->needs_restart = true;
        return false;
    }
    engine_handle_first(sub->engine);
    return true;
}

static Node *take(Node *node, Customers *customers) {
    Submodel *sub = node->state;
    Engine *engine = sub->engine;
    Attempt *attempt = node->queue->attempt;
    events_wrap_serial(&engine->events);
    for (size_t i = 0; i < customers->count; i++) {
        Transit transit = customers_at(customers, i);
        attempt->needs_restart |= (uint64_t)transit.time >= (uint64_t)TICKS_FAR;
        while (!attempt->needs_restart && handle_next(sub, transit.time)) continue;
        if (attempt->needs_restart) break;
        move_clock(sub, transit.time);
        Customer *customer = customer_new(engine, ROLE_CUSTOMER, transit.class_id);
        customer->entered = transit.entry;
        customer->waited = transit.waited;
        customer->pause = (Ticks)transit.order;
        customer->priority = sub->priorities[transit.class_id];
        if (!centre_admit(engine, engine->centres, customer))
            hand_back(engine, &sub->outlets[ALGSIM_OUTLET_LOST], customer, ALGSIM_OUTLET_LOST);
    }
    return NULL;
}

/* Past the window, an empty centre's failures and shifts can wait for its next arrival. */
static Ticks catch_up(Node *node, Ticks until) {
    Submodel *sub = node->state;
    Engine *engine = sub->engine;
    Attempt *attempt = node->queue->attempt;
    Ticks close = attempt_close(attempt);
    while (handle_next(
        sub,
        ticks_min(until, engine->centres->present || engine->movers.count ? TICKS_FAR - 1 : close)))
        continue;
    if (until > close && engine->now <= close) move_clock(sub, close + 1);
    attempt->needs_restart |= until >= TICKS_FAR && engine->centres->present;
    return until;
}

const Method by_events_method = {take, catch_up, NULL};
