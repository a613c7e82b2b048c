#include "engine/visit_buffer.h"

void visit_buffer_post_sums(Engine *engine, VisitBuffer *buffer) {
    if (buffer->count == buffer->summed) return;
    double *sum = buffer->tally->sum;
    int64_t served = (int64_t)(buffer->count - buffer->summed);
    sum[SUM_SERVED] += (double)served;
    sum[SUM_WAIT] += (double)buffer->wait * engine->unit;
    sum[SUM_RESPONSE] += (double)(buffer->wait + buffer->rest + buffer->blocked) * engine->unit;
    if (buffer->waits) {
        sum[SUM_WAITED] += (double)buffer->waited;
        sum[SUM_WORK] += (double)buffer->rest * engine->unit;
    }
    buffer->waited = buffer->wait = buffer->rest = buffer->blocked = 0;
    buffer->summed = buffer->count;
}

static void post_page(const Engine *engine, VisitBuffer *buffer) {
    const struct Page *page = buffer->page;
    if (buffer->waits)
        histogram_add_ticks(buffer->waits, engine->simd, page->waits, buffer->count, engine->unit);
    if (buffer->responses)
        histogram_add_ticks(buffer->responses, engine->simd, page->responses, buffer->count,
                            engine->unit);
    buffer->count = buffer->summed = 0;
}

void visit_buffer_close(Engine *engine, VisitBuffer *buffer) {
    visit_buffer_post_sums(engine, buffer);
    if (buffer->count) post_page(engine, buffer);
}

bool visit_buffer_turn(Engine *engine, VisitBuffer *buffer, Tally *tally) {
    if (!tally) return false;
    if (!buffer->page) buffer->page = arena_raw(&engine->arena, 1, sizeof *buffer->page);
    visit_buffer_post_sums(engine, buffer);
    buffer->tally = tally;
    return true;
}
