/* The statistics of a semaphore or a channel. Both are first in, first out, so the times of arrival
 * in order say whose wait has ended. */
#ifndef ENGINE_PROCESS_PASSIVE_QUEUE_H
#define ENGINE_PROCESS_PASSIVE_QUEUE_H

#include "engine/visit_buffer.h"

typedef struct PassiveState {
    Ring arrivals;
    Tally *tally;           /* of the current batch or, past the window, of the last */
    int64_t arrived;        /* since the batch began */
    size_t early, followed; /* at the head: those from before the window; past it, those from it */
    TimeIntegral waiting;
    VisitBuffer buffer;
} PassiveState;

void passive_queues_init(Engine *engine);
/* As the engine goes from its batch to `next`; either may be NULL. */
void passive_queues_switch_batch(Engine *engine, Batch *next);
void passive_queues_finish(Engine *engine);
/* True if a wait that ends now belongs to the window. */
bool passive_queue_count_at_edge(Engine *engine, PassiveState *queue);

ALWAYS_INLINE void passive_queue_enter(Engine *engine, PassiveState *queue) {
    if (UNLIKELY(queue->arrivals.count == queue->arrivals.room))
        ring_grow(&queue->arrivals, &engine->arena);
    ring_push(&queue->arrivals, engine->now);
    integral_raise(&queue->waiting, engine->now);
    queue->arrived++;
}

ALWAYS_INLINE void passive_queue_leave(Engine *engine, PassiveState *queue) {
    Ticks wait = engine->now - ring_pop(&queue->arrivals);
    integral_lower(&queue->waiting, engine->now);
    if (LIKELY(engine->batch && !queue->early) || passive_queue_count_at_edge(engine, queue))
        visit_buffer_record(engine, &queue->buffer, queue->tally, wait, 0, 0);
}

/* For one that does not wait. */
ALWAYS_INLINE void passive_queue_pass(Engine *engine, PassiveState *queue) {
    queue->arrived++;
    if (LIKELY(engine->batch)) visit_buffer_record(engine, &queue->buffer, queue->tally, 0, 0, 0);
}

#endif
