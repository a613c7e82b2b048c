#include "data/layout.h"

#include "data/cell.h"
#include "data/labels.h"
#include "data/times.h"

#include <stdlib.h>
#include <string.h>

enum { SAMPLED_ROWS = 100, SAMPLED_COLUMNS = 64, STEP = 4096 };

static void keep_row(void *argument, const Row *row) {
    Layout *layout = argument;
    Row copy = *row;
    size_t cells = row->starts.count, bytes = row->text.count;
    copy.starts.items = arena_copy(&layout->arena, row->starts.items, cells, cells, sizeof(size_t));
    copy.text.items = arena_copy(&layout->arena, row->text.items, bytes, bytes, 1);
    LIST_PUSH(layout->rows, copy);
}

const Row *layout_row(Layout *layout, size_t index) {
    Opening *unread = &layout->unread;
    while (index >= layout->rows.count && unread->size) {
        size_t size = unread->size < STEP ? unread->size : STEP;
        rows_feed(&layout->reader, unread->bytes, size);
        unread->bytes += size;
        unread->size -= size;
        if (!unread->size && unread->is_whole_file) rows_finish(&layout->reader);
    }
    return index < layout->rows.count ? &layout->rows.items[index] : NULL;
}

bool row_has_value(const Row *row) {
    for (size_t i = 0; i < row->filled; i++)
        if (cell_is_value(row_cell(row, i))) return true;
    return false;
}

bool row_has_years(const Row *row) {
    long previous = 0;
    for (size_t i = 0; i < row->filled; i++) {
        const char *cell = row_cell(row, i);
        if (!cell_is_value(cell)) continue;
        long year = strlen(cell) == 4 ? strtol(cell, NULL, 10) : 0;
        if (year < 1990 || year > 2100 || (previous && labs(year - previous) != 1)) return false;
        previous = year;
    }
    return previous && row->filled > 1;
}

/* A bit for each of the first columns. */
static uint64_t value_columns(const Row *row) {
    uint64_t columns = 0;
    for (size_t i = 0; i < row->filled && i < SAMPLED_COLUMNS; i++)
        columns |= (uint64_t)cell_is_value(row_cell(row, i)) << i;
    return columns;
}

static bool are_numbered(Layout *layout) {
    size_t rows = 0, numbered = 0;
    const Row *row;
    for (size_t i = 0; rows < SAMPLED_ROWS && (row = layout_row(layout, i)); i++) {
        if (row_is_comment(row, true) || !row_has_value(row)) continue;
        rows++;
        numbered += row_is_comment(row, false);
    }
    return 2 * numbered > rows;
}

static bool is_skipped(const Layout *layout, const Row *row) {
    return row_is_comment(row, layout->is_numbered);
}

/* The columns that hold a value in most of the rows that have any. */
static uint64_t usual_columns(Layout *layout) {
    size_t counts[SAMPLED_COLUMNS] = {0}, rows = 0, most = 0;
    const Row *row;
    for (size_t i = 0; rows < SAMPLED_ROWS && (row = layout_row(layout, i)); i++) {
        uint64_t columns = is_skipped(layout, row) ? 0 : value_columns(row);
        rows += columns != 0;
        for (size_t k = 0; k < SAMPLED_COLUMNS; k++)
            if (columns >> k & 1 && ++counts[k] > most) most = counts[k];
    }
    uint64_t usual = 0;
    for (size_t k = 0; k < SAMPLED_COLUMNS; k++) usual |= (uint64_t)(2 * counts[k] > most) << k;
    return usual;
}

/* The data start with the unbroken run of rows with values that holds the first complete one. */
static void find_data(Layout *layout) {
    uint64_t usual = usual_columns(layout);
    size_t start = NO_ROW, above = NO_ROW;
    const Row *row;
    for (size_t i = 0; usual && (row = layout_row(layout, i)); i++) {
        if (is_skipped(layout, row)) continue;
        uint64_t columns = value_columns(row) & usual;
        /* A title may hold a number, but has fewer cells than the data. */
        bool is_title = start == NO_ROW && is_aligned(layout->reader.separator) &&
                        columns != usual && is_letter(*row_cell(row, 0));
        if (!columns || is_title || (start == NO_ROW && row_has_years(row) && columns != usual)) {
            start = NO_ROW;
            above = i;
            continue;
        }
        if (start == NO_ROW) start = i;
        layout->first_data = start;
        layout->header = above;
        if (columns == usual) break;
    }
    if (layout->first_data == NO_ROW) return;
    layout->width = layout_row(layout, layout->first_data)->filled;
    layout->has_title = layout->header != NO_ROW;
    if (layout->has_title && usual >> 1 >> ((layout_row(layout, layout->header)->filled - 1) & 63))
        layout->header = NO_ROW;
}

static bool is_broken(const char *cell) {
    if (strstr(cell, "  ") || strpbrk(cell, "\t;")) return true;
    return is_digit(*cell) && (!cell_is_value(cell) || (cell_marks(cell) && strchr(cell, ' ')));
}

static bool has_only_figures(const Row *row) {
    bool has_digit = false;
    for (size_t i = 0; i < row->text.count; i++) {
        if (is_letter(row->text.items[i])) return false;
        has_digit |= is_digit(row->text.items[i]);
    }
    return has_digit && !row_has_years(row);
}

static void count_rows(Layout *layout) {
    const Row *row;
    for (size_t i = 0; i < layout->first_data; i++) {
        row = layout_row(layout, i);
        layout->lost_rows += !is_skipped(layout, row) && has_only_figures(row);
    }
    for (size_t i = layout->first_data;
         layout->value_rows < SAMPLED_ROWS && (row = layout_row(layout, i)); i++) {
        if (is_skipped(layout, row)) continue;
        for (size_t k = 0; k < row->filled; k++)
            layout->broken_cells += is_broken(row_cell(row, k));
        Label label = label_of(row);
        bool is_like_first =
            label.is_later &&
            is_letter(*row_cell(&layout->rows.items[layout->first_data], label.position - 1));
        if (label.statistic != STATISTIC_NONE && !is_like_first) continue;
        if (!row_has_value(row)) {
            layout->other_rows++;
            continue;
        }
        layout->value_rows++;
        layout->uneven_rows += row->filled != layout->width;
        layout->ends_short = row->filled < layout->width;
    }
}

void layout_open(Layout *layout, Opening opening, char separator) {
    *layout = (Layout){.unread = opening, .first_data = NO_ROW, .header = NO_ROW};
    rows_open(&layout->reader, separator, keep_row, layout);
    layout->is_numbered = are_numbered(layout);
    find_data(layout);
    if (layout->first_data != NO_ROW) count_rows(layout);
}

void layout_close(Layout *layout) {
    rows_close(&layout->reader);
    free(layout->rows.items);
    arena_free(&layout->arena);
}
