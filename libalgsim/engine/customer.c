#include "engine/customer.h"

#include "engine/operation_calls.h"

#include <inttypes.h>

static void check_limit(Engine *engine) {
    int64_t limit = engine->run->max_present;
    if ((int64_t)engine->customers.made < limit) return;
    const CentreState *fullest = NULL;
    for (size_t i = 0; i < engine->model->centres.count; i++)
        if (!fullest || engine->centres[i].present > fullest->present)
            fullest = &engine->centres[i];
    double now = engine_time(engine, engine->now);
    if (!fullest || !fullest->present)
        FAIL(engine->sim, 0,
             "no instante %.10g, os clientes presentes passam do limite de %" PRId64
             " (--max-present)",
             "at time %.10g, the customers present exceed the limit of %" PRId64 " (--max-present)",
             now, limit);
    FAIL(engine->sim, fullest->spec->line,
         "no instante %.10g, os clientes presentes passam do limite de %" PRId64
         " (--max-present); %" PRId64 " estão em '%s', que deve estar sobrecarregado",
         "at time %.10g, the customers present exceed the limit of %" PRId64
         " (--max-present); %" PRId64 " are at '%s', which is probably overloaded",
         now, limit, fullest->present, fullest->spec->name);
}

Customer *customer_make(Engine *engine) {
    check_limit(engine);
    Customer *customer = pool_make(&engine->customers, &engine->arena, engine->customer_size);
    ARENA_PUSH(&engine->arena, engine->all_customers, customer);
    return customer;
}

Customer *customer_owner(const Engine *engine, Customer *customer) {
    if (!customer || customer->role == ROLE_CUSTOMER) return customer;
    return customer->role == ROLE_COPY ? customer->parent
                                       : engine->process_calls->customer(customer->process);
}

Customer *customer_at_hand(const Engine *engine) {
    if (engine->caller) return customer_owner(engine, engine->caller->customer);
    return engine->running ? engine->process_calls->customer(engine->running) : NULL;
}

void customer_trace(Engine *engine, TraceKind kind, const CentreState *centre, Customer *customer,
                    int64_t server) {
    if (centre->features & FEATURE_TEAM)
        engine->operation_calls->trace_team(engine, kind, centre, server);
    else
        customer_trace_team(engine, kind, centre, customer, server,
                            customer && server && centre->operations
                                ? engine->operation_calls->team_of(engine, customer)
                                : 0);
}

void customer_trace_team(Engine *engine, TraceKind kind, const CentreState *centre,
                         Customer *customer, int64_t server, size_t team) {
    if (engine->awaits_arrivals) return;
    TraceEvent event = {.time = engine_time(engine, engine->now),
                        .kind = kind,
                        .centre = centre_index(engine, centre),
                        .class_id = customer ? customer_class(customer) : NO_CLASS,
                        .customer = customer ? (int64_t)*customer_number(engine, customer) : 0,
                        .server = server,
                        .present = centre->present,
                        .visitor = customer,
                        .work =
                            customer && kind == TRACE_END ? engine_time(engine, customer->work) : 0,
                        .team = team,
                        .is_past_window = engine->phase == PHASE_FOLLOWING};
    engine->run->trace(engine->run->observer, engine->model, &event);
}
