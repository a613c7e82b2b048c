/* Each separator is tried in turn. Under each, the header is the last row that holds a name before
 * the values begin, since a title above it may hold that name too. Where none does, the separator
 * is the one that leaves the fewest broken values. */
#include "data/header.h"

#include "data/cell.h"
#include "data/times.h"

#include <stdio.h>

/* In order of preference. A lone column goes to the first, so that its commas are decimal marks. */
enum { TAB, SEMICOLON, COMMA, BLANKS, WIDE_BLANKS, SEPARATOR_COUNT };
static const char separators[] = {'\t', ';', ',', SEPARATOR_BLANKS, SEPARATOR_WIDE_BLANKS};

typedef struct HeaderCandidate {
    Layout *layout;
    size_t index, row, width, named_cell, names;
    bool is_comment, may_be_title, skips_hash;
    bool confirmed; /* a value stands under the name */
} HeaderCandidate;

/* Whether each line of data is one value, though another separator would split it. */
static bool is_lone_column(const Layout *layouts) {
    const Layout *whole = &layouts[TAB];
    return whole->value_rows && whole->width == 1 && !whole->uneven_rows && !whole->other_rows &&
           !whole->lost_rows;
}

static HeaderCandidate candidate_at(Layout *layout, size_t index, const Names *names) {
    const Row *row = layout_row(layout, index);
    HeaderCandidate found = {.layout = layout,
                             .index = index,
                             .width = row->starts.count,
                             .is_comment = row_is_comment(row, layout->is_numbered),
                             .may_be_title = row->filled == 1};
    for (size_t i = 0; i < row->filled; i++) {
        if (names_match(names, row_cell(row, i)) == NAME_NONE) continue;
        found.row = row->number;
        found.named_cell = i;
        found.names++;
    }
    found.skips_hash = is_aligned(layout->reader.separator) && found.named_cell &&
                       found.is_comment && !row_cell(row, 0)[1] && found.width == layout->width + 1;
    found.named_cell -= found.skips_hash;
    found.width -= found.skips_hash;
    /* As wide as the row below, it is a header whose first heading starts with a #. */
    const Row *below =
        found.row && found.is_comment && !found.may_be_title ? layout_row(layout, index + 1) : NULL;
    if (below && below->starts.count == found.width && !is_aligned(layout->reader.separator))
        found.is_comment = false;
    return found;
}

/* A row with values may be the header only where values stand under the name. If the name is itself
 * a number, the data must otherwise have no header. */
static bool may_head_with_values(const HeaderCandidate *found) {
    Layout *layout = found->layout;
    const Row *below = layout_row(layout, found->index + 1);
    if (!below || !cell_is_value(row_cell(below, found->named_cell))) return false;
    const Row *row = layout_row(layout, found->index);
    if (!cell_is_value(row_cell(row, found->named_cell))) return true;
    return found->index <= layout->first_data && (layout->header == NO_ROW || row_has_years(row));
}

static HeaderCandidate find_named(Layout *layout, const Names *names) {
    HeaderCandidate best = {.layout = layout};
    const Row *row;
    for (size_t i = 0; (row = layout_row(layout, i)); i++) {
        bool has_value = !row_is_comment(row, layout->is_numbered) && row_has_value(row);
        if (has_value && best.row) {
            best.confirmed = cell_is_value(row_cell(row, best.named_cell)) &&
                             (!is_aligned(layout->reader.separator) || row->filled == best.width);
            if (best.confirmed || !(best.may_be_title || best.is_comment)) break;
        }

        HeaderCandidate found = candidate_at(layout, i, names);
        bool yields =
            best.row && !best.is_comment && (found.is_comment || found.names < best.names);
        bool is_late_comment = found.is_comment && !best.row && i > layout->first_data;
        if (found.row && !yields && !is_late_comment &&
            (!has_value || may_head_with_values(&found)))
            best = found;
    }
    return best;
}

static bool is_better(const HeaderCandidate *a, const HeaderCandidate *b) {
    if (a->confirmed != b->confirmed && a->row != b->row) return a->confirmed;
    return a->row != b->row ? a->row > b->row : a->width > b->width;
}

static HeaderCandidate choose_named(Layout *layouts, const Names *names) {
    HeaderCandidate best = {0};
    for (int i = TAB; i < SEPARATOR_COUNT && !(i >= BLANKS && best.confirmed); i++) {
        HeaderCandidate found = find_named(&layouts[i], names);
        if (!found.row || (i >= BLANKS && !found.confirmed)) continue;
        /* Half of 1,25 is no name. */
        const Row *row = layout_row(&layouts[i], found.index);
        if (i >= COMMA && is_lone_column(layouts) && found.index >= layouts[i].first_data &&
            cell_is_value(row_cell(row, 0)) && !row_has_years(row))
            continue;
        if (is_better(&found, &best)) best = found;
    }
    return best;
}

static size_t flaws(const Layout *layout) { return layout->broken_cells + layout->lost_rows; }

static Layout *choose_by_values(Layout *layouts, bool is_bare) {
    Layout *comma = &layouts[COMMA], *blanks = &layouts[BLANKS];
    size_t most = 0;
    for (int i = TAB; i < SEPARATOR_COUNT; i++)
        if (layouts[i].value_rows > most) most = layouts[i].value_rows;
    if (is_lone_column(layouts) && 2 * layouts[TAB].value_rows >= most) {
        if (comma->width > 1 && comma->header != NO_ROW && !comma->uneven_rows) return comma;
        bool is_even = blanks->uneven_rows <= (size_t)(is_bare && blanks->ends_short);
        bool is_headed_as_one = blanks->has_title && blanks->header == NO_ROW;
        return layouts[TAB].broken_cells && is_even && !is_headed_as_one ? blanks : &layouts[TAB];
    }
    Layout *best = NULL;
    for (Layout *layout = layouts; layout < layouts + SEPARATOR_COUNT; layout++)
        if (2 * layout->value_rows >= most && (!best || flaws(layout) < flaws(best))) best = layout;
    Layout *wide = &layouts[WIDE_BLANKS];
    bool words_split =
        blanks->uneven_rows ||
        (blanks->header != NO_ROW && layout_row(blanks, blanks->header)->filled != blanks->width);
    if (best == blanks && words_split && 2 * wide->value_rows >= most && !wide->uneven_rows &&
        flaws(wide) <= flaws(blanks))
        return wide;
    return best;
}

/* In a file of text alone, the first row is the header, under the separator that splits it most. */
static Layout *choose_by_first_row(Layout *layouts) {
    Layout *best = layouts;
    if (!layout_row(best, 0)) return best;
    for (Layout *layout = layouts; layout < layouts + BLANKS; layout++)
        if (layout_row(layout, 0) && layout_row(layout, 0)->filled > layout_row(best, 0)->filled)
            best = layout;
    best->header = 0;
    return best;
}

static void describe(Header *header, Layout *layout) {
    const Row *row;
    for (size_t i = 0; i <= layout->first_data && (row = layout_row(layout, i)); i++)
        for (size_t k = 0; k < row->filled; k++)
            header->not_utf8 |= !cell_is_utf8(row_cell(row, k));
    if (layout->first_data != NO_ROW)
        header->first_data = layout_row(layout, layout->first_data)->number;
    if (layout->header == NO_ROW) return;
    row = layout_row(layout, layout->header);
    header->row = row->number;
    size_t used = 0, room = sizeof header->cells - sizeof(Excerpt) - 8;
    for (size_t i = 0; i < row->filled && used < room; i++)
        if (*row_cell(row, i))
            used += (size_t)sprintf(header->cells + used, "%s'%s'", used ? ", " : "",
                                    cell_excerpt(row_cell(row, i)).text);
}

Header header_find(const Names *names, Opening opening, bool is_bare) {
    Layout layouts[SEPARATOR_COUNT];
    for (int i = TAB; i < SEPARATOR_COUNT; i++) layout_open(&layouts[i], opening, separators[i]);
    HeaderCandidate named = is_bare ? (HeaderCandidate){0} : choose_named(layouts, names);
    Header header = {.row = named.row, .has_name = named.row, .skips_hash = named.skips_hash};
    Layout *layout = named.layout;
    if (named.row) {
        header.first_data = named.row + 1;
    } else {
        layout = choose_by_values(layouts, is_bare);
        if (layout->first_data == NO_ROW) layout = choose_by_first_row(layouts);
        describe(&header, layout);
        header.has_doubtful_spaces = layout == &layouts[TAB] && !header.row &&
                                     is_lone_column(layouts) && layout->broken_cells;
    }
    header.separator = layout->reader.separator;
    header.is_numbered = layout->is_numbered;
    for (int i = TAB; i < SEPARATOR_COUNT; i++) layout_close(&layouts[i]);
    return header;
}
