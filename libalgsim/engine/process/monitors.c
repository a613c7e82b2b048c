#include "engine/process/monitors.h"

#include "engine/process/resources.h"
#include "engine/process/scheduler.h"

typedef struct Monitor {
    AlgSimMonitor shown;
    Link signallers;
} Monitor;

typedef struct Condition {
    Link waiters;
    int64_t length;
} Condition;

void monitors_init(Engine *engine) {
    Processes *processes = engine->processes;
    size_t count = engine->model->centres.count;
    for (size_t i = 0; i < count; i++) {
        if (engine->model->centres.items[i].use != ALGSIM_USE_MONITOR) continue;
        if (!processes->monitors) processes->monitors = NEW_ARRAY(&engine->arena, Monitor, count);
        link_init(&processes->monitors[i].signallers);
    }
}

static bool is_of_monitor(const Customer *holder) {
    return holder->visits->centre->spec->use == ALGSIM_USE_MONITOR;
}

static SUSPENDS void enter(Engine *engine, Process *process, size_t centre, int line) {
    /* Entering does not make up for a requisite or a visite that has just failed. */
    const Belongings *belongings = process->belongings;
    AlgSimOutlet fate = belongings && belongings->fate_time == engine->now ? belongings->fate
                                                                           : ALGSIM_OUTLET_SERVED;
    Ticks called = engine->now;
    if (!resources_add_holder(engine, process, process_customer(process), centre, line)->begun)
        process_suspend(engine, process, ACTIVITY_AT_CENTRE, line);
    if (engine->now == called) process_set_fate(engine, process, fate);
}

SUSPENDS AlgSimMonitor *algsim_monitor_enter(AlgSim *sim, AlgSimName name, int64_t member,
                                             int line) {
    Process *process = process_running(sim, line);
    size_t centre = running_member(sim->engine, name, member, line);
    enter(sim->engine, process, centre, line);
    return &sim->engine->processes->monitors[centre].shown;
}

static void hand_over(Engine *engine, Customer *holder, Process *heir) {
    holder->process = heir;
    holder->link.next = (Link *)heir->servers;
    heir->servers = holder;
    process_end_wait(engine, heir, true);
}

bool monitors_resume_signaller(Engine *engine, Customer *holder) {
    if (!is_of_monitor(holder)) return false;
    Monitor *monitor = &engine->processes->monitors[centre_index(engine, holder->visits->centre)];
    if (link_is_empty(&monitor->signallers)) return false;
    hand_over(engine, holder, link_pop(&monitor->signallers));
    return true;
}

static void let_go(Engine *engine, Customer *holder) {
    if (!monitors_resume_signaller(engine, holder)) resources_release(engine, holder);
}

void algsim_monitor_leave(AlgSim *sim, AlgSimMonitor *monitor, int line) {
    Process *process = process_running(sim, line);
    Engine *engine = sim->engine;
    Customer *holder = resources_take_holder(
        process, &engine->centres[(Monitor *)monitor - engine->processes->monitors]);
    if (holder) let_go(engine, holder); /* a cancelled task has none */
}

/* Takes from the process the monitor that it entered last, and leaves its centre in `value`. */
static Customer *take_lock(Engine *engine, Process *process) {
    const Customer *holder = process->servers;
    while (!is_of_monitor(holder)) holder = (Customer *)holder->link.next;
    process->value = (int64_t)centre_index(engine, holder->visits->centre);
    return resources_take_holder(process, holder->visits->centre);
}

static Condition *condition_at(Engine *engine, AlgSimWord *word) {
    if (!word->pointer) {
        Condition *condition = word->pointer = NEW(&engine->arena, Condition);
        link_init(&condition->waiters);
    }
    return word->pointer;
}

static double length_of_condition(const void *condition) {
    return (double)((const Condition *)condition)->length;
}

int64_t algsim_condition_length(AlgSim *sim, AlgSimWord *word) {
    const Condition *condition = condition_at(sim->engine, word);
    await_note_read(sim->engine, condition, length_of_condition);
    return condition->length;
}

static void take_off_condition(Engine *engine, Process *process) {
    Condition *condition = process->object;
    link_remove(&process->link);
    condition->length--;
    events_cancel(&engine->events, &process->slot);
    await_note_change(engine, condition);
}

void monitors_leave_condition(Engine *engine, Process *process) {
    take_off_condition(engine, process);
    process_end_wait(engine, process, false);
}

SUSPENDS int64_t algsim_condition_wait(AlgSim *sim, AlgSimWord *word, double deadline, int line) {
    Process *process = process_running(sim, line);
    Engine *engine = sim->engine;
    Condition *condition = condition_at(engine, word);
    process_count_step(engine, line);
    process_set_deadline(engine, process, deadline, line);
    let_go(engine, take_lock(engine, process));
    size_t centre = (size_t)process->value;
    process->object = condition;
    link_append(&condition->waiters, &process->link);
    condition->length++;
    if (process_suspend(engine, process, ACTIVITY_ON_CONDITION, line)) return true;
    if (!process->gave_up) enter(engine, process, centre, line);
    return false;
}

SUSPENDS void algsim_condition_signal(AlgSim *sim, AlgSimWord *word, int line) {
    Process *process = process_running(sim, line);
    Engine *engine = sim->engine;
    const Condition *condition = word->pointer;
    if (!condition || !condition->length) {
        stack_return(0);
        return;
    }
    Process *waiter = (Process *)condition->waiters.next;
    take_off_condition(engine, waiter);
    hand_over(engine, take_lock(engine, process), waiter);
    /* Nothing else may run between the signal and the waiter. */
    link_remove(&waiter->link);
    link_prepend(&engine->ready, &waiter->link);
    link_append(&engine->processes->monitors[process->value].signallers, &process->link);
    process_suspend(engine, process, ACTIVITY_SIGNALLING, line);
}
