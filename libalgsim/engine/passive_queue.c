#include "engine/passive_queue.h"

void passive_queues_init(Engine *engine) {
    engine->passive_queues =
        NEW_ARRAY(&engine->arena, PassiveState, engine->model->passive_queues.count);
    for (size_t i = 0; i < engine->model->passive_queues.count; i++)
        recorder_init(&engine->passive_queues[i].recorder, &engine->accumulator,
                      engine->model->passive_queues.items[i].row, NULL, RECORDER_WAITS_ONLY);
}

static bool is_of_window(const Engine *engine, Ticks arrival) {
    return arrival >= engine->accumulator.window.plan.first;
}

int64_t passive_queues_close(Engine *engine) {
    int64_t followed = 0;
    for (size_t i = 0; i < engine->model->passive_queues.count; i++) {
        PassiveState *queue = &engine->passive_queues[i];
        queue->from_before_close = queue->arrivals.count;
        engine->moves += 2 * queue->recorder.count;
        for (Ring rest = queue->arrivals; rest.count;)
            followed += is_of_window(engine, ring_pop(&rest));
    }
    engine->moves += 2 * followed;
    return followed;
}

void passive_queue_leave_late(Engine *engine, PassiveState *queue, Ticks arrival) {
    if (!queue->from_before_close) return;
    queue->from_before_close--;
    engine->followed -= is_of_window(engine, arrival);
    recorder_push(&queue->recorder, FATE_SERVED, arrival, engine->now, engine->now);
}

void passive_queues_finish(Engine *engine) {
    for (size_t i = 0; i < engine->model->passive_queues.count; i++) {
        PassiveState *queue = &engine->passive_queues[i];
        for (Ring rest = queue->arrivals; queue->from_before_close; queue->from_before_close--)
            recorder_push(&queue->recorder, FATE_UNFINISHED, ring_pop(&rest), engine->now,
                          engine->now);
    }
}

void passive_queue_withdraw(Engine *engine, PassiveState *queue, size_t ahead) {
    Ring *ring = &queue->arrivals;
    size_t mask = ring->room - 1;
    Ticks arrived = ring->items[(ring->head + ahead) & mask];
    for (size_t i = ahead; i; i--)
        ring->items[(ring->head + i) & mask] = ring->items[(ring->head + i - 1) & mask];
    ring->items[ring->head & mask] = arrived;
    if (engine_is_following(engine) && ahead >= queue->from_before_close)
        ring_pop(ring);
    else
        passive_queue_leave(engine, queue);
}
