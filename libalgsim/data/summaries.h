/* The values of a column go in; which of its labelled rows are statistics of the others comes out.
 */
#ifndef DATA_SUMMARIES_H
#define DATA_SUMMARIES_H

#include "data/table.h"

typedef struct Summaries {
    bool *is_summary; /* for each of table->labelled; to be freed */
    size_t doubtful;  /* the first of some rows at the foot that match nothing; or SIZE_MAX */
} Summaries;

/* `is_time` says that the values are milliseconds, and not the numbers that the cells show. */
Summaries summaries_find(const DataTable *table, size_t column, const double *values, bool is_time);
/* Whether the last of these values, which stands in that row, is the sum of five or more others. */
bool summaries_end_in_total(const DataTable *table, size_t row, const double *values, size_t count,
                            bool is_time);

#endif
