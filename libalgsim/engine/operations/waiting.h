/* Those who wait at an operated centre, and which of them start next. */
#ifndef ENGINE_OPERATIONS_WAITING_H
#define ENGINE_OPERATIONS_WAITING_H

#include "engine/operations/job.h"

/* By the job's state, which is JOB_QUEUED or JOB_RESUMING. */
void waiting_add(Engine *engine, CentreState *centre, Customer *customer);
void waiting_remove(Engine *engine, CentreState *centre, Customer *customer);
/* Takes out the next customer, batch or set of parts, and gives its leader. */
Customer *waiting_take(Engine *engine, CentreState *centre);
/* The servers that the next to start needs. */
int64_t waiting_width(const Engine *engine, const CentreState *centre);
/* The customer that would be pushed out first, or NULL. */
Customer *waiting_lowest(const Engine *engine, const CentreState *centre);

/* Since when the oldest has waited; somebody must be waiting. */
static inline Ticks waiting_since(const Operations *operations) {
    return ((const Job *)operations->by_age.next)->queued;
}

/* Whether a service could start, given servers. */
static inline bool waiting_is_ready(const Engine *engine, const CentreState *centre) {
    const Operations *operations = centre->operations;
    if (link_is_empty(&operations->by_age)) return false;
    if (operations->is_simple || !link_is_empty(&centre->resumed)) return true;
    return !operations->parts_short &&
           (operations->in_queues >= operations->batch_minimum ||
            engine->now - waiting_since(operations) >= operations->batch_wait);
}

/* Whether the next batch has room for those who may yet arrive in this instant. */
static inline bool waiting_may_grow(const Engine *engine, const CentreState *centre) {
    return centre->operations->in_queues < centre->operations->batch_limit &&
           link_is_empty(&centre->resumed) && !engine->is_reviewing;
}

#endif
