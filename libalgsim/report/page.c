#include "report/page.h"

#include "report/quoting.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { TERM_WIDTH = 13, NARROWEST_LABEL = 20 };

/* The longest start of the text that fits `most` columns, in bytes; `*width` gets its columns. */
static size_t fitting_size(const char *text, size_t most, size_t *width) {
    const char *next = text;
    for (*width = 0; *next;) {
        utf8proc_int32_t code = (unsigned char)*next;
        utf8proc_ssize_t size = 1;
        size_t columns = 1;
        if (code >= 0x80) {
            size = utf8proc_iterate((const utf8proc_uint8_t *)next, -1, &code);
            columns = (size_t)utf8proc_charwidth(code);
        }
        if (*width + columns > most) break;
        *width += columns;
        next += size > 0 ? size : 1;
    }
    return (size_t)(next - text);
}

size_t text_width(const char *text) {
    size_t width;
    fitting_size(text, SIZE_MAX, &width);
    return width;
}

const char *text_fitted(Arena *arena, const char *text, size_t width) {
    text = quote_plain(arena, text);
    size_t used;
    if (!text[fitting_size(text, width, &used)]) return text;
    return arena_printf(arena, "%.*s…", (int)fitting_size(text, width - 1, &used), text);
}

const char *text_to_the_right(Arena *arena, const char *text, size_t width) {
    size_t used = text_width(text);
    return arena_printf(arena, "%*s%s", used < width ? (int)(width - used) : 0, "", text);
}

void page_begin_aside(Page *page, PageAside *aside) {
    aside->stream = page->stream;
    page->stream = memory_file_open(&aside->text);
}

const char *page_end_aside(Page *page, PageAside *aside) {
    page->stream = aside->stream;
    char *bytes = memory_file_close(&aside->text);
    const char *text =
        arena_copy(&page->arena, bytes, aside->text.size + 1, aside->text.size + 1, 1);
    free(bytes);
    return text;
}

static void put_spaces(Page *page, size_t count) { fprintf(page->stream, "%*s", (int)count, ""); }

/* Continues a line that has reached column `indent`, breaks between words where it can, and returns
 * the column at which the last line stops. */
static size_t put_wrapped(Page *page, const char *text, size_t indent) {
    for (;;) {
        size_t width, size = fitting_size(text, PAGE_WIDTH - indent, &width);
        if (!text[size]) {
            fputs(text, page->stream);
            return indent + width;
        }
        const char *space = memrchr(text, ' ', size + 1);
        if (space && space > text) size = (size_t)(space - text);
        fprintf(page->stream, "%.*s\n", (int)size, text);
        put_spaces(page, indent);
        text += size + strspn(text + size, " ");
    }
}

static void put_element(Page *page, const char *tag, const char *text) {
    fprintf(page->stream, "<%s>%s</%s>", tag, quote_markup(&page->arena, text), tag);
}

static void put_underlined(Page *page, const char *tag, const char *text, char line) {
    if (page->html) {
        put_element(page, tag, text);
    } else {
        text = quote_plain(&page->arena, text);
        put_wrapped(page, text, 0);
        fputc('\n', page->stream);
        size_t width = text_width(text);
        for (size_t i = 0; i < width && i < PAGE_WIDTH; i++) fputc(line, page->stream);
    }
    fputc('\n', page->stream);
}

void page_title(Page *page, const char *text) { put_underlined(page, "h1", text, '='); }

void page_heading(Page *page, const char *text) {
    page_blank_line(page);
    put_underlined(page, "h2", text, '-');
}

void page_blank_line(Page *page) { fputc('\n', page->stream); }

static void put_hanging(Page *page, const char *kind, const char *term, size_t term_width,
                        const char *text) {
    if (page->html) {
        fprintf(page->stream, "<p class=\"%s\">", kind);
        if (*term) put_element(page, "b", term);
        put_element(page, "span", text);
        fputs("</p>\n", page->stream);
        return;
    }
    put_spaces(page, PAGE_MARGIN);
    fputs(term, page->stream);
    put_spaces(page, term_width - text_width(term));
    put_wrapped(page, quote_plain(&page->arena, text), PAGE_MARGIN + term_width);
    fputc('\n', page->stream);
}

void page_paragraph(Page *page, const char *text) { put_hanging(page, "plain", "", 0, text); }

void page_definition(Page *page, const char *term, const char *text) {
    put_hanging(page, "definition", term, TERM_WIDTH, text);
}

void page_note(Page *page, const char *bullet, const char *text) {
    put_hanging(page, "note", bullet, text_width(bullet) + 1, text);
}

static const char *cell_text(const TableRow *row, size_t column) {
    return row->cell[column] ? row->cell[column] : "";
}

/* A width of 0 leaves the column out. */
static void measure_columns(Page *page, const Table *table, size_t *widths) {
    for (size_t column = 0; column < TABLE_MOST_COLUMNS; column++) {
        size_t widest = 0;
        LIST_EACH (row, table->rows) {
            size_t width = text_width(quote_plain(&page->arena, cell_text(row, column)));
            if (width > widest) widest = width;
        }
        size_t title = text_width(cell_text(&table->titles, column));
        widths[column] = widest && title > widest ? title : widest;
    }
}

static void put_html_row(Page *page, const TableRow *row, const size_t *widths, const char *tag) {
    const char *label = cell_text(row, 0);
    fprintf(page->stream, "<tr class=\"%s%s\">", row->starts_group ? "group " : "",
            *label == ' ' ? "part" : "whole");
    put_element(page, "th", label);
    for (size_t column = 1; column < TABLE_MOST_COLUMNS; column++)
        if (widths[column]) put_element(page, tag, cell_text(row, column));
    fputs("</tr>\n", page->stream);
}

static void put_html_table(Page *page, const Table *table, const size_t *widths) {
    fputs("<div class=\"table\"><table><thead>\n", page->stream);
    put_html_row(page, &table->titles, widths, "th");
    fputs("</thead><tbody>\n", page->stream);
    LIST_EACH (row, table->rows) put_html_row(page, row, widths, "td");
    fputs("</tbody></table></div>\n", page->stream);
}

/* The columns that fit the page beside the labels. */
typedef struct Band {
    size_t first, end, label_width;
    const size_t *widths;
} Band;

static Band next_band(const size_t *widths, size_t first) {
    Band band = {first, first, widths[0], widths};
    size_t least = widths[0] < NARROWEST_LABEL ? widths[0] : NARROWEST_LABEL;
    size_t room = PAGE_WIDTH - PAGE_MARGIN;
    for (; band.end < TABLE_MOST_COLUMNS; band.end++) {
        size_t needed = widths[band.end] ? PAGE_GAP + widths[band.end] : 0;
        if (needed + least > room && band.end > first) break;
        room -= needed;
    }
    if (band.label_width > room) band.label_width = room;
    return band;
}

/* A label runs on into the blanks before its first cell, and takes its own line if it needs more.
 */
static void put_text_row(Page *page, const TableRow *row, const Band *band) {
    put_spaces(page, PAGE_MARGIN);
    size_t reached = put_wrapped(page, quote_plain(&page->arena, cell_text(row, 0)), PAGE_MARGIN);
    size_t edge = PAGE_MARGIN + band->label_width;
    for (size_t column = band->first; column < band->end; column++) {
        if (!band->widths[column]) continue;
        edge += PAGE_GAP + band->widths[column];
        const char *cell = cell_text(row, column);
        if (!*cell) continue;
        size_t start = edge - text_width(cell);
        if (reached + 1 > start) {
            fputc('\n', page->stream);
            reached = 0;
        }
        put_spaces(page, start - reached);
        fputs(cell, page->stream);
        reached = edge;
    }
    fputc('\n', page->stream);
}

static void put_text_table(Page *page, const Table *table, const size_t *widths) {
    for (size_t first = 1; first < TABLE_MOST_COLUMNS;) {
        Band band = next_band(widths, first);
        if (first > 1) page_blank_line(page);
        put_text_row(page, &table->titles, &band);
        LIST_EACH (row, table->rows) {
            if (row->starts_group && row != table->rows.items) page_blank_line(page);
            put_text_row(page, row, &band);
        }
        first = band.end;
    }
}

void page_table(Page *page, const Table *table) {
    if (!table->rows.count) return;
    size_t widths[TABLE_MOST_COLUMNS];
    measure_columns(page, table, widths);
    (page->html ? put_html_table : put_text_table)(page, table, widths);
}
