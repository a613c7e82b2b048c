/* A table as a spreadsheet saved it: `,` `;` or tab between cells, quotes, empty rows, and perhaps
 * a title above the header. A file goes in; its columns come out as text, and as numbers on
 * request. */
#ifndef DATA_TABLE_H
#define DATA_TABLE_H

#include "base/context.h"
#include "base/memory.h"

#define TABLE_UNNAMED SIZE_MAX

typedef struct TableQuery {
    const char *file;
    int line; /* of the program, for messages; 0 for none */
    /* The header is the row that holds one of these. A heading that is none of them exactly still
     * matches if it differs only in case, accents, or spaces for underscores. */
    const char *const *names;
    size_t name_count;
    bool only_named;  /* leave the other columns out */
    size_t most_rows; /* more rows of data than this is an error */
} TableQuery;

typedef struct TableColumn {
    char *heading;   /* as written, trimmed; may be empty above cells that are not */
    size_t name;     /* its index in the query's names, or TABLE_UNNAMED */
    size_t position; /* in the file, from 1 */
    LIST(size_t) cells;
} TableColumn;

typedef struct Table {
    const char *file;
    int line;
    LIST(TableColumn) columns; /* wholly empty ones are left out, unless they have a heading */
    LIST(size_t) rows;         /* of data, each as a spreadsheet numbers it; empty rows left out */

    LIST(size_t) summaries; /* the indices of those labelled as a total or a mean */

    char separator;
    LIST(char) text;        /* of all the cells */
    unsigned decimal_marks; /* those that some cell near the top can only mean */
} Table;

/* Fills a zeroed table, which needs table_free even if this fails. It may have no rows. */
void table_read(AlgSim *sim, const TableQuery *query, Table *table);
void table_free(Table *table);

/* Rows and columns count from 0. The text is trimmed, and "" for an empty cell. */
const char *table_cell(const Table *table, size_t row, size_t column);
/* Writes one finite number per row, or NAN for an empty cell. The column is read as a whole because
 * its other cells tell what "1.234" means. Fails on a cell that is no number, or stays ambiguous.
 */
void table_numbers(AlgSim *sim, const Table *table, size_t column, double *numbers);
/* Fails with the file, row and column of a cell before the cause. */
_Noreturn void table_fail(AlgSim *sim, const Table *table, size_t row, size_t column,
                          const char *format, ...) __attribute__((format(printf, 5, 6), cold));

#endif
