#include "engine/process/process.h"

#include "engine/centre.h"
#include "engine/customer.h"
#include "engine/process/actors.h"
#include "engine/process/coverage.h"
#include "engine/process/joins.h"
#include "engine/process/launches.h"
#include "engine/process/messages.h"
#include "engine/process/monitors.h"
#include "engine/process/resources.h"
#include "engine/process/scheduler.h"
#include "engine/process/states.h"
#include "engine/routing.h"
#include "engine/sampler.h"
#include "runtime/heap.h"
#include "runtime/variables.h"

#include <inttypes.h>
#include <stdlib.h>

static AlgSimTask task_of(const Process *process) {
    return (AlgSimTask)((uint64_t)process->generation << 32 | (process->index + 1));
}

Process *process_of(const Engine *engine, AlgSimTask task) {
    size_t index = (size_t)(task & UINT32_MAX) - 1;
    if (!engine->processes || index >= engine->processes->all.count) return NULL;
    Process *process = engine->processes->all.items[index];
    return task_of(process) == task && process->activity != ACTIVITY_ENDED ? process : NULL;
}

static Ticks waited_of(const Process *process) {
    return process->belongings ? process->belongings->waited : 0;
}

static OwnRow inherited_row(const Process *process) {
    return process->belongings ? process->belongings->row : (OwnRow){0};
}

static const ProcessCalls calls = {process_grant_server, resources_end_visit, process_run_stage,
                                   states_note_change,   process_customer,    waited_of,
                                   inherited_row};

void process_init_all(Engine *engine) {
    const Model *model = engine->model;
    if (!engine->run->launches && !model->stages.count && !model->semaphore_count &&
        !model->channel_count && !(engine->sim->program->flags & ALGSIM_USES_PROCESSES))
        return;
    Processes *processes = engine->processes = NEW(&engine->arena, Processes);
    engine->process_calls = &calls;
    stacks_init(engine, &processes->stacks);
    ARENA_PUSH(&engine->arena, engine->resolutions, &processes->resolution);
    processes->has_stages = model->stages.count;
    processes->stalled_at = -1;
    LIST_EACH (measure, model->measures)
        processes->has_observed_measures |= measure->kind == MEASURE_OBSERVED;
    messages_init(engine);
    monitors_init(engine);
    actors_init(engine);
}

void process_fail_too_many(AlgSim *sim, const AlgSimProcess *type, int64_t limit, int line) {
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
        process_fail_too_many(engine->sim, type, engine->run->max_present, line);
    Process *process = pool_make(&processes->pool, &engine->arena, sizeof(Process));
    process->index = (uint32_t)processes->all.count;
    LIST_PUSH(processes->all, process);
    processes->record_times += (double)engine->now;
    return process;
}

ALWAYS_INLINE void make_ready(Engine *engine, Process *process, const AlgSimProcess *type,
                              int line) {
    process->type = type;
    process->gave_up = process->has_yet_to_arrive = false;
    process->coverage = COVERAGE_BY_CLOCK;
    process->line = line;
    process->activity = ACTIVITY_NEW;
    link_append(&engine->ready, &process->link);
}

/* The caller fills `saved` with the arguments. */
ALWAYS_INLINE Process *create(Engine *engine, const AlgSimProcess *type, int line) {
    Processes *processes = engine->processes;
    Process *process = LIKELY(processes && processes->pool.returned)
                           ? pool_take(&processes->pool, &engine->arena, sizeof(Process))
                           : make_process(engine, type, line);
    if (type->argument_count)
        stacks_reserve(engine, &engine->processes->stacks, process,
                       (size_t)type->argument_count * sizeof(AlgSimWord));
    make_ready(engine, process, type, line);
    return process;
}

Process *process_create(Engine *engine, const AlgSimProcess *type) {
    Process *process = create(engine, type, 0);
    coverage_begin_launched(engine, process);
    return process;
}

ALWAYS_INLINE void copy_arguments(Process *process, const AlgSimWord *arguments, int64_t count) {
    for (int64_t i = 0; i < count; i++) ((AlgSimWord *)process->saved)[i] = arguments[i];
}

Process *process_activate(Engine *engine, const AlgSimProcess *type, const AlgSimWord *arguments,
                          int line) {
    Process *process = create(engine, type, line);
    copy_arguments(process, arguments, type->argument_count);
    process_count_step(engine, line);
    if (engine->processes->has_observed_measures) coverage_begin_task(engine, process);
    if (engine->model->replays_traces)
        process_belongings(engine, process)->row = sampler_own_row(engine);
    return process;
}

static __attribute__((noinline)) AlgSimTask
activate_in_general(AlgSim *sim, const AlgSimProcess *type, const AlgSimWord *arguments, int line) {
    return sim->engine ? task_of(process_activate(sim->engine, type, arguments, line))
                       : launches_add(sim, type, arguments, line);
}

AlgSimTask algsim_activate(AlgSim *sim, const AlgSimProcess *type, const AlgSimWord *arguments,
                           int line) {
    Engine *engine = sim->engine;
    Processes *processes = engine ? engine->processes : NULL;
    Process *process = processes ? (Process *)processes->pool.returned : NULL;
    int64_t count = type->argument_count;
    if (!process || type->traits & ALGSIM_PROCESS_OBSERVES || engine->model->replays_traces ||
        (count && !stacks_has_room(process->size_class, (size_t)count * sizeof(AlgSimWord))) ||
        !process_count_usual_step(engine))
        return activate_in_general(sim, type, arguments, line);
    pool_take(&processes->pool, &engine->arena, sizeof(Process));
    make_ready(engine, process, type, line);
    copy_arguments(process, arguments, count);
    return task_of(process);
}

void algsim_give_up(AlgSim *sim, int line) {
    Process *process = process_running(sim, line);
    process->gave_up = true;
    process_set_fate(sim->engine, process, ALGSIM_OUTLET_ABANDONED);
}

int64_t algsim_gave_up(AlgSim *sim) {
    const Transaction *transaction = transaction_of(sim);
    if (transaction) return transaction->failed;
    /* The model's own code may run in the middle of a process's operation. */
    const Engine *engine = sim->engine;
    return engine && engine->running && engine->running->gave_up && !engine->caller;
}

void process_check_stall(Engine *engine, int line) {
    /* Each process may rightly take many steps in one instant, and a few may take very many. */
    enum { CHECK_EVERY = 1 << 20, FEWEST_STEPS = 50000000, STEPS_EACH = 1000 };
    Processes *processes = engine->processes;
    processes->until_stall_check = CHECK_EVERY;
    processes->stalled =
        processes->stalled_at == engine->now ? processes->stalled + CHECK_EVERY : 0;
    processes->stalled_at = engine->now;
    size_t actors = processes->all.count + engine->customers.made;
    if (processes->stalled < FEWEST_STEPS + STEPS_EACH * (int64_t)actors) return;
    const Process *process = engine->running ? engine->running : (Process *)engine->ready.previous;
    FAIL(engine->sim, line,
         "o relógio não avança: no instante %.10g, o processo '%s' repete esta operação sem fim; "
         "procure "
         "um laço em que nenhuma espera deixa o tempo passar",
         "the clock cannot advance: at time %.10g, the process '%s' repeats this operation without "
         "end; "
         "look "
         "for a loop in which no wait lets time pass",
         engine_time(engine, engine->now), process->type->name);
}

Ticks process_wait_so_far(Engine *engine, const Process *process) {
    Ticks wait = 0;
    /* Tasks that join one another in a circle never go on, so any answer will do for them. */
    for (size_t steps = engine->processes->all.count;
         process->activity == ACTIVITY_JOINING && steps; steps--) {
        wait += process->belongings->waited;
        process = process->object;
    }
    wait += process->belongings->waited;
    if (process->activity == ACTIVITY_JOINING_FIRST) return wait;
    if (process->activity > ACTIVITY_AT_CENTRE) return wait + engine->now - process->since;
    const Customer *customer = process->activity == ACTIVITY_AT_CENTRE ? process->object : NULL;
    if (!customer) return wait;
    return wait + customer->waited +
           (customer->visits ? centre_wait_so_far(engine, customer)
                             : engine->now - customer->since);
}

void process_end_join(Engine *engine, Process *process, bool in_time) {
    if (engine->processes->has_stages)
        process_add_wait(process, process_wait_so_far(engine, process->object));
    link_remove(&process->link);
    events_cancel(&engine->events, &process->slot);
    process->is_calling = false;
    process_wake(engine, process, in_time);
}

void process_abandon_all(Engine *engine) {
    if (!engine->processes) return;
    ObjectHeap *heap = engine->sim->heap;
    if (heap) {
        heap->count_actor = NULL;
        heap->now = NULL;
    }
    stacks_abandon(&engine->processes->stacks);
    free(engine->processes->all.items);
}

Belongings *process_belongings(Engine *engine, Process *process) {
    if (process->belongings) return process->belongings;
    Belongings *belongings =
        pool_take(&engine->processes->belongings, &engine->arena, sizeof(Belongings));
    /* The ring keeps its memory from one owner to the next. */
    *belongings = (Belongings){
        .observations = {belongings->observations.items, 0, 0, belongings->observations.room}};
    link_init(&belongings->joiners);
    link_init(&belongings->contenders);
    return process->belongings = belongings;
}

void process_run_stage(Engine *engine, const Target *stage, Customer *customer, AlgSimOutlet fate) {
    Process *process =
        create(engine, engine->model->stages.items[stage->index].process, stage->line);
    Belongings *belongings = process_belongings(engine, process);
    belongings->customer = customer;
    belongings->stage = stage;
    process_count_step(engine, stage->line);
    belongings->fate = fate;
    belongings->fate_time = engine->now;
    if (engine->processes->has_observed_measures) coverage_begin_stage(engine, process, customer);
}

static __attribute__((noinline)) void dispose_of_belongings(Engine *engine, Process *process) {
    Processes *processes = engine->processes;
    Belongings *belongings = process->belongings;
    AlgSimOutlet fate =
        belongings->fate_time == engine->now ? belongings->fate : ALGSIM_OUTLET_SERVED;
    while (!link_is_empty(&belongings->joiners)) {
        Process *joiner = (Process *)belongings->joiners.next;
        if (fate != ALGSIM_OUTLET_SERVED) process_set_fate(engine, joiner, fate);
        process_end_join(engine, joiner, true);
    }
    if (!link_is_empty(&belongings->contenders)) joins_end_contests(engine, process, fate);
    for (Taken *taken = belongings->taken, *next; taken; taken = next) {
        next = taken->next;
        pool_return(&processes->taken, taken);
    }
    Customer *customer = belongings->customer;
    const Target *stage = belongings->stage;
    if (customer) customer->waited += belongings->waited;
    process->belongings = NULL;
    pool_return(&processes->belongings, belongings);
    if (!customer) return;
    if (process->gave_up)
        routing_go(engine, customer, TO_NOWHERE, fate);
    else
        routing_send(engine, customer, &engine->model->stages.items[stage->index].edges, fate);
}

ALWAYS_INLINE void dispose_of(Engine *engine, Process *process) {
    process->activity = ACTIVITY_ENDED;
    process->generation++;
    if (process->coverage != COVERAGE_BY_CLOCK) coverage_end(engine, process);
    if (process->belongings) dispose_of_belongings(engine, process);
    pool_return(&engine->processes->pool, process);
}

void process_discard(Engine *engine, Process *process) {
    for (int64_t i = 0; i < process->type->argument_count; i++)
        variables_release_word(engine->sim, ((AlgSimWord *)process->saved)[i],
                               process_argument_kind(process->type, i));
    dispose_of(engine, process);
}

ALWAYS_INLINE int64_t yield(Engine *engine, char **from) {
    Resumption next = process_next(engine);
    return stack_switch(from, next.to, next.result, engine->sim);
}

SUSPENDS int64_t process_yield(Engine *engine, char **from) { return yield(engine, from); }

ALWAYS_INLINE void finish(Engine *engine, Process *process) {
    engine->running = NULL;
    dispose_of(engine, process);
    yield(engine, &process->stack_pointer);
}

static __attribute__((noinline)) SUSPENDS void finish_with_care(Engine *engine, Process *process) {
    const Customer *holder = process->servers;
    if (holder)
        FAIL(engine->sim, holder->line,
             "o processo '%s' terminou sem liberar o servidor de '%s' que requisitou aqui: falta "
             "libere",
             "the process '%s' ended without freeing the server of '%s' that it took here: libere "
             "is missing",
             process->type->name, holder->visits->centre->spec->name);
    finish(engine, process);
}

_Static_assert(offsetof(AlgSimHead, stack_limit) == 8 && offsetof(Process, type) == 16 &&
                   offsetof(Process, saved) == 24 && offsetof(AlgSimProcess, body) == 8,
               "the offsets in switch.S");

SUSPENDS void process_end(AlgSim *sim, Process *process) {
    if (process->servers || process->belongings || process->coverage != COVERAGE_BY_CLOCK)
        finish_with_care(sim->engine, process);
    else
        finish(sim->engine, process);
}

void process_fail_outside(AlgSim *sim, int line) {
    FAIL(sim, line, "só um processo pode fazer isto", "only a process can do this");
}
