/* Waiting for time to pass: espere and desperte, and deadlines. */
#include "engine/process/monitors.h"
#include "engine/process/process.h"
#include "engine/sampler.h"
#include "model/rules.h"

#include <math.h>

/* Kept out of line: its message would enlarge the frame of every operation. */
static __attribute__((noinline)) void check_duration(AlgSim *sim, const char *what, Range range,
                                                     double duration, int line) {
    ENFORCE(sim, line, rule_range, spelt(sim->language, what), range, duration);
}

ALWAYS_INLINE double switch_for_real(Switch next) {
    return stack_switch_real(next.from, next.to, next.result);
}

static __attribute__((noinline)) SUSPENDS double hold_until(Engine *engine, Ticks time, int line) {
    Process *process = engine->running;
    process->slot = events_add(&engine->events, time, EVENT_WAKE, process);
    return switch_for_real(process_wait(engine, process, ACTIVITY_HOLDING, line));
}

static __attribute__((noinline)) SUSPENDS double hold_in_general(Engine *engine, double duration,
                                                                 int line) {
    duration = clamp_rounding(engine, duration);
    if (duration == INFINITY)
        return switch_for_real(process_wait(engine, engine->running, ACTIVITY_HOLDING, line));
    if (!(duration >= 0))
        check_duration(engine->sim, "espere", RANGE_DURATION_OR_INFINITE, duration, line);
    engine->processes->resolution.line = line;
    Ticks ticks = resolution_ticks(engine, &engine->processes->resolution, duration);
    /* Asking twice for less than half a tick, as a loop up to some time would, gets a whole one. */
    if (!ticks && duration > 0) {
        ticks = engine->running->fell_short_before == engine->now + 1;
        engine->running->fell_short_before = engine->now + 1;
    }
    if (ticks) return hold_until(engine, engine->now + ticks, line);
    process_count_step(engine, line);
    process_wake(engine, engine->running, 0);
    return switch_for_real(process_wait(engine, engine->running, ACTIVITY_READY, line));
}

/* Where the first event is another process's waking, the two change places. */
static __attribute__((noinline)) SUSPENDS double hold_behind(Engine *engine, Ticks time, int line) {
    EventList *events = &engine->events;
    EventKey first = events->first;
    if (event_kind(first) != EVENT_WAKE) return hold_until(engine, time, line);
    Process *process = engine->running, *next = events_owner(events, first);
    if (!process_can_follow(engine, next, first.time)) return hold_until(engine, time, line);
    engine->now = first.time;
    process->slot = event_slot(first);
    events->owners[process->slot].object = process;
    events_move(events, process->slot, time, EVENT_WAKE);
    Switch wait = process_wait(engine, process, ACTIVITY_HOLDING, line);
    return switch_for_real(process_hand_over(engine, wait, process_end_hold(next)));
}

/* For when no other process is ready. */
ALWAYS_INLINE double hold_alone(Engine *engine, Ticks time, int line) {
    if (time >= engine->events.first.time) return hold_behind(engine, time, line);
    if (UNLIKELY(time > engine->unchecked_until || --engine->until_checks < 0))
        return hold_until(engine, time, line);
    /* Nothing else comes first, so the clock can simply move. */
    engine->now = time;
    engine->steps++;
    return 0;
}

static __attribute__((noinline)) SUSPENDS double hold_after_tidying(Engine *engine, Ticks time,
                                                                    int line) {
    events_first(&engine->events);
    return hold_alone(engine, time, line);
}

SUSPENDS double algsim_hold(AlgSim *sim, double duration, int line) {
    process_running(sim, line);
    Engine *engine = sim->engine;
    double exact = duration * engine->scale;
    /* Whatever is negative, undefined or too long converts to a value outside this range. */
    Ticks ticks = _mm_cvtsd_si64(_mm_set_sd(exact));
    if (UNLIKELY((uint64_t)ticks - CLOCK_FEWEST_TICKS >= TICKS_FAR - CLOCK_FEWEST_TICKS))
        return hold_in_general(engine, duration, line);
    resolution_note(&engine->processes->resolution, exact);
    Ticks time = engine->now + ticks;
    if (!link_is_empty(&engine->ready)) return hold_until(engine, time, line);
    return UNLIKELY(engine->events.stale) ? hold_after_tidying(engine, time, line)
                                          : hold_alone(engine, time, line);
}

void algsim_wake(AlgSim *sim, AlgSimTask task, int line) {
    Engine *engine = running_engine(sim, line);
    Process *process = process_of(engine, task);
    if (!process || process->activity != ACTIVITY_HOLDING) return;
    AlgSimWord left = {
        .real = process->slot
                    ? engine_time(engine, events_time(&engine->events, process->slot) - engine->now)
                    : INFINITY};
    events_cancel(&engine->events, &process->slot);
    process_wake(engine, process, left.integer);
}

void process_set_deadline(Engine *engine, Process *process, double deadline, int line) {
    if (deadline == INFINITY) return;
    deadline = clamp_rounding(engine, deadline);
    if (!(deadline >= 0))
        check_duration(engine->sim, TR(engine->sim->language, "o prazo", "the deadline"),
                       RANGE_DURATION, deadline, line);
    process->slot = events_add(&engine->events, engine->now + clock_ticks(engine->scale, deadline),
                               EVENT_DEADLINE, process);
}

void process_expire(Engine *engine, Process *process) {
    process->slot = 0;
    if (process->activity == ACTIVITY_JOINING)
        process_end_join(engine, process, false);
    else if (process->activity == ACTIVITY_ON_CONDITION)
        monitors_leave_condition(engine, process);
    else
        await_expire(engine, process);
}
