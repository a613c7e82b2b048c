/* Those who wait at an operated centre, and which of them start next. `traits` are the centre's. */
#ifndef ENGINE_OPERATIONS_WAITING_H
#define ENGINE_OPERATIONS_WAITING_H

#include "engine/centre_steps.h"
#include "engine/operations/job.h"

/* These two go by the job's state, which is JOB_QUEUED or JOB_RESUMING. */
void waiting_add(Engine *engine, CentreState *centre, Customer *customer);
void waiting_remove(Engine *engine, CentreState *centre, Customer *customer);
/* The next batch or set of parts, as a ring. */
Customer *waiting_take_several(Engine *engine, CentreState *centre);
/* The customer that would be pushed out first, or NULL. */
Customer *waiting_lowest(const Engine *engine, const CentreState *centre);
void waiting_rank(Engine *engine, Operations *operations, Customer *customer);

ALWAYS_INLINE void count_queued(const Customer *customer, Operations *operations, int64_t change,
                                unsigned traits) {
    if (!(traits & TRAIT_TOGETHER)) return;
    operations->in_queues += change;
    if (!operations->first_part) return;
    size_t fewer = customer->visits->queue->count - (change > 0);
    if (fewer + 1 == class_operations(customer->visits)->parts)
        operations->parts_short -= (size_t)change;
}

ALWAYS_INLINE void waiting_join(Engine *engine, CentreState *centre, Customer *customer, Job *job,
                                unsigned traits) {
    Operations *operations = centre->operations;
    job->queued = engine->now;
    /* Only the last can change lines, and only before its service has begun. */
    if (traits & TRAIT_JOCKEYING && customer->begun)
        link_prepend(&operations->by_age, &job->by_age);
    else
        link_append(&operations->by_age, &job->by_age);
    if (traits & TRAIT_RANKS) waiting_rank(engine, operations, customer);
    if (job->state == JOB_RESUMING) {
        link_prepend(&centre->resumed, &customer->link);
    } else {
        join_queue(engine, centre, customer, centre->features);
        count_queued(customer, operations, 1, traits);
    }
}

/* For one who has left its queue. */
ALWAYS_INLINE Customer *waiting_forget(Engine *engine, Operations *operations, Customer *customer,
                                       unsigned traits) {
    Job *job = job_of(engine, customer);
    link_remove(&job->by_age);
    if (traits & TRAIT_RANKS && job->by_priority.position != NOT_IN_HEAP)
        heap_remove(&operations->by_priority, job->by_priority.position);
    if (job->state == JOB_QUEUED) count_queued(customer, operations, -1, traits);
    return customer;
}

/* Only a failure leaves somebody to resume, and servers that fail are numbered. */
ALWAYS_INLINE bool waiting_has_resumed(const CentreState *centre, unsigned traits) {
    return traits & TRAIT_NUMBERED && !link_is_empty(&centre->resumed);
}

/* Takes out the next customer, batch or set of parts, and gives its leader. */
ALWAYS_INLINE Customer *waiting_take(Engine *engine, CentreState *centre, unsigned traits) {
    bool resumes = waiting_has_resumed(centre, traits);
    if (traits & TRAIT_TOGETHER && !resumes) return waiting_take_several(engine, centre);
    return waiting_forget(engine, centre->operations,
                          resumes ? link_pop(&centre->resumed)
                                  : take_next(engine, centre, centre->features & FEATURE_ORDERED),
                          traits);
}

/* The servers that the next to start needs. */
ALWAYS_INLINE int64_t waiting_width(const Engine *engine, const CentreState *centre,
                                    unsigned traits) {
    if (!(traits & TRAIT_WIDTHS)) return 1;
    const Customer *next = waiting_has_resumed(centre, traits)
                               ? (const Customer *)centre->resumed.next
                           : centre->discipline->rank ? priority_queue_oldest(&centre->queue.ranked)
                                                      : (const Customer *)centre->queue.list.next;
    return job_of(engine, next)->width;
}

/* Since when the oldest has waited; somebody must be waiting. */
static inline Ticks waiting_since(const Operations *operations) {
    return ((const Job *)operations->by_age.next)->queued;
}

/* Whether a service could start, given servers. */
ALWAYS_INLINE bool waiting_is_ready(const Engine *engine, const CentreState *centre,
                                    unsigned traits) {
    const Operations *operations = centre->operations;
    if (link_is_empty(&operations->by_age)) return false;
    if (!(traits & TRAIT_TOGETHER) || waiting_has_resumed(centre, traits)) return true;
    return !operations->parts_short &&
           (operations->in_queues >= operations->batch_minimum ||
            engine->now - waiting_since(operations) >= operations->batch_wait);
}

/* Whether the next batch has room for those who may yet arrive in this instant. */
ALWAYS_INLINE bool waiting_may_grow(const Engine *engine, const CentreState *centre,
                                    unsigned traits) {
    return traits & TRAIT_TOGETHER &&
           centre->operations->in_queues < centre->operations->batch_limit &&
           !waiting_has_resumed(centre, traits) && !engine->is_reviewing;
}

#endif
