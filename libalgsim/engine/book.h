/* Recording those who were served. Sums gather as integers and durations on a page, so that the
 * work of converting them and of finding their buckets is done in bulk. */
#ifndef ENGINE_BOOK_H
#define ENGINE_BOOK_H

#include "engine/state.h"

/* Moves the sums into the sample; or everything. */
void book_post_sums(Engine *engine, Book *book);
void book_close(Engine *engine, Book *book);
/* Directs the sums to this tally; false for NULL. */
bool book_turn(Engine *engine, Book *book, Tally *tally);

/* A response is the wait, the rest (for a visit, its work) and the time blocked after service. A
 * NULL tally records nothing. */
ALWAYS_INLINE void book_record(Engine *engine, Book *book, Tally *tally, Ticks wait, Ticks rest,
                               Ticks blocked) {
    /* A page of responses below this, and one of any size, cannot overflow a sum. */
    const Ticks long_response = TICKS_FAR / BOOK_PAGE;
    Ticks response = wait + rest + blocked;
    if (UNLIKELY(tally != book->tally) && !book_turn(engine, book, tally)) return;
    size_t count = book->count++;
    book->page->waits[count] = wait;
    book->page->responses[count] = response;
    book->waited += wait != 0;
    book->wait += wait;
    book->rest += rest;
    book->blocked += blocked;
    if (UNLIKELY(count == BOOK_PAGE - 1 || response >= long_response)) book_close(engine, book);
}

#endif
