/* Processes: their life, and the waiting and waking on which every other operation is built. */
#ifndef ENGINE_PROCESS_PROCESS_H
#define ENGINE_PROCESS_PROCESS_H

#include "engine/process/actors.h"
#include "engine/process/await.h"
#include "engine/process/stacks.h"
#include "engine/queries.h"

/* The commonest operations first test for their usual case, which then calls nothing and so saves
 * no registers. This tells the compiler of such a test, where it has lost track of it. */
#define ASSUME(condition) ((condition) ? (void)0 : __builtin_unreachable())

/* What a process is doing, and so what its `object` and `value` hold. */
typedef enum Activity {
    ACTIVITY_ENDED,
    ACTIVITY_NEW,   /* among the ready */
    ACTIVITY_READY, /* or running; value: the result that its wait will return */
    ACTIVITY_HOLDING,
    ACTIVITY_JOINING,       /* object: the other process */
    ACTIVITY_AT_CENTRE,     /* object: the Customer that stands for it; value: the centre */
    ACTIVITY_ACQUIRING,     /* object: the semaphore; value: how many units */
    ACTIVITY_SENDING,       /* object: the channel; value: the message */
    ACTIVITY_RECEIVING,     /* object: the channel */
    ACTIVITY_AWAITING,      /* object: its first Watcher; value: its ticket */
    ACTIVITY_RETESTING,     /* among the ready, to test its condition again; value: its ticket */
    ACTIVITY_JOINING_FIRST, /* object: its first Contender */
    ACTIVITY_ON_CONDITION,  /* object: the condition; value: the monitor's centre */
    ACTIVITY_SIGNALLING,    /* it handed a monitor over; value: the monitor's centre */
    ACTIVITY_IN_MAILBOX /* not started; object: the Customer that stands for it; value: a serial */
} Activity;

/* Units of a semaphore that a process has taken and not given back. */
typedef struct Taken {
    struct Taken *next;
    struct Semaphore *semaphore;
    int64_t count;
} Taken;

/* Whether what a process observes belongs to the window. */
typedef enum Coverage {
    COVERAGE_BY_CLOCK, /* while the window is open */
    COVERAGE_INSIDE,   /* always: it stands for one of the window's customers */
    COVERAGE_OUTSIDE
} Coverage;

/* What most processes never have, kept apart so that a million of them stay small. */
typedef struct Belongings {
    Link joiners;
    Link contenders;    /* of those who wait for it in junte_primeiro */
    Customer *customer; /* on whose behalf it runs, as a stage */
    const Target *stage;
    OwnRow row; /* of the customer that started it */
    Taken *taken;
    struct Refusal *refusals; /* of the atomic block in which it waits */
    bool took_too_many;       /* for its records */
    Ticks waited; /* in the waits that have ended; in junte, less the other's wait at the start */
    Ticks fate_time;   /* when its latest requisite or visite ended */
    AlgSimOutlet fate; /* and how */
    Ring observations; /* held back: see coverage.c */
} Belongings;

struct Process {
    Link link;
    const AlgSimProcess *type;
    void *saved; /* its arguments until it starts; then its frames, while it is not resident */
    int64_t value;
    union {
        void *object;
        Ticks fell_short_before; /* the tick after its latest espere that rounded to 0 */
    };
    Belongings *belongings;
    Customer *servers;   /* the holders that stand for it, chained by link.next */
    Ticks since;         /* when its wait began */
    char *stack_pointer; /* while it waits */
    EventSlot slot;
    uint32_t index, generation;
    int line; /* of its wait */
    uint8_t activity, stack, size_class;
    bool is_resident;
    bool expired : 1, gave_up : 1; /* packed, since a million may wait at once */
    bool has_observed : 1, has_yet_to_arrive : 1;
    bool is_in_cycle : 1;  /* of calls to actors, at the last search for deadlocks */
    bool is_calling : 1;   /* the process that it joins is its message to an actor */
    bool lacks_holder : 1; /* a message that is taken, but has yet to start: see actors.c */
    unsigned coverage : 2;
};

typedef struct Processes {
    Stacks stacks;
    Resolution resolution;              /* of espere */
    int64_t until_stall_check, stalled; /* in steps that took no time */
    Ticks stalled_at;
    int64_t until_deadlock_check; /* in events */
    bool has_stages, has_observed_measures;
    LIST(const AlgSimProcess *) observers; /* the types of those tasks that have observed */
    Pool pool, belongings, taken, refusals, contenders;
    LIST(Process *) all; /* by index; on the C heap */
    double record_times; /* the sum of the instants at which that list grew */
    struct Semaphore *semaphores;
    struct Channel *channels;
    struct Monitor *monitors;  /* by centre; NULL where there is none */
    int64_t messages_sent;     /* to actors */
    struct Awaiting *awaiting; /* NULL until the first aguarde */
} Processes;

/* Carves the stacks, so no frame of the program may be below the caller's. */
void process_init_all(Engine *engine);
/* The caller puts the arguments in `saved`. */
Process *process_create(Engine *engine, const AlgSimProcess *type);
/* Takes over the arguments. */
Process *process_activate(Engine *engine, const AlgSimProcess *type, const AlgSimWord *arguments,
                          int line);
/* Ends one that has not started, and is in no list. */
void process_discard(Engine *engine, Process *process);
/* NULL once it has ended. */
Process *process_of(const Engine *engine, AlgSimTask task);
_Noreturn void process_fail_too_many(AlgSim *sim, const AlgSimProcess *type, int64_t limit,
                                     int line);
void process_abandon_all(Engine *engine);
void process_run_stage(Engine *engine, const Target *stage, Customer *customer, AlgSimOutlet fate);
/* At EVENT_DEADLINE. */
void process_expire(Engine *engine, Process *process);
Belongings *process_belongings(Engine *engine, Process *process);
/* A deadline of INFINITY schedules nothing. */
void process_set_deadline(Engine *engine, Process *process, double deadline, int line);
_Noreturn void process_fail_outside(AlgSim *sim, int line);

/* Its whole wait up to now, which only counts from when it got its Belongings. */
Ticks process_wait_so_far(Engine *engine, const Process *process);
/* Ends a junte, by the other's end or by the deadline. */
void process_end_join(Engine *engine, Process *process, bool in_time);
/* Waits for another process to end. */
int64_t process_join(Engine *engine, Process *process, Process *other, int line);
void process_check_stall(Engine *engine, int line);

/* For an operation that may take no time, so that an endless loop of them is noticed. */
static inline void process_count_step(Engine *engine, int line) {
    if (UNLIKELY(--engine->processes->until_stall_check < 0)) process_check_stall(engine, line);
}

/* Counts the step, unless it is time for process_count_step to check. */
static inline bool process_count_usual_step(Engine *engine) {
    return --engine->processes->until_stall_check >= 0;
}

/* Only a stage's wait counts, and that of a task that is joined. Both have Belongings. */
static inline void process_add_wait(Process *process, Ticks wait) {
    if (process->belongings) process->belongings->waited += wait;
}

static inline void process_set_fate(Engine *engine, Process *process, AlgSimOutlet fate) {
    if (LIKELY(!process->belongings && fate == ALGSIM_OUTLET_SERVED)) return;
    Belongings *belongings =
        process->belongings ? process->belongings : process_belongings(engine, process);
    belongings->fate = fate;
    belongings->fate_time = engine->now;
}

static inline AlgSimWordKind process_argument_kind(const AlgSimProcess *type, int64_t index) {
    return type->argument_kinds ? (AlgSimWordKind)type->argument_kinds[index] : ALGSIM_WORD_PLAIN;
}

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

/* From adquira, envie or receba. */
static inline void process_end_wait(Engine *engine, Process *process, int64_t result) {
    process_add_wait(process, engine->now - process->since);
    process_wake(engine, process, result);
}

static inline Process *process_next_ready(Engine *engine) {
    Process *process = link_pop(&engine->ready);
    return UNLIKELY(process->activity == ACTIVITY_RETESTING) ? await_take_oldest(engine, process)
                                                             : process;
}

ALWAYS_INLINE void process_keep_server(Engine *engine, Process *process, Customer *holder) {
    holder->link.next = (Link *)process->servers;
    process->servers = holder;
    process_add_wait(process, holder->waited + engine->now - holder->arrived);
    process_set_fate(engine, process, ALGSIM_OUTLET_SERVED);
}

static inline void process_grant_server(Engine *engine, Customer *holder) {
    Process *process = holder->process;
    process_keep_server(engine, process, holder);
    if (process != engine->running) process_wake(engine, process, true);
}

/* At EVENT_WAKE. */
static inline Process *process_end_hold(Process *process) {
    process->slot = 0;
    process->value = 0;
    return process;
}

/* Whether the first of the ready processes goes before this event. */
ALWAYS_INLINE bool process_ready_goes_first(const Engine *engine, EventKey next) {
    return !link_is_empty(&engine->ready) &&
           (next.time != engine->now || event_kind(next) > EVENT_WAKE);
}

#endif
