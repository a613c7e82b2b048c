#include "replication/slice_order.h"

#include <string.h>

typedef struct Ordering {
    const Accumulator *accumulator;
    size_t earliest_batch;
    Ticks (*columns)[BLOCK_ROOM]; /* the first has the arrivals */
    size_t column_count;
} Ordering;

/* Leaves before `split` those who arrived by `edge`. Where it looks it does not branch, since the
 * order may be random. */
static void partition(const Ordering *ordering, size_t from, size_t split, Ticks edge) {
    const Ticks *arrivals = ordering->columns[0];
    uint16_t late[BLOCK], early[BLOCK];
    size_t count = 0;
    for (size_t i = from; i < split; i++) {
        late[count] = (uint16_t)i;
        count += arrivals[i] > edge;
    }
    for (size_t i = split, found = 0; found < count; i++) {
        early[found] = (uint16_t)i;
        found += arrivals[i] <= edge;
    }
    for (size_t c = 0; c < ordering->column_count; c++) {
        Ticks *column = ordering->columns[c];
        for (size_t i = 0; i < count; i++) {
            Ticks moved = column[late[i]];
            column[late[i]] = column[early[i]];
            column[early[i]] = moved;
        }
    }
}

/* A quicksort whose pivots are the ends of slices. The arrivals run from `first` to `last`. */
static void order_range(const Ordering *ordering, size_t from, size_t to, Ticks first, Ticks last) {
    const Window *window = &ordering->accumulator->window;
    const SummaryPasses *passes = ordering->accumulator->passes;
    const Ticks *arrivals = ordering->columns[0];
    while (to - from > 1) {
        Slice slice = window_slice(window, first, ordering->earliest_batch);
        if (last <= slice.last) return;
        Ticks middle = window_slice(window, first + (last - first) / 2, slice.batch).last;
        Ticks edge = middle < last ? middle : slice.last;
        Excess later = passes->excess(arrivals + from, to - from, edge);
        size_t split = to - (size_t)later.count;
        partition(ordering, from, split, edge);
        if (edge > slice.last)
            order_range(ordering, from, split, first,
                        passes->longest(arrivals + from, split - from));
        from = split;
        first = later.first;
    }
}

void order_by_slice(const Accumulator *accumulator, Visits *visits, size_t earliest_batch,
                    VisitColumns *columns) {
    Summary summary;
    accumulator->passes->summarise(visits, -1, &summary, columns->items[0], columns->items[1]);
    if (summary.is_out_of_range) return; /* their order means nothing */
    const Ticks **fields[VISIT_COLUMNS] = {&visits->arrival, &visits->start, &visits->departure,
                                           &visits->end, &visits->work};
    Ordering ordering = {accumulator, earliest_batch, columns->items, visits->work ? 5 : 3};
    for (size_t c = 0; c < ordering.column_count; c++)
        *fields[c] = memcpy(columns->items[c], *fields[c], visits->count * sizeof(Ticks));
    order_range(&ordering, 0, visits->count, summary.first_arrival, summary.last_arrival);
}
