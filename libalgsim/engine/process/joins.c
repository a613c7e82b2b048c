#include "engine/process/joins.h"

#include "engine/process/scheduler.h"

static void check_task(AlgSim *sim, AlgSimTask task, int line) {
    if (!task)
        FAIL(sim, line, "esta tarefa ainda não recebeu nenhum processo de ative",
             "this tarefa has not yet been given a process by ative");
}

SUSPENDS int64_t process_join(Engine *engine, Process *process, Process *other, int line) {
    process->object = other;
    link_append(&process_belongings(engine, other)->joiners, &process->link);
    if (engine->processes->has_stages)
        process_belongings(engine, process)->waited -= process_wait_so_far(engine, other);
    return process_suspend(engine, process, ACTIVITY_JOINING, line);
}

SUSPENDS int64_t algsim_join(AlgSim *sim, AlgSimTask task, double deadline, int line) {
    Process *process = process_running(sim, line);
    Engine *engine = sim->engine;
    check_task(sim, task, line);
    process_count_step(engine, line);
    Process *other = process_of(engine, task);
    if (!other) return stack_return(true);
    process_set_deadline(engine, process, deadline, line);
    return process_join(engine, process, other, line);
}

SUSPENDS int64_t algsim_join_first(AlgSim *sim, const AlgSimTask *tasks, int64_t count, int line) {
    Process *process = process_running(sim, line);
    Engine *engine = sim->engine;
    if (!count)
        FAIL(sim, line, "junte_primeiro precisa de pelo menos uma tarefa",
             "junte_primeiro needs at least one tarefa");
    process_count_step(engine, line);
    for (int64_t i = 0; i < count; i++) check_task(sim, tasks[i], line);
    for (int64_t i = 0; i < count; i++)
        if (!process_of(engine, tasks[i])) return stack_return(i + 1);

    AwaitedTask *first = NULL, **last = &first;
    for (int64_t i = 0; i < count; i++, last = &(*last)->next) {
        Process *task = process_of(engine, tasks[i]);
        Belongings *belongings = process_belongings(engine, task);
        *last = pool_take(&engine->processes->contenders, &engine->arena, sizeof(AwaitedTask));
        **last = (AwaitedTask){.waiter = process, .task = task, .position = i + 1};
        if (engine->processes->has_stages)
            (*last)->earlier_wait = process_wait_so_far(engine, task);
        link_append(&belongings->contenders, &(*last)->link);
    }
    process->object = first;
    return process_suspend(engine, process, ACTIVITY_JOINING_FIRST, line);
}

void joins_end_contest(Engine *engine, Process *waiter, int64_t position) {
    for (AwaitedTask *contender = waiter->object, *next; contender; contender = next) {
        next = contender->next;
        link_remove(&contender->link);
        pool_return(&engine->processes->contenders, contender);
    }
    process_wake(engine, waiter, position);
}

void joins_end_contests(Engine *engine, Process *task, AlgSimOutlet fate) {
    Belongings *belongings = task->belongings;
    while (!link_is_empty(&belongings->contenders)) {
        const AwaitedTask *winner = (AwaitedTask *)belongings->contenders.next;
        if (fate != ALGSIM_OUTLET_SERVED) process_set_fate(engine, winner->waiter, fate);
        process_add_wait(winner->waiter, belongings->waited - winner->earlier_wait);
        joins_end_contest(engine, winner->waiter, winner->position);
    }
}
