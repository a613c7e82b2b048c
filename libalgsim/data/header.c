/* Each separator is tried in turn. Under each, the header is the last row that holds a name before
 * the numbers begin, since a title above it may hold that name too. */
#include "data/header.h"

#include "data/cell.h"
#include "data/rows.h"

#include <stdlib.h>
#include <string.h>

Names names_new(const TableQuery *query) {
    Names names = {query, memory_zeroed(query->name_count, sizeof(char *))};
    for (size_t i = 0; i < query->name_count; i++) names.folded[i] = cell_fold(query->names[i]);
    return names;
}

void names_free(Names *names) {
    for (size_t i = 0; i < names->query->name_count; i++) free(names->folded[i]);
    free((void *)names->folded);
}

size_t names_match(const Names *names, const char *heading) {
    if (!*heading) return TABLE_UNNAMED;
    const TableQuery *query = names->query;
    for (size_t i = 0; i < query->name_count; i++)
        if (!strcmp(heading, query->names[i])) return i;

    char *folded = cell_fold(heading);
    size_t found = 0, matches = 0;
    for (size_t i = 0; folded && i < query->name_count; i++)
        if (names->folded[i] && !strcmp(folded, names->folded[i])) {
            found = i;
            matches++;
        }
    free(folded);
    return matches == 1 ? found : TABLE_UNNAMED;
}

typedef struct Trial {
    const Names *names;
    Header header;
    size_t width, named_cell, guess_width;
    bool numbers_seen, may_be_title;
    bool settled;   /* numbers have followed the header */
    bool confirmed; /* and they stand under the name */
} Trial;

static bool has_number(const Row *row) {
    for (size_t i = 0; i < row->filled; i++)
        if (cell_marks(row_cell(row, i))) return true;
    return false;
}

static void note_guess(Trial *trial, const Row *row) {
    char *guess = trial->header.guess;
    size_t used = 0, room = sizeof trial->header.guess - sizeof(Excerpt) - 8;
    for (size_t i = 0; i < row->filled && used < room; i++)
        if (*row_cell(row, i))
            used += (size_t)sprintf(guess + used, "%s'%s'", used ? ", " : "",
                                    cell_excerpt(row_cell(row, i)).text);
    trial->guess_width = row->filled;
}

static void try_row(void *argument, const Row *row) {
    Trial *trial = argument;
    if (trial->settled) return;
    bool numeric = has_number(row);
    if (numeric && trial->header.row) {
        trial->confirmed = cell_marks(row_cell(row, trial->named_cell)) != 0;
        trial->settled = trial->confirmed || !trial->may_be_title;
        return;
    }
    if (!trial->numbers_seen && (!numeric || !trial->guess_width)) note_guess(trial, row);
    for (size_t i = 0; i < row->filled; i++) {
        if (!trial->numbers_seen && !cell_is_utf8(row_cell(row, i))) trial->header.not_utf8 = true;
        if (names_match(trial->names, row_cell(row, i)) == TABLE_UNNAMED) continue;
        trial->header.row = row->number;
        trial->width = row->starts.count;
        trial->named_cell = i;
        trial->may_be_title = row->filled == 1;
    }
    trial->numbers_seen |= numeric && row->filled >= trial->guess_width;
}

static bool is_better(const Trial *a, const Trial *b) {
    if (a->confirmed != b->confirmed && a->header.row != b->header.row) return a->confirmed;
    if (a->header.row != b->header.row) return a->header.row > b->header.row;
    return a->header.row ? a->width > b->width : a->guess_width > b->guess_width;
}

Header header_find(const TableQuery *query, const char *bytes, size_t size, bool is_whole_file) {
    enum { STEP = 4096 };
    Names names = names_new(query);
    Trial best = {0};
    /* A lone column goes to the first, so that its commas are decimal marks. */
    for (const char *separator = "\t;,"; *separator; separator++) {
        Trial trial = {.names = &names, .header.separator = *separator};
        RowReader reader;
        rows_open(&reader, *separator, try_row, &trial);
        for (size_t at = 0; at < size && !trial.settled; at += STEP)
            rows_feed(&reader, bytes + at, size - at < STEP ? size - at : STEP);
        if (is_whole_file) rows_finish(&reader);
        rows_close(&reader);
        if (!best.names || is_better(&trial, &best)) best = trial;
    }
    names_free(&names);
    return best.header;
}
