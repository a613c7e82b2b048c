/* Bytes go in, a piece at a time; each row that is not empty comes out as trimmed cells. */
#ifndef DATA_ROWS_H
#define DATA_ROWS_H

#include "base/memory.h"

#include <csv.h>
#include <stdbool.h>

typedef struct Row {
    size_t number;       /* as a spreadsheet counts, from 1 */
    LIST(size_t) starts; /* of each cell in the text */
    LIST(char) text;
    size_t filled; /* cells up to the last that is not empty */
} Row;

typedef struct RowReader {
    struct csv_parser parser;
    Row row;
    bool after_return;
    void (*take)(void *owner, const Row *row);
    void *owner;
} RowReader;

void rows_open(RowReader *reader, char separator, void (*take)(void *, const Row *), void *owner);
void rows_close(RowReader *reader);
/* From here on a stray quote is an error, since it can swallow the rows below it. */
void rows_be_strict(RowReader *reader);
/* Both are false at a quote that is out of place or never closed. */
bool rows_feed(RowReader *reader, const char *bytes, size_t size);
bool rows_finish(RowReader *reader);

static inline const char *row_cell(const Row *row, size_t index) {
    return index < row->filled ? row->text.items + row->starts.items[index] : "";
}

#endif
