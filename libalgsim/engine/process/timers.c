/* Waiting for time to pass: espere and desperte, and deadlines. */
#include "engine/process/monitors.h"
#include "engine/process/scheduler.h"
#include "engine/sampler.h"
#include "model/rules.h"
#include "random/draws.h"

#include <math.h>

/* Kept out of line: its message would enlarge the frame of every operation. */
static __attribute__((noinline)) void check_duration(AlgSim *sim, const char *what, Range range,
                                                     double duration, int line) {
    ENFORCE(sim, line, rule_range, spelt(sim->language, what), range, duration);
}

ALWAYS_INLINE double switch_for_real(const Engine *engine, char **from, Resumption next) {
    return stack_switch_real(from, next.to, next.result, engine->sim);
}

static __attribute__((noinline)) SUSPENDS double yield_for_real(Engine *engine, char **from) {
    return switch_for_real(engine, from, process_next(engine));
}

static __attribute__((noinline)) SUSPENDS double hold_until(Engine *engine, Ticks time, int line) {
    Process *process = engine->running;
    char **from = process_wait(engine, process, ACTIVITY_HOLDING, line);
    process->slot = events_add(&engine->events, time, EVENT_WAKE, process);
    return switch_for_real(engine, from, process_next(engine));
}

static __attribute__((noinline)) SUSPENDS double hold_in_general(Engine *engine, double duration,
                                                                 int line) {
    duration = clamp_rounding(engine, duration);
    if (duration == INFINITY)
        return yield_for_real(engine,
                              process_wait(engine, engine->running, ACTIVITY_HOLDING, line));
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
    return yield_for_real(engine, process_wait(engine, engine->running, ACTIVITY_READY, line));
}

/* Where the first event is another process's waking, the two change places. */
static __attribute__((noinline)) SUSPENDS double hold_behind(Engine *engine, Ticks time, int line) {
    EventList *events = &engine->events;
    EventKey first = events->first;
    Process *next = process_woken_by(engine, first), *process = engine->running;
    if (!next) return hold_until(engine, time, line);
    engine->now = first.time;
    char **from = process_wait(engine, process, ACTIVITY_HOLDING, line);
    EventSlot slot = process->slot = event_slot(first);
    events->owners[slot].object = process;
    Resumption resumption = process_resume(engine, process_end_hold(next), 0);
    events_move(events, slot, time, EVENT_WAKE);
    return switch_for_real(engine, from, resumption);
}

/* Whatever is negative, undefined or too long converts to a value that is not usual. */
ALWAYS_INLINE Ticks to_ticks(const Engine *engine, double duration) {
    return _mm_cvtsd_si64(_mm_set_sd(duration * engine->scale));
}

ALWAYS_INLINE bool is_usual(Ticks ticks) {
    return LIKELY((uint64_t)ticks - CLOCK_FEWEST_TICKS < TICKS_FAR - CLOCK_FEWEST_TICKS);
}

ALWAYS_INLINE double hold(Engine *engine, Ticks ticks, int line) {
    resolution_note(&engine->processes->resolution, (double)ticks);
    Ticks time = engine->now + ticks;
    if (!link_is_empty(&engine->ready) || engine->events.stale)
        return hold_until(engine, time, line);
    if (time >= engine->events.first.time) return hold_behind(engine, time, line);
    if (!process_may_skip_loop(engine, time)) return hold_until(engine, time, line);
    /* Nothing else comes first, so the clock can simply move. */
    engine->now = time;
    engine->steps++;
    return stack_return_real(0);
}

SUSPENDS double algsim_hold(AlgSim *sim, double duration, int line) {
    process_running(sim, line);
    Engine *engine = sim->engine;
    Ticks ticks = to_ticks(engine, duration);
    return is_usual(ticks) ? hold(engine, ticks, line) : hold_in_general(engine, duration, line);
}

/* Who goes next is hard to predict, so the time until that is known is lost. Each draw therefore
 * converts the site's next variate ahead. With none left, it converts one that is never used. */
ALWAYS_INLINE void convert_ahead(const Engine *engine, DrawShortcut *shortcut, double mean) {
    const AlgSimWord *next = shortcut->variates->next;
    shortcut->ticks = to_ticks(engine, next[-(next == shortcut->variates->end)].real * mean);
}

static __attribute__((noinline)) SUSPENDS double draw_and_hold(AlgSim *sim, int site, double mean,
                                                               int line) {
    double duration = algsim_draw_exponential(sim, site, mean, line);
    process_running(sim, line);
    DrawShortcut *shortcut = draws_shortcut(sim->draws, site, sim->draws->owner);
    shortcut->mean = mean;
    convert_ahead(sim->engine, shortcut, mean);
    return algsim_hold(sim, duration, line);
}

SUSPENDS double algsim_hold_exponential(AlgSim *sim, int site, double mean, int line) {
    Engine *engine = sim->engine;
    DrawShortcut *shortcut = draws_shortcut(sim->draws, site, 0);
    Ticks ticks = shortcut->ticks;
    if (UNLIKELY(shortcut->site_after != site + 1 || mean != shortcut->mean || !is_usual(ticks) ||
                 shortcut->variates->next == shortcut->variates->end || !engine ||
                 !engine->running))
        return draw_and_hold(sim, site, mean, line);
    shortcut->variates->next++;
    convert_ahead(engine, shortcut, mean);
    return hold(engine, ticks, line);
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
