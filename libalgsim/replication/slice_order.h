/* Visits end out of their order of arrival, so those of several slices mingle in a block. This puts
 * each slice's together, and the slices in order. */
#ifndef REPLICATION_SLICE_ORDER_H
#define REPLICATION_SLICE_ORDER_H

#include "replication/accumulator.h"

enum { VISIT_COLUMNS = 5 };
typedef struct VisitColumns {
    _Alignas(CACHE_LINE) Ticks items[VISIT_COLUMNS][BLOCK_ROOM];
} VisitColumns;

/* Copies the visits to `columns`, orders them there, and points `visits` at the copy. */
void order_by_slice(const Accumulator *accumulator, Visits *visits, size_t earliest_batch,
                    VisitColumns *columns);

#endif
