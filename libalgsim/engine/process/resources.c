#include "engine/process/resources.h"

#include "engine/station_steps.h"
#include "model/rules.h"

#include <math.h>

static void dismiss(Engine *engine, Customer *customer) {
    Customer *owner = process_customer(customer->process);
    if (owner) owner->waited += customer->waited;
    customer_free(engine, customer);
}

void resources_end_visit(Engine *engine, Customer *customer) {
    process_wake(engine, customer->process, customer->outlet == ALGSIM_OUTLET_SERVED);
    dismiss(engine, customer);
}

static __attribute__((noinline)) void check_arrival(AlgSim *sim, const Centre *centre, Role role,
                                                    double priority, int line) {
    if (isinf(priority)) ENFORCE(sim, line, rule_property, ALGSIM_PROPERTY_PRIORITY, priority);
    if (!(role == ROLE_HOLDER ? centre->held : centre->visited))
        FAIL(sim, line, "o modelo não anunciou este uso de '%s' (algsim_used_by_processes)",
             "the model did not announce this use of '%s' (algsim_used_by_processes)",
             centre->name);
}

/* The customer that stands for the process; NULL if it was lost. */
ALWAYS_INLINE Customer *stand_in(Engine *engine, Process *process, size_t centre, Role role,
                                 double priority, int line) {
    Station *station = &engine->stations[centre];
    if (UNLIKELY(isinf(priority) ||
                 !(role == ROLE_HOLDER ? station->centre->held : station->centre->visited)))
        check_arrival(engine->sim, station->centre, role, priority, line);
    Customer *owner = process_customer(process),
             *customer = customer_new(engine, role, owner ? owner->customers : UINT32_MAX);
    customer->process = process;
    customer->line = line;
    customer->priority = !isnan(priority) ? priority : owner ? owner->priority : 0;
    if (UNLIKELY(engine->run->trace))
        *customer_number(engine, customer) =
            owner ? *customer_number(engine, owner) : (double)++engine->customer_serial;
    /* The usual centre of a process has its own copy of the steps. */
    bool is_usual = role == ROLE_HOLDER && station->features == FEATURE_HELD;
    if (LIKELY(is_usual) ? arrive(engine, station, customer, FEATURE_HELD, SHAPE_ANY)
                         : station_admit(engine, station, customer))
        return process->object = customer;
    customer_free(engine, customer);
    return NULL;
}

SUSPENDS int64_t algsim_request(AlgSim *sim, AlgSimName centre, int64_t member, double priority,
                                int line) {
    Process *process = process_running(sim, line);
    Engine *engine = sim->engine;
    const Customer *holder = stand_in(engine, process, running_member(engine, centre, member, line),
                                      ROLE_HOLDER, priority, line);
    if (!holder || holder->begun) return holder != NULL;
    return process_suspend(engine, process, ACTIVITY_AT_CENTRE, line);
}

SUSPENDS int64_t algsim_visit(AlgSim *sim, AlgSimName centre, int64_t member, int line) {
    Process *process = process_running(sim, line);
    Engine *engine = sim->engine;
    if (!stand_in(engine, process, running_member(engine, centre, member, line), ROLE_VISITOR, NAN,
                  line))
        return false;
    return process_suspend(engine, process, ACTIVITY_AT_CENTRE, line);
}

ALWAYS_INLINE void release(Engine *engine, Station *station, Customer *holder, unsigned features) {
    holder->work = engine->now - holder->since;
    stop_working(engine, station, holder, features);
    leave(engine, station, holder, engine->now, TRACE_END, features, SHAPE_ANY);
    if (features & FEATURE_BLOCKS) routing_admit_entrants(engine, station);
}

static __attribute__((noinline)) void release_in_general(Engine *engine, Station *station,
                                                         Customer *holder) {
    release(engine, station, holder, station->features);
}

void algsim_release(AlgSim *sim, AlgSimName centre, int64_t member, int line) {
    Process *process = process_running(sim, line);
    Engine *engine = sim->engine;
    Station *station = &engine->stations[running_member(engine, centre, member, line)];
    Customer *holder = process->servers, *previous = NULL;
    for (; holder && holder->lane->station != station; holder = (Customer *)holder->link.next)
        previous = holder;
    if (!holder)
        FAIL(sim, line, "o processo '%s' tenta liberar '%s' sem ter requisitado um servidor dele",
             "the process '%s' frees '%s' without holding a server of it", process->type->name,
             station->centre->name);
    if (previous)
        previous->link.next = holder->link.next;
    else
        process->servers = (Customer *)holder->link.next;
    if (LIKELY(station->features == FEATURE_HELD))
        release(engine, station, holder, FEATURE_HELD);
    else
        release_in_general(engine, station, holder);
    if (UNLIKELY(station->centre->on_leaving))
        program_execute(engine, station->centre->on_leaving, &station->owner, holder);
    dismiss(engine, holder);
}
