#include "engine/process/process.h"

#include "engine/impasse.h"
#include "engine/process/await.h"
#include "engine/process/messages.h"
#include "engine/routing.h"
#include "model/rules.h"
#include "runtime/variables.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* What the main program activated: each process's arguments follow those of the one before. */
typedef struct Launches {
    LIST(const AlgSimProcess *) types;
    LIST(AlgSimWord) arguments;
} Launches;

static AlgSimWordKind argument_kind(const AlgSimProcess *type, int64_t index) {
    return type->argument_kinds ? (AlgSimWordKind)type->argument_kinds[index] : ALGSIM_WORD_PLAIN;
}

static AlgSimTask task_of(const Process *process) {
    return (AlgSimTask)((uint64_t)process->generation << 32 | (process->index + 1));
}

/* NULL once it has ended. */
static Process *process_of(const Engine *engine, AlgSimTask task) {
    size_t index = (size_t)(task & UINT32_MAX) - 1;
    if (!engine->processes || index >= engine->processes->all.count) return NULL;
    Process *process = engine->processes->all.items[index];
    return task_of(process) == task && process->activity != ACTIVITY_ENDED ? process : NULL;
}

static void open_processes(Engine *engine) {
    Processes *processes = engine->processes = NEW(&engine->arena, Processes);
    stacks_init(engine, &processes->stacks);
    ARENA_PUSH(&engine->arena, engine->resolutions, &processes->resolution);
    messages_init(engine);
}

static _Noreturn void fail_too_many(AlgSim *sim, const AlgSimProcess *type, int64_t limit,
                                    int line) {
    FAIL(sim, line,
         "ao ativar '%s', os processos vivos passam do limite de %" PRId64 " (--max-present)",
         "on activating '%s', the live processes exceed the limit of %" PRId64 " (--max-present)",
         type->name, limit);
}

static __attribute__((noinline)) Process *make_process(Engine *engine, const AlgSimProcess *type,
                                                       int line) {
    Processes *processes = engine->processes;
    if (!processes)
        FAIL(engine->sim, line, "o programa não anunciou ALGSIM_USES_PROCESSES",
             "the program did not announce ALGSIM_USES_PROCESSES");
    if ((int64_t)processes->all.count >= engine->run->max_present)
        fail_too_many(engine->sim, type, engine->run->max_present, line);
    Process *process = pool_make(&processes->pool, &engine->arena, sizeof(Process));
    process->index = (uint32_t)processes->all.count;
    LIST_PUSH(processes->all, process);
    return process;
}

/* The caller fills `saved` with the arguments. */
ALWAYS_INLINE Process *create(Engine *engine, const AlgSimProcess *type, int line) {
    Processes *processes = engine->processes;
    Process *process = LIKELY(processes && processes->pool.returned)
                           ? pool_take(&processes->pool, &engine->arena, sizeof(Process))
                           : make_process(engine, type, line);
    process->type = type;
    process->size = 0;
    if (type->argument_count)
        stacks_reserve(engine, &engine->processes->stacks, process,
                       (size_t)type->argument_count * sizeof(AlgSimWord));
    process->activity = ACTIVITY_NEW;
    link_append(&engine->ready, &process->link);
    return process;
}

static __attribute__((noinline)) AlgSimTask launch_later(AlgSim *sim, const AlgSimProcess *type,
                                                         const AlgSimWord *arguments, int line) {
    if (sim->describing) queries_fail_outside_run(sim, line);
    if (!sim->launches) sim->launches = memory_zeroed(1, sizeof(Launches));
    Launches *launches = sim->launches;
    if (launches->types.count >= ALGSIM_DEFAULT_MAX_PRESENT)
        fail_too_many(sim, type, ALGSIM_DEFAULT_MAX_PRESENT, line);
    LIST_PUSH(launches->types, type);
    for (int64_t i = 0; i < type->argument_count; i++) LIST_PUSH(launches->arguments, arguments[i]);
    /* Each replication creates these first and in this order, so this is the task that it will
     * have. */
    return (AlgSimTask)launches->types.count;
}

AlgSimTask algsim_activate(AlgSim *sim, const AlgSimProcess *type, const AlgSimWord *arguments,
                           int line) {
    if (!sim->engine) return launch_later(sim, type, arguments, line);
    Process *process = create(sim->engine, type, line);
    for (int64_t i = 0; i < type->argument_count; i++)
        ((AlgSimWord *)process->saved)[i] = arguments[i];
    return task_of(process);
}

void engine_drop_launches(AlgSim *sim) {
    Launches *launches = sim->launches;
    if (!launches) return;
    const AlgSimWord *argument = launches->arguments.items;
    LIST_EACH (type, launches->types)
        for (int64_t i = 0; i < (*type)->argument_count; i++)
            variables_release_word(sim, *argument++, argument_kind(*type, i));
    free(launches->types.items);
    free(launches->arguments.items);
    free(launches);
    sim->launches = NULL;
}

void process_launch_all(Engine *engine) {
    const Model *model = engine->model;
    const Launches *launches = engine->run->launches;
    /* Stacks are carved here, where no frame of the program is below us. */
    if (launches || model->stages.count || model->semaphore_count || model->channel_count ||
        engine->sim->program->flags & ALGSIM_USES_PROCESSES)
        open_processes(engine);
    if (!launches) return;
    const AlgSimWord *argument = launches->arguments.items;
    LIST_EACH (type, launches->types) {
        AlgSimWord *words = create(engine, *type, 0)->saved;
        for (int64_t i = 0; i < (*type)->argument_count; i++)
            words[i] = variables_copy_word(engine->sim, *argument++, argument_kind(*type, i));
    }
}

void process_abandon_all(Engine *engine) {
    if (!engine->processes) return;
    stacks_abandon(&engine->processes->stacks);
    free(engine->processes->all.items);
}

Belongings *process_belongings(Engine *engine, Process *process) {
    if (process->belongings) return process->belongings;
    Belongings *belongings =
        pool_take(&engine->processes->belongings, &engine->arena, sizeof(Belongings));
    *belongings = (Belongings){0};
    link_init(&belongings->joiners);
    return process->belongings = belongings;
}

void process_run_stage(Engine *engine, const Target *stage, Customer *customer) {
    const AlgSimProcess *type = engine->model->stages.items[stage->index].process;
    Processes *processes = engine->processes;
    processes->stages_at_once =
        processes->staged_at == engine->now ? processes->stages_at_once + 1 : 0;
    processes->staged_at = engine->now;
    if (UNLIKELY(processes->stages_at_once > IMPASSE_FEWEST_EVENTS))
        impasse_check_repeats(engine, processes->stages_at_once, stage->line, type->name);
    Process *process = create(engine, type, stage->line);
    Belongings *belongings = process_belongings(engine, process);
    belongings->customer = customer;
    belongings->stage = stage;
}

static __attribute__((noinline)) void dispose_of_belongings(Engine *engine, Process *process) {
    Processes *processes = engine->processes;
    Belongings *belongings = process->belongings;
    while (!link_is_empty(&belongings->joiners)) {
        Process *joiner = link_pop(&belongings->joiners);
        events_cancel(&engine->events, &joiner->slot);
        process_wake(engine, joiner, true);
    }
    for (Taken *taken = belongings->taken, *next; taken; taken = next) {
        next = taken->next;
        pool_return(&processes->taken, taken);
    }
    Customer *customer = belongings->customer;
    const Target *stage = belongings->stage;
    process->belongings = NULL;
    pool_return(&processes->belongings, belongings);
    if (customer)
        routing_send(engine, customer, &engine->model->stages.items[stage->index].arrows,
                     &(Owner){.declaration = ALGSIM_NO_NAME});
}

void process_finish(Engine *engine, Process *process) {
    const Customer *holder = process->servers;
    if (holder)
        FAIL(engine->sim, holder->line,
             "o processo '%s' terminou sem liberar o servidor de '%s' que requisitou aqui: falta "
             "libere",
             "the process '%s' ended without freeing the server of '%s' that it took here: libere "
             "is missing",
             process->type->name, holder->lane->station->centre->name);
    process->activity = ACTIVITY_ENDED;
    process->is_resident = false;
    process->generation++;
    stacks_move_out(&engine->processes->stacks, process->stack);
    if (process->belongings) dispose_of_belongings(engine, process);
    pool_return(&engine->processes->pool, process);
}

void process_fail_outside(AlgSim *sim, int line) {
    FAIL(sim, line, "só um processo pode fazer isto", "only a process can do this");
}

/* Kept out of line: its message would enlarge the frame of every operation. */
static __attribute__((noinline)) void check_duration(AlgSim *sim, const char *what, Range range,
                                                     double duration, int line) {
    ENFORCE(sim, line, rule_range, what, range, duration);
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
    duration = forgive_rounding(engine, duration);
    if (!(duration >= 0 && duration < INFINITY))
        check_duration(engine->sim, "espere", RANGE_DURATION, duration, line);
    engine->processes->resolution.line = line;
    Ticks ticks = resolution_ticks(engine, &engine->processes->resolution, duration);
    /* Asking twice for less than half a tick, as a loop up to some time would, gets a whole one. */
    if (!ticks && duration > 0) {
        ticks = engine->running->fell_short_before == engine->now + 1;
        engine->running->fell_short_before = engine->now + 1;
    }
    if (ticks) return hold_until(engine, engine->now + ticks, line);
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
    if (UNLIKELY(time > engine->calm_until || --engine->until_chores < 0))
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
        .real = engine_time(engine, events_time(&engine->events, process->slot) - engine->now)};
    events_cancel(&engine->events, &process->slot);
    process_wake(engine, process, left.integer);
}

void process_set_deadline(Engine *engine, Process *process, double deadline, int line) {
    if (deadline == INFINITY) return;
    deadline = forgive_rounding(engine, deadline);
    if (!(deadline >= 0))
        check_duration(engine->sim, TR(engine->sim->language, "o prazo", "the deadline"),
                       RANGE_DURATION, deadline, line);
    process->slot = events_add(&engine->events, engine->now + clock_ticks(engine->scale, deadline),
                               EVENT_DEADLINE, process);
}

void process_expire(Engine *engine, Process *process) {
    process->slot = 0;
    if (process->activity != ACTIVITY_JOINING) {
        await_expire(engine, process);
        return;
    }
    link_remove(&process->link);
    process_wake(engine, process, false);
}

SUSPENDS int64_t algsim_join(AlgSim *sim, AlgSimTask task, double deadline, int line) {
    Process *process = process_running(sim, line);
    Engine *engine = sim->engine;
    if (!task)
        FAIL(sim, line, "esta tarefa ainda não recebeu nenhum processo de ative",
             "this tarefa has not yet been given a process by ative");
    Process *other = process_of(engine, task);
    if (!other) return true;
    process_set_deadline(engine, process, deadline, line);
    process->object = other;
    link_append(&process_belongings(engine, other)->joiners, &process->link);
    return process_suspend(engine, process, ACTIVITY_JOINING, line);
}
