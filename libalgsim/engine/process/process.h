/* Processes: their life, and the waiting and waking on which every other operation is built. */
#ifndef ENGINE_PROCESS_PROCESS_H
#define ENGINE_PROCESS_PROCESS_H

#include "engine/process/await.h"
#include "engine/process/stacks.h"
#include "engine/queries.h"

/* What a process is doing, and so what its `object` and `value` hold. */
typedef enum Activity {
    ACTIVITY_ENDED,
    ACTIVITY_READY, /* or running; value: the result that its wait will return */
    ACTIVITY_HOLDING,
    ACTIVITY_JOINING,   /* object: the other process */
    ACTIVITY_AT_CENTRE, /* object: the Customer that stands for it */
    ACTIVITY_ACQUIRING, /* object: the semaphore; value: how many units */
    ACTIVITY_SENDING,   /* object: the channel; value: the message */
    ACTIVITY_RECEIVING, /* object: the channel */
    ACTIVITY_AWAITING,  /* object: its first Watcher; value: its ticket */
    ACTIVITY_STIRRED    /* among the ready, to test its condition again; value: its ticket */
} Activity;

/* Units of a semaphore that a process has taken and not given back. */
typedef struct Taken {
    struct Taken *next;
    struct Semaphore *semaphore;
    int64_t count;
} Taken;

/* What most processes never have, kept apart so that a million of them stay small. */
typedef struct Belongings {
    Link joiners;
    Customer *customer; /* on whose behalf it runs, as a stage */
    const Target *stage;
    Taken *taken;
} Belongings;

struct Process {
    Link link;
    const AlgSimProcess *type;
    void *saved; /* its arguments until it starts; then its frames, while it is not resident */
    int64_t value;
    void *object;
    Belongings *belongings;
    Customer *servers; /* the holders that stand for it, chained by link.next */
    uint32_t size;     /* of its frames; 0 until it first waits */
    EventSlot slot;
    uint32_t index, generation;
    int line; /* of its wait */
    uint8_t activity, stack, size_class;
    bool expired;
};

typedef struct Processes {
    Stacks stacks;
    Resolution resolution; /* of espere */
    Pool pool, belongings, taken;
    LIST(Process *) all; /* by index; on the C heap */
    struct Semaphore *semaphores;
    struct Channel *channels;
    struct Awaiting *awaiting; /* NULL until the first aguarde */
} Processes;

/* Activates what the main program asked for. */
void process_launch_all(Engine *engine);
void process_abandon_all(Engine *engine);
void process_run_stage(Engine *engine, const Target *stage, Customer *customer);
/* At EVENT_DEADLINE. */
void process_expire(Engine *engine, Process *process);
void process_finish(Engine *engine, Process *process);
Belongings *process_belongings(Engine *engine, Process *process);
/* A deadline of INFINITY schedules nothing. */
void process_set_deadline(Engine *engine, Process *process, double deadline, int line);
_Noreturn void process_fail_outside(AlgSim *sim, int line);

static inline Customer *process_customer(const Process *process) {
    return process->belongings ? process->belongings->customer : NULL;
}

static inline Process *process_running(AlgSim *sim, int line) {
    Engine *engine = sim->engine;
    if (UNLIKELY(!engine || !engine->running)) process_fail_outside(sim, line);
    return engine->running;
}

static inline void process_wake(Engine *engine, Process *process, int64_t result) {
    process->activity = ACTIVITY_READY;
    process->value = result;
    link_append(&engine->ready, &process->link);
}

static inline Process *process_next_ready(Engine *engine) {
    Process *process = link_pop(&engine->ready);
    return UNLIKELY(process->activity == ACTIVITY_STIRRED) ? await_take_oldest(engine, process)
                                                           : process;
}

static inline void process_grant_server(Engine *engine, Customer *holder) {
    Process *process = holder->process;
    holder->link.next = (Link *)process->servers;
    process->servers = holder;
    if (process != engine->running) process_wake(engine, process, true);
}

/* At EVENT_WAKE. */
static inline Process *process_end_hold(Process *process) {
    process->activity = ACTIVITY_READY;
    process->slot = 0;
    process->value = 0;
    return process;
}

/* Prepares the running process to wait, and gives the argument for stack_suspend. That call should
 * be the operation's last, so that no frame of the library is suspended with it. */
static inline void *process_wait(Engine *engine, Process *process, Activity activity, int line) {
    process->activity = (uint8_t)activity;
    process->line = line;
    return engine->processes->stacks.scheduler;
}

/* Runs the process until it waits or ends. Inlined in the main loop, since after a switch of stacks
 * the return from a call would be mispredicted. */
ALWAYS_INLINE void process_run(Engine *engine, Process *process) {
    Processes *processes = engine->processes;
    Stacks *stacks = &processes->stacks;
    if (!process->size) process->stack = stacks_choose(stacks);
    Stack *stack = &stacks->shared[process->stack];
    if (stack->resident != process) stacks_move_in(engine, stacks, stack, process);
    engine->moves++;
    engine->sim->head.stack_limit = stack->limit;
    engine->running = process;
    char *pointer =
        process->size ? stack_resume(&stacks->scheduler, stack->top - process->size, process->value)
                      : stack_start(&stacks->scheduler, stack->top, process->type->body,
                                    engine->sim, process->saved);
    engine->running = NULL;
    engine->sim->head.stack_limit = stacks->scheduler_limit;
    if (pointer)
        process->size = (uint32_t)(stack->top - pointer);
    else
        process_finish(engine, process);
}

#endif
