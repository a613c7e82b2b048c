/* Recording those who were served. Sums gather as integers and durations on a page, so that the
 * work of converting them and of finding their buckets is done in bulk. */
#ifndef ENGINE_VISIT_BUFFER_H
#define ENGINE_VISIT_BUFFER_H

#include "engine/state.h"

/* Moves the sums into the sample; or everything. */
void visit_buffer_post_sums(Engine *engine, VisitBuffer *buffer);
void visit_buffer_close(Engine *engine, VisitBuffer *buffer);
/* Directs the sums to this tally; false for NULL. */
bool visit_buffer_turn(Engine *engine, VisitBuffer *buffer, Tally *tally);

/* A response is the wait, the rest (for a visit, its work) and the time blocked after service. A
 * NULL tally records nothing. */
ALWAYS_INLINE void visit_buffer_record(Engine *engine, VisitBuffer *buffer, Tally *tally,
                                       Ticks wait, Ticks rest, Ticks blocked) {
    /* A page of responses below this, and one of any size, cannot overflow a sum. */
    const Ticks long_response = TICKS_FAR / VISIT_BUFFER_SIZE;
    Ticks response = wait + rest + blocked;
    if (UNLIKELY(tally != buffer->tally) && !visit_buffer_turn(engine, buffer, tally)) return;
    size_t count = buffer->count++;
    buffer->page->waits[count] = wait;
    buffer->page->responses[count] = response;
    buffer->waited += wait != 0;
    buffer->wait += wait;
    buffer->rest += rest;
    buffer->blocked += blocked;
    if (UNLIKELY(count == VISIT_BUFFER_SIZE - 1 || response >= long_response))
        visit_buffer_close(engine, buffer);
}

#endif
