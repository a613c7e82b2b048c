/* The opening bytes of a file go in; how they split under one separator, and where their data
 * begin, come out. No name plays a part, so every column of a file gets the same answer. */
#ifndef DATA_LAYOUT_H
#define DATA_LAYOUT_H

#include "base/arena.h"
#include "data/rows.h"

#define NO_ROW SIZE_MAX

typedef struct Opening {
    const char *bytes;
    size_t size;
    bool is_whole_file;
} Opening;

/* Rows are indices for layout_row. Counts are of the first hundred rows with values. */
typedef struct Layout {
    Opening unread;
    RowReader reader;
    Arena arena;
    LIST(Row) rows;

    bool is_numbered;  /* as row_is_comment means it */
    size_t first_data; /* NO_ROW where no row holds a value */
    size_t header;     /* the row above the data, if it is as wide as they are; or NO_ROW */
    bool has_title;    /* some row is above the data, header or not */
    size_t width;      /* of the first row of data */
    size_t value_rows, other_rows;
    size_t lost_rows;    /* of digits and no letters above the data, which no title would be */
    size_t broken_cells; /* those that start as a value and are none: a sign of a wrong separator */
    size_t uneven_rows;  /* with values, and of another width */
    bool ends_short;     /* the last row is one of them, and is narrower */
} Layout;

void layout_open(Layout *layout, Opening opening, char separator);
void layout_close(Layout *layout);
/* NULL past the last. Rows are split as they are asked for; the pointer lasts until the next call.
 */
const Row *layout_row(Layout *layout, size_t index);

bool row_has_value(const Row *row);
/* Whether its values are two or more years in a row, or one beside text: they are headings. */
bool row_has_years(const Row *row);

#endif
