#include "engine/process/process.h"

#include "engine/process/launches.h"
#include "engine/process/messages.h"
#include "engine/routing.h"
#include "engine/stall.h"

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

void process_init_all(Engine *engine) {
    const Model *model = engine->model;
    if (!engine->run->launches && !model->stages.count && !model->semaphore_count &&
        !model->channel_count && !(engine->sim->program->flags & ALGSIM_USES_PROCESSES))
        return;
    Processes *processes = engine->processes = NEW(&engine->arena, Processes);
    stacks_init(engine, &processes->stacks);
    ARENA_PUSH(&engine->arena, engine->resolutions, &processes->resolution);
    messages_init(engine);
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

Process *process_create(Engine *engine, const AlgSimProcess *type) {
    return create(engine, type, 0);
}

AlgSimTask algsim_activate(AlgSim *sim, const AlgSimProcess *type, const AlgSimWord *arguments,
                           int line) {
    if (!sim->engine) return launches_add(sim, type, arguments, line);
    Process *process = create(sim->engine, type, line);
    for (int64_t i = 0; i < type->argument_count; i++)
        ((AlgSimWord *)process->saved)[i] = arguments[i];
    return task_of(process);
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
    if (UNLIKELY(processes->stages_at_once > STALL_FEWEST_EVENTS))
        stall_check_repeats(engine, processes->stages_at_once, stage->line, type->name);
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
        routing_send(engine, customer, &engine->model->stages.items[stage->index].edges,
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
             process->type->name, holder->visits->centre->spec->name);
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
