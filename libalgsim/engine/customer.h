/* Making and recycling customers. */
#ifndef ENGINE_CUSTOMER_H
#define ENGINE_CUSTOMER_H

#include "engine/state.h"

/* Fails at --max-present, naming the longest queue. */
Customer *customer_make(Engine *engine);

/* As the last user left it, or zeroed. */
static inline Customer *customer_take(Engine *engine) {
    if (UNLIKELY(!engine->customers.returned)) return customer_make(engine);
    return pool_take(&engine->customers, &engine->arena, engine->customer_size);
}

static inline Customer *customer_new(Engine *engine, Role role, uint32_t class_id) {
    Customer *customer = customer_take(engine);
    customer->role = (uint8_t)role;
    customer->class_id = customer->trip_class = class_id;
    customer->waited = 0;
    return customer;
}

static inline void customer_free(Engine *engine, Customer *customer) {
    pool_return(&engine->customers, customer);
}

/* The customer whose attributes a copy or a process sees; NULL for a process that no source sent.
 */
Customer *customer_owner(const Engine *engine, Customer *customer);
/* The one for whom the program's code is running, or NULL. */
Customer *customer_at_hand(const Engine *engine);

static inline bool customer_entered_in_window(const Engine *engine, const Customer *customer) {
    return window_measures(&engine->accumulator.window,
                           engine->trips_are_visits ? customer->batch : customer->trip_batch);
}

/* Only in a traced run. */
static inline double *customer_number(const Engine *engine, Customer *customer) {
    return &customer->attributes[engine->model->attribute_names.count];
}

/* `customer` may be NULL; `server` counts from 1, with 0 for none. */
void customer_trace(Engine *engine, TraceKind kind, const CentreState *centre, Customer *customer,
                    int64_t server);
/* The same, where the caller knows the team. */
void customer_trace_team(Engine *engine, TraceKind kind, const CentreState *centre,
                         Customer *customer, int64_t server, size_t team);

#endif
