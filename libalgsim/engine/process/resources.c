#include "engine/process/resources.h"

#include "engine/centre_steps.h"
#include "engine/operations/operations.h"
#include "engine/passive_queue.h"
#include "engine/process/coverage.h"
#include "engine/process/scheduler.h"
#include "model/rules.h"

#include <math.h>

void resources_end_visit(Engine *engine, Customer *customer) {
    Process *process = customer->process;
    process_add_wait(process, customer->waited);
    process_set_fate(engine, process, customer->outlet);
    process_wake(engine, process, customer->outlet == ALGSIM_OUTLET_SERVED);
    customer_free(engine, customer);
}

static __attribute__((noinline)) void check_arrival(AlgSim *sim, const Centre *spec, Role role,
                                                    double priority, int line) {
    if (isinf(priority)) ENFORCE(sim, line, rule_property, ALGSIM_PROPERTY_PRIORITY, priority);
    if (!(role == ROLE_HOLDER ? spec->held : spec->visited))
        FAIL(sim, line, "o modelo não anunciou este uso de '%s' (algsim_used_by_processes)",
             "the model did not announce this use of '%s' (algsim_used_by_processes)", spec->name);
}

ALWAYS_INLINE Customer *new_stand_in(Engine *engine, Process *process, const Customer *owner,
                                     Role role, double priority, int line) {
    Customer *customer = customer_new(engine, role, owner ? owner->class_id : UINT32_MAX);
    customer->process = process;
    customer->line = line;
    if (role == ROLE_VISITOR) customer->work = process->value;
    customer->priority = !isnan(priority) ? priority : owner ? owner->priority : 0;
    return customer;
}

/* The customer that stands for the process; NULL if it was lost. */
ALWAYS_INLINE Customer *stand_in(Engine *engine, Process *process, Customer *owner, size_t index,
                                 Role role, double priority, int line) {
    CentreState *centre = &engine->centres[index];
    if (UNLIKELY(isinf(priority) ||
                 !(role == ROLE_HOLDER ? centre->spec->held : centre->spec->visited)))
        check_arrival(engine->sim, centre->spec, role, priority, line);
    Customer *customer = new_stand_in(engine, process, owner, role, priority, line);
    if (UNLIKELY(engine->run->trace))
        *customer_number(engine, customer) =
            owner ? *customer_number(engine, owner) : (double)++engine->customer_serial;
    process_count_step(engine, line);
    if (UNLIKELY(process->has_yet_to_arrive)) coverage_arrive(engine, process);
    process->value = (int64_t)index;
    if (UNLIKELY(centre->features & FEATURE_BLOCKS) &&
        routing_hold_outside(engine, centre, customer)) {
        customer->begun = false;
        customer->slot = 0;
        return process->object = customer;
    }
    /* The usual centre of a process has its own copy of the steps. */
    bool is_usual = role == ROLE_HOLDER && centre->features == FEATURE_HELD;
    if (LIKELY(is_usual) ? arrive(engine, centre, customer, FEATURE_HELD, SHAPE_ANY)
                         : centre_admit(engine, centre, customer))
        return process->object = customer;
    process_set_fate(engine, process, ALGSIM_OUTLET_LOST);
    customer_free(engine, customer);
    return NULL;
}

static __attribute__((noinline)) SUSPENDS int64_t request_in_general(Engine *engine, size_t centre,
                                                                     double priority, int line) {
    Process *process = engine->running;
    const Customer *holder =
        stand_in(engine, process, process_customer(process), centre, ROLE_HOLDER, priority, line);
    if (!holder || (holder->begun && !holder->slot)) return stack_return(holder != NULL);
    return process_suspend(engine, process, ACTIVITY_AT_CENTRE, line);
}

SUSPENDS int64_t algsim_request(AlgSim *sim, AlgSimName name, int64_t member, double priority,
                                int line) {
    Process *process = process_running(sim, line);
    Engine *engine = sim->engine;
    size_t index = running_member(engine, name, member, line);
    CentreState *centre = &engine->centres[index];
    if (UNLIKELY(centre->features != FEATURE_HELD || !centre->spec->held || !isnan(priority) ||
                 centre_is_full(centre) || process->has_yet_to_arrive ||
                 engine_is_following(engine) || !engine->customers.returned ||
                 !process_count_usual_step(engine)))
        return request_in_general(engine, index, priority, line);
    Customer *holder =
        new_stand_in(engine, process, process_customer(process), ROLE_HOLDER, NAN, line);
    ASSUME(!engine_is_following(engine));
    note_arrival(engine, centre, holder, FEATURE_HELD);
    take_place(engine, centre, holder, FEATURE_HELD, SHAPE_ANY);
    if (centre->free > 0) {
        take_server(engine, centre, holder, FEATURE_HELD);
        process_keep_server(engine, process, holder);
        return stack_return(true);
    }
    join_queue(engine, centre, holder, FEATURE_HELD);
    process->object = holder;
    process->value = (int64_t)index;
    return process_suspend(engine, process, ACTIVITY_AT_CENTRE, line);
}

Customer *resources_add_holder(Engine *engine, Process *process, Customer *owner, size_t centre,
                               int line) {
    return stand_in(engine, process, owner, centre, ROLE_HOLDER, NAN, line);
}

/* A negative `work` leaves it to the centre. */
ALWAYS_INLINE int64_t visit(Engine *engine, Process *process, size_t centre, Ticks work, int line) {
    process->value = work;
    if (!stand_in(engine, process, process_customer(process), centre, ROLE_VISITOR, NAN, line))
        return stack_return(false);
    return process_suspend(engine, process, ACTIVITY_AT_CENTRE, line);
}

SUSPENDS int64_t algsim_visit(AlgSim *sim, AlgSimName name, int64_t member, int line) {
    Process *process = process_running(sim, line);
    return visit(sim->engine, process, running_member(sim->engine, name, member, line), -1, line);
}

static __attribute__((noinline)) Ticks work_in_ticks(Engine *engine, CentreState *centre,
                                                     double work, int line) {
    work = clamp_rounding(engine, work);
    if (!(work >= 0 && work < INFINITY))
        ENFORCE(engine->sim, line, rule_range, spelt(engine->sim->language, "visite"),
                RANGE_DURATION, work);
    if (!(centre->features & FEATURE_HELD)) centre_add_feature(centre, FEATURE_HELD);
    engine->processes->resolution.line = line;
    return resolution_ticks(engine, &engine->processes->resolution, work);
}

SUSPENDS int64_t algsim_visit_for(AlgSim *sim, AlgSimName name, int64_t member, double work,
                                  int line) {
    Process *process = process_running(sim, line);
    Engine *engine = sim->engine;
    size_t centre = running_member(engine, name, member, line);
    return visit(engine, process, centre,
                 work_in_ticks(engine, &engine->centres[centre], work, line), line);
}

ALWAYS_INLINE void release(Engine *engine, CentreState *centre, Customer *holder,
                           unsigned features) {
    holder->work = engine->now - holder->since;
    stop_working(engine, centre, holder, features);
    leave(engine, centre, holder, engine->now, TRACE_END, features, SHAPE_ANY);
    if (features & FEATURE_BLOCKS) routing_admit_entrants(engine, centre);
}

static __attribute__((noinline)) void release_in_general(Engine *engine, CentreState *centre,
                                                         Customer *holder) {
    if (centre->operations)
        operations_release(engine, holder);
    else
        release(engine, centre, holder, centre->features);
}

Customer *resources_take_holder(Process *process, const CentreState *centre) {
    Customer *holder = process->servers, *previous = NULL;
    for (; holder && holder->visits->centre != centre; holder = (Customer *)holder->link.next)
        previous = holder;
    if (holder && previous)
        previous->link.next = holder->link.next;
    else if (holder)
        process->servers = (Customer *)holder->link.next;
    return holder;
}

void resources_release(Engine *engine, Customer *holder) {
    CentreState *centre = holder->visits->centre;
    if (LIKELY(centre->features == FEATURE_HELD))
        release(engine, centre, holder, FEATURE_HELD);
    else
        release_in_general(engine, centre, holder);
    if (UNLIKELY(centre->spec->on_leaving))
        program_execute(engine, centre->spec->on_leaving, &centre->owner, holder);
    customer_free(engine, holder);
}

static __attribute__((noinline)) void release_any(Engine *engine, const CentreState *centre,
                                                  int line) {
    Process *process = engine->running;
    Customer *holder = resources_take_holder(process, centre);
    if (!holder)
        FAIL(engine->sim, line,
             "o processo '%s' tenta liberar '%s' sem ter requisitado um servidor dele",
             "the process '%s' frees '%s' without holding a server of it", process->type->name,
             centre->spec->name);
    resources_release(engine, holder);
}

/* The usual case is the server last taken, at a plain centre whose next in line is a holder too. */
void algsim_release(AlgSim *sim, AlgSimName name, int64_t member, int line) {
    Process *process = process_running(sim, line);
    Engine *engine = sim->engine;
    CentreState *centre = &engine->centres[running_member(engine, name, member, line)];
    Customer *holder = process->servers, *next = (Customer *)centre->queue.list.next;
    if (UNLIKELY(!holder || holder->visits != &centre->visits || centre->features != FEATURE_HELD ||
                 centre->spec->on_leaving ||
                 (centre->present > centre->serving && next->role != ROLE_HOLDER) ||
                 holder->arrived <= engine->careful_until ||
                 !recorder_has_room(&centre->visits.recorder))) {
        release_any(engine, centre, line);
        return;
    }
    recorder_push(&centre->visits.recorder, FATE_SERVED, holder->arrived, holder->started,
                  engine->now);
    process->servers = (Customer *)holder->link.next;
    free_server(engine, centre, holder, FEATURE_HELD);
    give_up_place(centre, holder);
    customer_free(engine, holder);
    if (centre->present == centre->serving) return;
    take_next(engine, centre, FEATURE_HELD);
    ASSUME(next->role == ROLE_HOLDER);
    take_server(engine, centre, next, FEATURE_HELD);
    process_keep_server(engine, next->process, next);
    process_wake(engine, next->process, true);
}
