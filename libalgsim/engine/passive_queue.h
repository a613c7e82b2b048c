/* The statistics of a semaphore or a channel, where a wait is a visit with no work. Both are first
 * in, first out, so the times of arrival in order say whose wait has ended. */
#ifndef ENGINE_PASSIVE_QUEUE_H
#define ENGINE_PASSIVE_QUEUE_H

#include "engine/state.h"

typedef struct PassiveState {
    Ring arrivals;
    Recorder recorder;
    size_t from_before_close; /* past the window: how many at the head came before it closed */
} PassiveState;

void passive_queues_init(Engine *engine);
/* As the window closes. Returns how many of its waits have yet to end. */
int64_t passive_queues_close(Engine *engine);
void passive_queues_finish(Engine *engine);
void passive_queue_leave_late(Engine *engine, PassiveState *queue, Ticks arrival);

static inline bool recorder_has_room(const Recorder *recorder) {
    return recorder->buffers[FATE_SERVED].next != recorder->buffers[FATE_SERVED].end;
}

/* Whether passive_queue_leave and passive_queue_pass would call nothing. */
static inline bool passive_queue_leaves_easily(const Engine *engine, const PassiveState *queue) {
    return !engine_is_following(engine) && recorder_has_room(&queue->recorder);
}

ALWAYS_INLINE void passive_queue_enter(Engine *engine, PassiveState *queue) {
    if (UNLIKELY(queue->arrivals.count == queue->arrivals.room))
        ring_grow(&queue->arrivals, &engine->arena);
    ring_push(&queue->arrivals, engine->now);
}

ALWAYS_INLINE void passive_queue_leave(Engine *engine, PassiveState *queue) {
    Ticks arrival = ring_pop(&queue->arrivals);
    if (UNLIKELY(engine_is_following(engine)))
        passive_queue_leave_late(engine, queue, arrival);
    else
        recorder_push(&queue->recorder, FATE_SERVED, arrival, engine->now, engine->now);
}

/* For one that stops waiting with so many ahead of it. */
void passive_queue_withdraw(Engine *engine, PassiveState *queue, size_t ahead);

/* For one that does not wait. */
ALWAYS_INLINE void passive_queue_pass(Engine *engine, PassiveState *queue) {
    if (LIKELY(!engine_is_following(engine)))
        recorder_push(&queue->recorder, FATE_SERVED, engine->now, engine->now, engine->now);
}

#endif
