/* Who runs next. A process that waits or ends switches straight to the next one, wherever the main
 * loop would do nothing but resume it. These steps are inlined, and end in a jump to stack_switch,
 * so that no frame of the library is suspended with a process. */
#ifndef ENGINE_PROCESS_SCHEDULER_H
#define ENGINE_PROCESS_SCHEDULER_H

#include "engine/process/process.h"

/* The `to` and `result` of stack_switch. */
typedef struct Resumption {
    char **to;
    int64_t result;
} Resumption;

/* For stack_entry, once the body of the running process has returned. */
void process_end(AlgSim *sim, Process *process);

ALWAYS_INLINE Resumption process_resume(Engine *engine, Process *process, int64_t result) {
    process->activity = ACTIVITY_READY;
    engine->steps++;
    engine->running = process;
    return (Resumption){&process->stack_pointer, result};
}

ALWAYS_INLINE Resumption process_resume_loop(Engine *engine) {
    return (Resumption){&engine->processes->stacks.scheduler, 0};
}

/* Whether the main loop has nothing to check before a step at this time. It counts the step. */
ALWAYS_INLINE bool process_may_skip_loop(Engine *engine, Ticks time) {
    return LIKELY(time <= engine->unchecked_until && --engine->until_checks >= 0);
}

/* The process that this event wakes, if that can be resumed at once; else NULL. */
ALWAYS_INLINE Process *process_woken_by(Engine *engine, EventKey first) {
    if (event_kind(first) != EVENT_WAKE) return NULL;
    Process *next = events_owner(&engine->events, first);
    return LIKELY(next->is_resident) && process_may_skip_loop(engine, first.time) ? next : NULL;
}

/* The event leaves the list at once, so that the next espere finds the first of the others ready.
 */
ALWAYS_INLINE Resumption process_next_by_event(Engine *engine, EventKey first) {
    Process *next = process_woken_by(engine, first);
    if (!next) return process_resume_loop(engine);
    engine->now = first.time;
    events_vacate(&engine->events, event_slot(first));
    return process_resume(engine, process_end_hold(next), 0);
}

ALWAYS_INLINE Resumption process_next(Engine *engine) {
    EventKey first = events_first(&engine->events);
    if (!process_ready_goes_first(engine, first)) return process_next_by_event(engine, first);
    Process *next = (Process *)engine->ready.next;
    if (UNLIKELY(next->activity == ACTIVITY_RETESTING || !next->is_resident ||
                 next->lacks_holder) ||
        !process_may_skip_loop(engine, engine->now))
        return process_resume_loop(engine);
    link_pop(&engine->ready);
    return process_resume(engine, next, next->value);
}

/* Notes that the running process waits, and gives the place for its stack pointer. */
ALWAYS_INLINE char **process_wait(Engine *engine, Process *process, Activity activity, int line) {
    process->activity = (uint8_t)activity;
    process->line = line;
    if (activity != ACTIVITY_HOLDING) process->since = engine->now;
    return &process->stack_pointer;
}

int64_t process_yield(Engine *engine, char **from);

/* This should be an operation's last step. */
ALWAYS_INLINE int64_t process_suspend(Engine *engine, Process *process, Activity activity,
                                      int line) {
    return process_yield(engine, process_wait(engine, process, activity, line));
}

/* For the main loop: runs processes, from this one, until it is needed again. */
ALWAYS_INLINE void process_run(Engine *engine, Process *process) {
    Stacks *stacks = &engine->processes->stacks;
    if (!process->is_resident) stacks_move_in(engine, stacks, process);
    Resumption next = process_resume(engine, process, process->value);
    if (UNLIKELY(process->lacks_holder)) actors_add_holder(engine, process);
    stack_call(&stacks->scheduler, next.to, next.result, engine->sim);
    engine->running = NULL;
}

#endif
