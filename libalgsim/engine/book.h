/* Recording those who were served. Sums gather as integers and durations on a page, so that the
 * work of converting them and of finding their buckets is done in bulk. */
#ifndef ENGINE_BOOK_H
#define ENGINE_BOOK_H

#include "engine/state.h"

/* Moves the sums into the sample; or everything. */
void book_post_sums(Engine *engine, Book *book);
void book_close(Engine *engine, Book *book);
/* Makes room, and directs the sums to this tally. */
void book_turn(Engine *engine, Book *book, Tally *tally);

/* Neither the wait nor the work exceeds the response. A NULL tally records nothing. */
ALWAYS_INLINE void book_record(Engine *engine, Book *book, Tally *tally, Ticks work, Ticks wait,
                               Ticks response) {
    if (UNLIKELY(!tally)) return;
    /* A sum below TICKS_FAR has room for any one duration. */
    if (UNLIKELY(tally != book->tally || book->count == BOOK_PAGE || book->response >= TICKS_FAR))
        book_turn(engine, book, tally);
    size_t count = book->count++;
    book->page->waits[count] = wait;
    book->page->responses[count] = response;
    book->waited += wait > 0;
    book->work += work;
    book->wait += wait;
    book->response += response;
}

#endif
