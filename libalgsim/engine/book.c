#include "engine/book.h"

void book_post_sums(Engine *engine, Book *book) {
    if (book->count == book->summed) return;
    double *sum = book->tally->sum;
    int64_t served = (int64_t)(book->count - book->summed);
    sum[SUM_SERVED] += (double)served;
    sum[SUM_WAIT] += (double)book->wait * engine->unit;
    sum[SUM_RESPONSE] += (double)(book->wait + book->rest + book->blocked) * engine->unit;
    if (book->waits) {
        sum[SUM_WAITED] += (double)book->waited;
        sum[SUM_WORK] += (double)book->rest * engine->unit;
    }
    book->waited = book->wait = book->rest = book->blocked = 0;
    book->summed = book->count;
}

static void post_page(const Engine *engine, Book *book) {
    const struct Page *page = book->page;
    if (book->waits)
        histogram_add_ticks(book->waits, engine->simd, page->waits, book->count, engine->unit);
    histogram_add_ticks(book->responses, engine->simd, page->responses, book->count, engine->unit);
    book->count = book->summed = 0;
}

void book_close(Engine *engine, Book *book) {
    book_post_sums(engine, book);
    if (book->count) post_page(engine, book);
}

bool book_turn(Engine *engine, Book *book, Tally *tally) {
    if (!tally) return false;
    if (!book->page) book->page = arena_raw(&engine->arena, 1, sizeof *book->page);
    book_post_sums(engine, book);
    book->tally = tally;
    return true;
}
