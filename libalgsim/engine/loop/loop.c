/* The main loop: takes the next event, hands it to its owner, and decides when the run is over. */
#include "engine/engine.h"

#include "engine/operations/operations.h"
#include "engine/process/backlog.h"
#include "engine/process/coverage.h"
#include "engine/process/deadlock.h"
#include "engine/process/launches.h"
#include "engine/process/scheduler.h"
#include "engine/servers.h"
#include "engine/setup.h"
#include "engine/source_steps.h"
#include "engine/stall.h"
#include "engine/statistics.h"
#include "runtime/cycles.h"
#include "runtime/variables.h"

#include <math.h>
#include <stdlib.h>

enum { CHECKS_EVERY = 1 << 16, RESOLUTION_SAMPLE = 10000 };

Engine *engine_new(void) {
    Engine *engine = memory_zeroed(1, sizeof(Engine));
    engine->simd = simd_level();
    return engine;
}

void engine_free(Engine *engine) {
    if (!engine) return;
    events_free(&engine->events);
    arena_free(&engine->arena);
    free(engine);
}

/* Abandons the attempt for a finer tick where the program's own durations turned out too short. */
static void check_resolution(Engine *engine, int64_t fewest_samples) {
    LIST_EACH (entry, engine->resolutions) {
        const Resolution *resolution = *entry;
        double mean = resolution->ticks / (double)resolution->count;
        if (resolution->count < fewest_samples || mean == 0 || mean >= CLOCK_FEWEST_TICKS) continue;
        double reach = (double)(engine->accumulator.window.plan.last != TICKS_NEVER &&
                                        !engine->model->may_close &&
                                        engine->accumulator.window.plan.last > engine->now
                                    ? engine->accumulator.window.plan.last
                                    : engine->now);
        double finer = 1;
        int steps = 0;
        for (; mean * finer < 1e6 && 10 * finer * reach <= CLOCK_MOST_HORIZON && steps < 30;
             steps++)
            finer *= 10;
        if (engine->run->coarseness > 0 || mean * finer < CLOCK_FEWEST_TICKS)
            clock_refuse(engine->sim, mean * engine->unit, resolution->line);
        engine->run->coarseness -= steps;
        engine->abandoned = true;
        return;
    }
}

/* The next event lies beyond the clock's range. Past the window, where a coarser tick would blur
 * the model, those who wait for it are left unfinished. */
static void coarsen(Engine *engine) {
    double shortest = engine->model->shortest_mean > 0 ? engine->model->shortest_mean
                                                       : engine_time(engine, engine->now) * 1e-6;
    bool would_blur = shortest * engine->scale < 1000 * CLOCK_FEWEST_TICKS;
    if (engine->phase == PHASE_FOLLOWING && (would_blur || engine->run->coarseness < 0)) return;
    if (engine->run->coarseness < 0)
        FAIL(engine->sim, 0,
             "as durações do modelo vão de curtas demais a longas demais para um só relógio",
             "the model's durations range too widely for one clock");
    engine->run->coarseness++;
    engine->abandoned = true;
}

static void report_progress(const Engine *engine) {
    if (!engine->run->progress || engine->phase == PHASE_FOLLOWING) return;
    double entries = engine->phase == PHASE_WINDOW ? (double)engine->entries : 0;
    double by_time = engine->accumulator.window.plan.last == TICKS_NEVER
                         ? 0
                         : (double)engine->now / (double)engine->accumulator.window.plan.last;
    *engine->run->progress =
        fmax(by_time, entries / (double)engine->accumulator.window.plan.customers);
}

/* Checks too dear for every event, spaced so that their cost per event stays constant. */
static void run_periodic_checks(Engine *engine) {
    engine->until_checks =
        CHECKS_EVERY + 4 * (engine->blocked + (int64_t)engine->model->centres.count);
    events_wrap_serial(&engine->events);
    report_progress(engine);
    check_resolution(engine, RESOLUTION_SAMPLE);
    if (engine->abandoned) return;
    stall_check_blocking(engine);
    deadlock_check_at_times(engine, engine->until_checks);
    /* Processes count their own steps. */
    if (link_is_empty(&engine->ready))
        stall_check_clock(engine, events_first(&engine->events), engine->until_checks);
}

/* True when only shifts and failures are pending, and they can help nobody. */
static bool nothing_left_to_do(const Engine *engine) {
    if (events_pending(&engine->events) > engine->background ||
        engine->lone_arrival != TICKS_NEVER || !link_is_empty(&engine->ready))
        return false;
    for (size_t i = 0; engine->background && i < engine->model->centres.count; i++) {
        const CentreState *centre = &engine->centres[i];
        if (centre->operations && operations_awaits_server(engine, centre)) return false;
        if (centre->operations) continue;
        int64_t stuck_at_servers = centre->sharing ? 0 : centre_serving(centre);
        int64_t waiting = centre->sharing ? centre->present - centre->blocked
                                          : centre->present - stuck_at_servers;
        if (waiting > 0 && stuck_at_servers < servers_still_to_come(centre)) return false;
    }
    return true;
}

/* Whatever must happen before the clock moves to `time`. False ends the run. */
static __attribute__((noinline)) bool may_advance(Engine *engine, Ticks time) {
    if (engine->awaits_arrivals)
        return time < TICKS_FAR && --engine->move_limit > 0 &&
               statistics_await_arrival(engine, time);
    if (engine->run->between_events) engine->run->between_events(engine->run->observer, engine);
    if (engine->until_checks <= 0) run_periodic_checks(engine);
    /* The last to be followed may have yet to run its ao_sair. */
    bool is_followed = engine->followed || engine->movers.count;
    if (engine->abandoned || (engine->phase == PHASE_FOLLOWING && !is_followed)) return false;
    if (nothing_left_to_do(engine)) {
        stall_check_blocking(engine);
        if (!engine->closed_by_program) deadlock_check(engine);
        if (engine->accumulator.window.plan.last == TICKS_NEVER) statistics_close(engine);
        if (engine->phase == PHASE_FOLLOWING) return false;
    }
    /* A window too long for the clock cannot be seen to its end. */
    if (time < TICKS_FAR || engine->accumulator.window.plan.last < TICKS_FAR)
        statistics_advance(engine, time);
    if (engine->phase == PHASE_FOLLOWING &&
        ((!engine->followed && !engine->movers.count) || engine->moves >= engine->move_limit ||
         engine->steps >= engine->step_limit || time == TICKS_NEVER))
        return false;
    if (time >= TICKS_FAR) coarsen(engine);
    return time < TICKS_FAR;
}

static __attribute__((noinline)) void handle_rarer(Engine *engine, EventKind kind, void *owner) {
    switch (kind) {
    case EVENT_PATIENCE: {
        Customer *customer = owner;
        if (centre_end_patience(engine, customer))
            routing_move_or_queue(engine, customer->visits->centre, customer,
                                  ALGSIM_OUTLET_ABANDONED);
        break;
    }
    case EVENT_MOVE: routing_move_next(engine); break;
    case EVENT_DEADLINE: process_expire(engine, owner); break;
    case EVENT_REVIEW: operations_review(engine, owner); break;
    case EVENT_FAILURE: servers_fail(engine, owner); break;
    case EVENT_REPAIR: servers_repair(engine, owner); break;
    default: servers_change_shift(engine, owner); break;
    }
}

/* The source and centre of one queue, held in registers. */
typedef struct Sole {
    SourceState *source;
    CentreState *centre;
} Sole;

/* Returns the process that the event resumes, if any. */
ALWAYS_INLINE Process *handle(Engine *engine, EventKind kind, void *owner, Sole sole, Shape shape) {
    if (kind == EVENT_ARRIVAL) {
        source_arrive(engine, shape == SHAPE_ANY ? owner : sole.source, sole.centre, shape);
    } else if (shape == SHAPE_ONE_QUEUE || kind == EVENT_END || kind == EVENT_SHARED_END) {
        Customer *customer = shape != SHAPE_ONE_QUEUE && kind == EVENT_SHARED_END
                                 ? sharing_take_finished(engine, owner)
                                 : owner;
        CentreState *centre = shape == SHAPE_ANY ? customer->visits->centre : sole.centre;
        if (centre_end_service(engine, centre, customer, shape))
            routing_depart(engine, centre, customer, shape);
    } else if (shape == SHAPE_ANY && kind == EVENT_WAKE) {
        return process_end_hold(owner);
    } else {
        handle_rarer(engine, kind, owner);
    }
    return NULL;
}

/* False ends the run. */
ALWAYS_INLINE bool advance_to(Engine *engine, Ticks time) {
    if (UNLIKELY(--engine->until_checks < 0 || time > engine->unchecked_until) &&
        !may_advance(engine, time))
        return false;
    engine->now = time;
    return true;
}

ALWAYS_INLINE void run_events(Engine *engine, Shape shape) {
    Sole sole = {engine->sources, engine->centres};
    for (;;) {
        EventKey next = events_first(&engine->events);
        if (engine->lone_arrival < next.time) {
            if (!advance_to(engine, engine->lone_arrival)) return;
            engine->lone_arrival = TICKS_NEVER;
            source_arrive(engine, sole.source, sole.centre, shape);
            continue;
        }
        bool ready_goes_first = shape == SHAPE_ANY && process_ready_goes_first(engine, next);
        if (!advance_to(engine, ready_goes_first ? engine->now : next.time)) return;
        Process *process =
            ready_goes_first
                ? process_next_ready(engine)
                : handle(engine, event_kind(next), events_take(&engine->events, next), sole, shape);
        if (process) process_run(engine, process);
    }
}

static __attribute__((noinline)) void run_any(Engine *engine) { run_events(engine, SHAPE_ANY); }
static __attribute__((noinline)) void run_one_queue(Engine *engine) {
    run_events(engine, SHAPE_ONE_QUEUE);
}

static __attribute__((noinline)) void run_one_centre(Engine *engine) {
    run_events(engine, SHAPE_ONE_CENTRE);
}

static void run_shape(AlgSim *sim, void *argument) {
    (void)sim;
    Engine *engine = argument;
    static void (*const loops[])(Engine *) = {[SHAPE_ANY] = run_any,
                                              [SHAPE_ONE_CENTRE] = run_one_centre,
                                              [SHAPE_ONE_QUEUE] = run_one_queue};
    loops[engine->shape](engine);
}

/* The results need nothing more but each centre's next arrival, so an error on the way is none of
 * the model's: it only means that this does not come. */
static void await_arrivals(Engine *engine) {
    enum { EVENTS_PER_MOVE = 10 };
    if (engine->followed) return;
    engine->awaits_arrivals = true;
    engine->move_limit *= EVENTS_PER_MOVE;
    if (context_try(engine->sim, run_shape, engine)) return;
    free(engine->sim->failure);
    engine->sim->failure = NULL;
}

static void replicate(AlgSim *sim, void *argument) {
    Engine *engine = argument;
    setup_state(engine);
    process_init_all(engine);
    launches_activate(engine);
    engine->shape = setup_first_events(engine);
    run_shape(sim, engine);
    if (!engine->abandoned) check_resolution(engine, 1);
    if (engine->abandoned) return;
    stall_check_blocking(engine);
    deadlock_check_among_running(engine);
    engine->sample->task_backlogs += backlog_of_tasks_grew(engine);
    await_arrivals(engine);
    cycles_collect(sim); /* for the lives of the actors */
    statistics_finish(engine);
    coverage_finish(engine);
}

void engine_handle_first(Engine *engine) {
    EventKey first = events_first(&engine->events);
    handle(engine, event_kind(first), events_take(&engine->events, first), (Sole){0}, SHAPE_ANY);
}

void engine_reset(AlgSim *sim, Engine *engine, Run *run, Sample *sample) {
    arena_reset(&engine->arena);
    events_reset(&engine->events);
    *engine = (Engine){.sim = sim,
                       .model = run->model,
                       .run = run,
                       .operation_calls = &operation_calls,
                       .sample = sample,
                       .arena = engine->arena,
                       .simd = engine->simd,
                       .events = engine->events,
                       .until_checks = CHECKS_EVERY,
                       .checked_at = -1,
                       .lone_arrival = TICKS_NEVER};
}

bool engine_run(AlgSim *sim, Engine *engine, Run *run, Sample *sample) {
    engine_reset(sim, engine, run, sample);
    AlgSimHead head = sim->head;
    bool muted = sim->muted;
    sim->engine = engine;
    bool succeeded = context_try(sim, replicate, engine);
    process_abandon_all(engine);
    if (engine->at_close) {
        variables_start(sim, engine->at_close);
        variables_free(engine->at_close);
    }
    sim->engine = NULL;
    sim->muted = muted;
    sim->head.stack_limit = head.stack_limit;
    if (!succeeded) context_rethrow(sim);
    return !engine->abandoned;
}
