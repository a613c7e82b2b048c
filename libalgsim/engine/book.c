#include "engine/book.h"

void book_post_sums(Engine *engine, Book *book) {
    if (!book->tally) return;
    double *sum = book->tally->sum;
    int64_t served = (int64_t)(book->count - book->summed);
    sum[SUM_SERVED] += (double)served;
    sum[SUM_WAIT] += (double)book->wait * engine->unit;
    sum[SUM_RESPONSE] += (double)book->response * engine->unit;
    if (book->waits) {
        sum[SUM_WAITED] += (double)book->waited;
        sum[SUM_WORK] += (double)book->work * engine->unit;
    }
    book->waited = book->work = book->wait = book->response = 0;
    book->summed = book->count;
}

static void add_all(Histogram *h, SimdLevel level, const Ticks *ticks, size_t count, double unit) {
    (void)level;
    for (size_t i = 0; i < count; i++) histogram_add(h, (double)ticks[i] * unit);
}

static void post_page(const Engine *engine, Book *book) {
    const struct Page *page = book->page;
    if (book->waits) add_all(book->waits, engine->simd, page->waits, book->count, engine->unit);
    add_all(book->responses, engine->simd, page->responses, book->count, engine->unit);
    if (book->trips) add_all(book->trips, engine->simd, page->responses, book->count, engine->unit);
    book->count = book->summed = 0;
}

void book_close(Engine *engine, Book *book) {
    book_post_sums(engine, book);
    if (book->count) post_page(engine, book);
}

void book_turn(Engine *engine, Book *book, Tally *tally) {
    if (!book->page) book->page = arena_raw(&engine->arena, 1, sizeof *book->page);
    book_post_sums(engine, book);
    if (book->count == BOOK_PAGE) post_page(engine, book);
    book->tally = tally;
}
