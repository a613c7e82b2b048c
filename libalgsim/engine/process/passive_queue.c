#include "engine/process/passive_queue.h"

void passive_queues_init(Engine *engine) {
    engine->passive_queues =
        NEW_ARRAY(&engine->arena, PassiveState, engine->model->passive_queues.count);
    for (size_t i = 0; i < engine->model->passive_queues.count; i++) {
        Spread *spread = &engine->sample->spreads[engine->model->passive_queues.items[i].row];
        engine->passive_queues[i].buffer =
            (VisitBuffer){.tally = &engine->unused, .waits = &spread->wait};
    }
}

void passive_queues_switch_batch(Engine *engine, Batch *next) {
    for (size_t i = 0; i < engine->model->passive_queues.count; i++) {
        PassiveState *queue = &engine->passive_queues[i];
        double area = (double)integral_read(&queue->waiting, engine->now) * engine->unit;
        if (engine->batch) {
            queue->tally->sum[SUM_ARRIVALS] += (double)queue->arrived;
            queue->tally->sum[SUM_QUEUE_AREA] += area;
            queue->tally->sum[SUM_PRESENT_AREA] += area;
            engine->moves += 2 * queue->arrived;
        } else {
            queue->early = queue->arrivals.count;
        }
        queue->arrived = 0;
        if (next)
            queue->tally = &next->rows[engine->model->passive_queues.items[i].row];
        else
            engine->followed += (int64_t)(queue->followed = queue->arrivals.count - queue->early);
    }
}

bool passive_queue_count_at_edge(Engine *engine, PassiveState *queue) {
    if (queue->early) {
        queue->early--;
        return false;
    }
    if (!queue->followed) return false;
    queue->followed--;
    engine->followed--;
    return true;
}

void passive_queues_finish(Engine *engine) {
    for (size_t i = 0; i < engine->model->passive_queues.count; i++) {
        PassiveState *queue = &engine->passive_queues[i];
        visit_buffer_close(engine, &queue->buffer);
        if (queue->followed) queue->tally->sum[SUM_UNFINISHED] += (double)queue->followed;
    }
}
