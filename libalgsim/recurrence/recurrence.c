#include "recurrence/recurrence.h"

#include "engine/engine.h"
#include "recurrence/arrivals.h"
#include "recurrence/eligibility.h"
#include "recurrence/network.h"
#include "recurrence/pipeline.h"
#include "recurrence/queue.h"

#include <math.h>
#include <stdlib.h>

struct Recurrence {
    Arena arena;
    SimdLevel level;
    Engines engines;
    bool may_be_pipeline, is_network;
};

Recurrence *recurrence_new(void) {
    Recurrence *recurrence = memory_zeroed(1, sizeof *recurrence);
    recurrence->level = simd_level();
    return recurrence;
}

void recurrence_free(Recurrence *recurrence) {
    if (!recurrence) return;
    arena_free(&recurrence->arena);
    LIST_EACH (engine, recurrence->engines) engine_free(*engine);
    free(recurrence->engines.items);
    free(recurrence);
}

bool recurrence_applies(Recurrence *recurrence, const Run *run, const Sample *sample) {
    if (run->events_only || !eligibility_has_parts(run, sample)) return false;
    recurrence->may_be_pipeline = eligibility_may_be_pipeline(run->model);
    recurrence->is_network = eligibility_is_network(run->model);
    return recurrence->may_be_pipeline || recurrence->is_network;
}

static void begin(Attempt *attempt, AlgSim *sim, Recurrence *recurrence, const Run *run,
                  Sample *sample) {
    static const Passes *const passes[] = {&passes_sse2, &passes_avx2, &passes_avx512};
    Arena *arena = &recurrence->arena;
    arena_reset(arena);
    *attempt = (Attempt){.sim = sim,
                         .engines = &recurrence->engines,
                         .run = run,
                         .model = run->model,
                         .arena = arena,
                         .level = recurrence->level,
                         .passes = passes[recurrence->level],
                         .selectors = selectors_open(recurrence->level, arena, run),
                         .queues = NEW_ARRAY(arena, Queue *, run->model->centres.count)};
    accumulator_init(&attempt->accumulator, sim, run, sample, arena, recurrence->level);
    attempt->scale = attempt->accumulator.window.plan.scale;
    attempt->arrivals = arrivals_open(attempt);
    arrivals_cut_window(attempt);
    /* Who crosses a centre in no time would reach the next on the other side of a cut by count. */
    const WindowPlan *plan = &attempt->accumulator.window.plan;
    if ((plan->quota || plan->customers < INT64_MAX) && !run->model->trips_are_visits &&
        eligibility_has_instant_stays(run->model))
        attempt->needs_restart = true;
}

/* For a window that lasts until nothing more happens. */
static void close_at_end(Attempt *attempt) {
    Window *window = &attempt->accumulator.window;
    Ticks end = ticks_max(attempt->accumulator.last_departure, attempt->arrivals->last_event);
    /* The event engine makes a cut by time only if something comes after it. */
    bool ends_at_cut = window->ends[window_slice(window, end, 0).batch] == end;
    if (end < window->plan.first || (ends_at_cut && window->plan.quota))
        attempt->needs_restart = true;
    window_close(window, end - ends_at_cut);
    window->close = window->ends[window->batch_count] = end;
}

static void finish(Attempt *attempt) {
    Accumulator *accumulator = &attempt->accumulator;
    if (!attempt_has_failed(attempt)) accumulator_flush(accumulator);
    if (!attempt_has_failed(attempt) && attempt_close(attempt) == TICKS_FAR) close_at_end(attempt);
    if (attempt_has_failed(attempt)) return;
    LIST_EACH (centre, attempt->model->centres) {
        Queue *queue = attempt->queues[centre - attempt->model->centres.items];
        if (queue && queue->runs_by_events) continue;
        if (queue) queue_finish(queue);
        if (!(queue && queue->shifts) && centre->servers < INFINITY)
            accumulator_add_level(accumulator, centre->row, SUM_DUTY_TIME, 0,
                                  attempt_close(attempt), centre->servers);
    }
    accumulator_finish(accumulator);
}

bool recurrence_run(AlgSim *sim, Recurrence *recurrence, Run *run, Sample *sample) {
    Attempt attempt;
    begin(&attempt, sim, recurrence, run, sample);
    if (recurrence->may_be_pipeline && !pipeline_run(&attempt)) {
        recurrence->may_be_pipeline = false;
        begin(&attempt, sim, recurrence, run, sample);
    }
    if (!recurrence->may_be_pipeline) {
        attempt.needs_restart |= !recurrence->is_network;
        if (!attempt.needs_restart) network_run(&attempt);
    }
    finish(&attempt);
    if (!attempt_has_failed(&attempt)) return true;
    arena_free(&recurrence->arena);
    run->events_only = true;
    return false;
}
