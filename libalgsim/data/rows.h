/* Bytes go in, a piece at a time; each row that is not empty comes out as trimmed cells. */
#ifndef DATA_ROWS_H
#define DATA_ROWS_H

#include "base/memory.h"

#include <csv.h>
#include <stdbool.h>
#include <stdint.h>

/* Two separators for columns that are aligned with blanks. Under the second, a single space belongs
 * to its cell. */
enum { SEPARATOR_BLANKS = ' ', SEPARATOR_WIDE_BLANKS = '_' };
static inline bool is_aligned(char separator) {
    return separator == SEPARATOR_BLANKS || separator == SEPARATOR_WIDE_BLANKS;
}

typedef struct Row {
    size_t number;       /* as a spreadsheet counts, from 1 */
    LIST(size_t) starts; /* of each cell in the text */
    LIST(char) text;
    size_t filled; /* cells up to the last that is not empty */
} Row;

typedef struct RowReader {
    struct csv_parser parser;
    Row row;
    char separator;
    LIST(char) line; /* of an aligned file, until its end is seen */
    bool after_return, is_strict, in_hash_line;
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
/* The bytes held for the row that is not yet complete. */
size_t rows_pending(RowReader *reader);

/* Whether it starts with a # that is not that of a spreadsheet's error, such as #N/A. Where rows
 * are `numbered`, as in #12, a comment needs a space after its #. */
bool row_is_comment(const Row *row, bool numbered);

static inline const char *row_cell(const Row *row, size_t index) {
    return index < row->filled ? row->text.items + row->starts.items[index] : "";
}

#endif
