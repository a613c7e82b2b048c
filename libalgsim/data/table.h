/* A table as a spreadsheet or a program saved it: `,` `;` tab or blanks between cells, quotes,
 * empty rows, comments, and perhaps a title above the header. A file goes in; its columns come out
 * as text, and as numbers or times on request. */
#ifndef DATA_TABLE_H
#define DATA_TABLE_H

#include "base/context.h"
#include "base/memory.h"
#include "data/calendar.h"
#include "data/labels.h"
#include "data/names.h"

typedef struct TableQuery {
    const char *file;
    int line; /* of the program, for messages; 0 for none */
    /* The header is the row that holds one of these. */
    const char *const *names;
    size_t name_count;
    size_t listed_count; /* if not 0, a message lists only so many of them */
    /* Leave the other columns out. The one name may then be "#2" for the second column, or "" for
     * all the cells of a bare file as one column. */
    bool only_named;
    size_t most_rows; /* more rows of data than this is an error */
} TableQuery;

typedef struct TableColumn {
    char *heading;   /* as written, trimmed; may be empty above cells that are not */
    size_t name;     /* its index in the query's names, or NAME_NONE */
    size_t position; /* in the file, from 1; 0 for the cells of a bare file */
    LIST(size_t) cells;
} TableColumn;

/* A row whose label names a statistic. It may still be data, such as a priority called "média". */
typedef struct LabelledRow {
    size_t row;
    Label label;
    bool is_among_text; /* the label is a later cell, where data have text, and may well be data */
} LabelledRow;

typedef struct DataTable {
    const char *file;
    int line;
    LIST(TableColumn) columns; /* wholly empty ones are left out, unless they have a heading */
    LIST(size_t) rows;         /* of data, each as a spreadsheet numbers it; empty rows left out */
    LIST(LabelledRow) labelled;
    bool last_row_has_key; /* it starts as the others do: with a name, a time or its own number */

    char separator;
    LIST(char) text;        /* of all the cells */
    unsigned decimal_marks; /* those that some cell near the top can only mean */
    Calendar calendar;      /* where the only column holds times */
} DataTable;

/* Fills a zeroed table, which needs table_free even if this fails. It may have no rows. */
void table_read(AlgSim *sim, const TableQuery *query, DataTable *table);
void table_free(DataTable *table);

/* Rows and columns count from 0. The text is trimmed, and "" for an empty cell. */
static inline const char *table_cell(const DataTable *table, size_t row, size_t column) {
    return table->text.items + table->columns.items[column].cells.items[row];
}
bool table_is_labelled(const DataTable *table, size_t row);
/* Fails with the file, row and column of a cell before the cause. */
_Noreturn void table_fail(AlgSim *sim, const DataTable *table, size_t row, size_t column,
                          const char *format, ...) __attribute__((format(printf, 5, 6), cold));

/* Writes one finite number per row, or NAN for an empty cell. The column is read as a whole because
 * its other cells tell what "1.234" means. Fails on a cell that is no number, or stays ambiguous,
 * except in a labelled row, which gets NAN. */
void table_numbers(AlgSim *sim, const DataTable *table, size_t column, double *numbers);
/* For such a row, once it has turned out to be data. */
_Noreturn void table_refuse_number(AlgSim *sim, const DataTable *table, size_t row, size_t column);

/* Whether the first column holds times rather than numbers. */
bool table_has_times(const DataTable *table);
/* Whether its heading is one of times of day, such as Hora or Fim. */
bool table_heads_clock(const DataTable *table);
bool table_heads_duration(const DataTable *table);
typedef enum TimeKind {
    TIMES_ELAPSED,  /* 90 s */
    TIMES_OF_CLOCK, /* 08:30:00, which may be a duration too */
    TIMES_DATED
} TimeKind;
/* As table_numbers, for the first column, in milliseconds. Timestamps count from the midnight
 * before the file's first. So do clock times that are `instants`, which take their days from a
 * column of dates, or from passing midnight. */
TimeKind table_times(AlgSim *sim, const DataTable *table, bool instants, double *times);

#endif
