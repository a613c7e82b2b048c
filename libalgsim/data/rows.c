#include "data/rows.h"

#include "data/cell.h"
#include "data/times.h"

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
    *reader = (RowReader){.row.number = 1, .separator = separator, .take = take, .owner = owner};
    csv_init(&reader->parser, CSV_REPALL_NL);
    csv_set_delim(&reader->parser, (unsigned char)separator);
    csv_set_realloc_func(&reader->parser, resize);
    csv_set_blk_size(&reader->parser, 1 << 16);
}

void rows_close(RowReader *reader) {
    csv_free(&reader->parser);
    free(reader->line.items);
    free(reader->row.starts.items);
    free(reader->row.text.items);
}

static void set_strict(RowReader *reader, bool strict) {
    csv_set_opts(&reader->parser, CSV_REPALL_NL | (strict ? CSV_STRICT | CSV_STRICT_FINI : 0));
}

void rows_be_strict(RowReader *reader) {
    reader->is_strict = true;
    set_strict(reader, true);
}

static bool is_blank(char c) { return c == ' ' || c == '\t'; }

/* Whether the single space at `gap` is inside a timestamp: before its time, or before AM or PM. */
static bool joins_timestamp(const char *cell, const char *gap) {
    const char *next = gap + 1;
    if (is_letter(*next))
        return memchr(cell, ':', (size_t)(gap - cell)) && strchr("AaPp", *next) &&
               (next[1] | ' ') == 'm' && !is_letter(next[2]);
    Date date;
    return is_digit(*next) && (next[1] == ':' || (next[1] && next[2] == ':')) &&
           cell_date(cell, &date) == gap;
}

static const char *aligned_cell_end(const RowReader *reader, const char *cell) {
    for (const char *end = cell;; end++) {
        while (*end && !is_blank(*end)) end++;
        if (*end != ' ' || !end[1] || is_blank(end[1])) return end;
        if (reader->separator == SEPARATOR_BLANKS && !joins_timestamp(cell, end)) return end;
    }
}

static void end_aligned_line(RowReader *reader, int terminator) {
    LIST_PUSH(reader->line, '\0');
    for (char *cell = reader->line.items; *cell;) {
        char *quote = *cell == '"' ? strchr(cell + 1, '"') : NULL;
        if (quote) {
            take_cell(cell + 1, (size_t)(quote - cell - 1), reader);
            cell = quote + 1;
        } else if (is_blank(*cell)) {
            cell++;
        } else {
            size_t size = (size_t)(aligned_cell_end(reader, cell) - cell);
            take_cell(cell, size, reader);
            cell += size;
        }
    }
    reader->line.count = 0;
    end_row(terminator, reader);
}

static const char *line_end(const char *bytes, const char *end) {
    while (bytes < end && *bytes != '\n' && *bytes != '\r') bytes++;
    return bytes;
}

static void feed_aligned(RowReader *reader, const char *bytes, const char *end) {
    while (bytes < end) {
        const char *stop = line_end(bytes, end);
        LIST_APPEND(reader->line, bytes, (size_t)(stop - bytes));
        if (stop == end) return;
        end_aligned_line(reader, *stop);
        bytes = stop + 1;
    }
}

/* Most rows have no quotes and no padding, and need only be cut at their separators, which is three
 * times as fast as parsing them. Returns the end of such a row, having taken it, or else NULL. */
static const char *take_plain_row(RowReader *reader, const char *bytes, const char *end) {
    enum { LONGEST = 1024 };
    Row *row = &reader->row;
    if (row->text.room < LONGEST)
        row->text.items = memory_resize(row->text.items, row->text.room = LONGEST, 1);
    char *text = row->text.items, separator = reader->separator;
    size_t most = end - bytes < LONGEST ? (size_t)(end - bytes) : LONGEST;
    for (size_t i = 0, start = 0; i < most; i++) {
        char c = text[i] = bytes[i];
        if (c > '"' && c != separator) continue;
        if (c != separator && c != '\n' && c != '\r') {
            if (c == '"' || i == start) break;
            continue;
        }
        if (i > start && text[i - 1] <= ' ') break;
        text[i] = '\0';
        LIST_PUSH(row->starts, start);
        if (i > start) row->filled = row->starts.count;
        start = i + 1;
        if (c == separator) continue;
        if (!i) row->starts.count = 0;
        row->text.count = start;
        end_row(c, reader);
        return bytes + start;
    }
    row->starts.count = row->filled = 0;
    return NULL;
}

static bool is_between_rows(const RowReader *reader) { return reader->parser.pstate == 0; }

static bool parse(RowReader *reader, const char *bytes, const char *end) {
    while (bytes < end) {
        const char *next = is_between_rows(reader) ? take_plain_row(reader, bytes, end) : NULL;
        if (!next) {
            next = memchr(bytes, '\n', (size_t)(end - bytes));
            next = next ? next + 1 : end;
            size_t size = (size_t)(next - bytes);
            if (csv_parse(&reader->parser, bytes, size, take_cell, end_row, reader) != size)
                return false;
        }
        bytes = next;
    }
    return true;
}

/* A line that starts with # is a row of its own, whatever quotes it holds. */
static const char *feed_hash_line(RowReader *reader, const char *bytes, const char *end) {
    const char *stop = line_end(bytes, end);
    set_strict(reader, false);
    parse(reader, bytes, stop);
    reader->in_hash_line = stop == end;
    if (reader->in_hash_line) return end;
    csv_fini(&reader->parser, take_cell, end_row, reader);
    set_strict(reader, reader->is_strict);
    reader->after_return = *stop == '\r';
    return stop + 1;
}

bool rows_feed(RowReader *reader, const char *bytes, size_t size) {
    const char *end = bytes + size;
    if (is_aligned(reader->separator)) {
        feed_aligned(reader, bytes, end);
        return true;
    }
    if (reader->in_hash_line) bytes = feed_hash_line(reader, bytes, end);
    for (const char *hash; (hash = memchr(bytes, '#', (size_t)(end - bytes)));) {
        if (!parse(reader, bytes, hash)) return false;
        bool starts_row = is_between_rows(reader);
        bytes = starts_row ? feed_hash_line(reader, hash, end) : hash + 1;
        if (!starts_row && !parse(reader, hash, bytes)) return false;
    }
    return parse(reader, bytes, end);
}

bool rows_finish(RowReader *reader) {
    if (reader->line.count) end_aligned_line(reader, '\n');
    return csv_fini(&reader->parser, take_cell, end_row, reader) == 0;
}

size_t rows_pending(RowReader *reader) {
    return csv_get_buffer_size(&reader->parser) + reader->row.text.count + reader->line.count;
}

bool row_is_comment(const Row *row, bool numbered) {
    const char *text = row_cell(row, 0);
    if (*text++ != '#') return false;
    if (!*text || *text == ' ') return true;
    size_t capitals = strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0\u00da");
    bool is_error = capitals >= 3 &&
                    (!strncmp(text, "N/", 2) || text[capitals] == '!' || text[capitals] == '?');
    /* A spreadsheet also fills a cell with them where its value does not fit. */
    bool is_overflow = !text[strspn(text, "#")] && row->filled > 1;
    return !numbered && !is_error && !is_overflow;
}
