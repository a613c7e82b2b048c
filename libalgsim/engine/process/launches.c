#include "engine/process/launches.h"

#include "engine/process/actors.h"
#include "engine/process/process.h"
#include "runtime/variables.h"

#include <stdlib.h>

/* What the main program activated: each process's arguments follow those of the one before. */
typedef struct Launches {
    LIST(const AlgSimProcess *) types;
    LIST(AlgSimWord) arguments;
} Launches;

AlgSimTask launches_add(AlgSim *sim, const AlgSimProcess *type, const AlgSimWord *arguments,
                        int line) {
    if (sim->describing) queries_fail_outside_run(sim, line);
    if (!sim->launches) sim->launches = memory_zeroed(1, sizeof(Launches));
    Launches *launches = sim->launches;
    if (launches->types.count >= ALGSIM_DEFAULT_MAX_PRESENT)
        process_fail_too_many(sim, type, ALGSIM_DEFAULT_MAX_PRESENT, line);
    LIST_PUSH(launches->types, type);
    for (int64_t i = 0; i < type->argument_count; i++) LIST_PUSH(launches->arguments, arguments[i]);
    /* Each replication creates these first and in this order, so this is the task that it will
     * have. */
    return (AlgSimTask)launches->types.count;
}

void engine_copy_launches(AlgSim *sim, const AlgSim *from) {
    if (!from->launches) return;
    Launches *copy = sim->launches = memory_zeroed(1, sizeof *copy);
    const AlgSimWord *argument = from->launches->arguments.items;
    LIST_EACH (type, from->launches->types) {
        LIST_PUSH(copy->types, *type);
        for (int64_t i = 0; i < (*type)->argument_count; i++)
            LIST_PUSH(copy->arguments,
                      variables_copy_word(sim, *argument++, process_argument_kind(*type, i)));
    }
}

const char *engine_first_launch(const AlgSim *sim) { return sim->launches->types.items[0]->name; }

void engine_drop_launches(AlgSim *sim) {
    Launches *launches = sim->launches;
    if (!launches) return;
    const AlgSimWord *argument = launches->arguments.items;
    LIST_EACH (type, launches->types)
        for (int64_t i = 0; i < (*type)->argument_count; i++)
            variables_release_word(sim, *argument++, process_argument_kind(*type, i));
    free(launches->types.items);
    free(launches->arguments.items);
    free(launches);
    sim->launches = NULL;
}

void launches_activate(Engine *engine) {
    const Launches *launches = engine->run->launches;
    if (!launches) return;
    const AlgSimWord *argument = launches->arguments.items;
    LIST_EACH (type, launches->types) {
        Process *process = process_create(engine, *type);
        AlgSimWord *words = process->saved;
        for (int64_t i = 0; i < (*type)->argument_count; i++)
            words[i] =
                variables_copy_word(engine->sim, *argument++, process_argument_kind(*type, i));
        if ((*type)->traits & ALGSIM_PROCESS_IS_METHOD) actors_post(engine, process, 0);
    }
}
