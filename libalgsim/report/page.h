/* Headings, paragraphs and tables in; 80 columns of text, or HTML, out. Any text may be the user's:
 * the page cleans, wraps and escapes it. */
#ifndef REPORT_PAGE_H
#define REPORT_PAGE_H

#include "base/arena.h"
#include "base/language.h"
#include "base/memory_file.h"
#include "report/quoting.h"

enum { PAGE_WIDTH = 80, PAGE_MARGIN = 2, PAGE_GAP = 2 };

typedef struct Page {
    FILE *stream;
    Language language;
    bool html;
    Arena arena; /* for every text made on the way; the page's owner frees it */
} Page;

/* A text in the page's language and arena. */
#define SAY(page, ...) SAY_EXPANDED(page, __VA_ARGS__) /* so that one may stand inside another */
#define SAY_EXPANDED(page, portuguese, english, ...)                                               \
    arena_printf(&(page)->arena, TR((page)->language, portuguese, english), ##__VA_ARGS__)
#define JOIN(page, ...) arena_printf(&(page)->arena, __VA_ARGS__)

/* Between these two, what is written to the page is set aside, as a text in its arena. */
typedef struct PageAside {
    MemoryFile text;
    FILE *stream;
} PageAside;
void page_begin_aside(Page *page, PageAside *aside);
const char *page_end_aside(Page *page, PageAside *aside);

void page_title(Page *page, const char *text);
void page_heading(Page *page, const char *text);
void page_paragraph(Page *page, const char *text);
/* A paragraph that hangs from a short term, which may be empty or a bullet. */
void page_definition(Page *page, const char *term, const char *text);
void page_note(Page *page, const char *bullet, const char *text);
void page_blank_line(Page *page);

/* The first cell of a row is its label, indented by any leading spaces; the others are short, and
 * stand to the right. A column without any text is left out. */
enum { TABLE_MOST_COLUMNS = 12 };
typedef struct TableRow {
    const char *cell[TABLE_MOST_COLUMNS]; /* NULL for none */
    bool starts_group;
} TableRow;
typedef struct Table {
    TableRow titles;
    LIST(TableRow) rows; /* in the page's arena */
} Table;
void page_table(Page *page, const Table *table);

/* In columns of a terminal, for a text that quote_plain has cleaned. */
size_t text_width(const char *text);
/* Cleaned, and cut short with an ellipsis where it is wider. */
const char *text_fitted(Arena *arena, const char *text, size_t width);
const char *text_to_the_right(Arena *arena, const char *text, size_t width);

#endif
