#include "data/rows.h"

#include <stdlib.h>
#include <string.h>

/* What a cell may be padded with. The last three are a no-break space, a zero-width space and a
 * byte-order mark. */
static const char *const blanks[] = {" ", "\t", "\r", "\n", "\u00a0", "\u200b", "\ufeff"};

static size_t blank_length(const char *text, size_t size, bool at_end) {
    char edge = text[at_end ? size - 1 : 0];
    if (edge > ' ') return 0;
    for (size_t i = 0; i < COUNT_OF(blanks); i++) {
        size_t length = strlen(blanks[i]);
        if (length <= size && !memcmp(at_end ? text + size - length : text, blanks[i], length))
            return length;
    }
    return 0;
}

static void take_cell(void *bytes, size_t size, void *argument) {
    Row *row = &((RowReader *)argument)->row;
    const char *text = bytes;
    for (size_t cut; size && (cut = blank_length(text, size, false)); size -= cut) text += cut;
    for (size_t cut; size && (cut = blank_length(text, size, true));) size -= cut;

    LIST_PUSH(row->starts, row->text.count);
    LIST_APPEND(row->text, text, size);
    LIST_PUSH(row->text, '\0');
    if (size) row->filled = row->starts.count;
}

static void end_row(int terminator, void *argument) {
    RowReader *reader = argument;
    Row *row = &reader->row;
    bool completes_crlf = reader->after_return && terminator == '\n' && !row->starts.count;
    reader->after_return = terminator == '\r';
    if (completes_crlf) return;
    if (row->filled) reader->take(reader->owner, row);
    row->number++;
    row->starts.count = row->text.count = row->filled = 0;
}

static void *resize(void *block, size_t size) { return memory_resize(block, size, 1); }

void rows_open(RowReader *reader, char separator, void (*take)(void *, const Row *), void *owner) {
    *reader = (RowReader){.row.number = 1, .take = take, .owner = owner};
    csv_init(&reader->parser, CSV_REPALL_NL);
    csv_set_delim(&reader->parser, (unsigned char)separator);
    csv_set_realloc_func(&reader->parser, resize);
    csv_set_blk_size(&reader->parser, 1 << 16);
}

void rows_close(RowReader *reader) {
    csv_free(&reader->parser);
    free(reader->row.starts.items);
    free(reader->row.text.items);
}

void rows_be_strict(RowReader *reader) {
    csv_set_opts(&reader->parser, CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI);
}

bool rows_feed(RowReader *reader, const char *bytes, size_t size) {
    return csv_parse(&reader->parser, bytes, size, take_cell, end_row, reader) == size;
}

bool rows_finish(RowReader *reader) {
    return csv_fini(&reader->parser, take_cell, end_row, reader) == 0;
}
