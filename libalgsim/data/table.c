/* Reads the file once, from start to end, so that it may be a pipe. */
#include "data/table.h"

#include "data/cell.h"
#include "data/header.h"
#include "data/rows.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    PIECE = 1 << 20, /* read at a time; the header must be within the first */
    LONGEST_ROW = 4 << 20,
    MOST_CELLS = 50000000,
    ROWS_OF_EVIDENCE = 10000 /* searched for the file's decimal mark */
};

typedef struct Reading {
    AlgSim *sim;
    const TableQuery *query;
    Table *table;
    Names names;
    FILE *file;
    char *piece;
    RowReader reader;
    size_t header_row, header_width;
    size_t wide_row; /* the first with empty cells past the header's last */
    bool has_narrow_row;
} Reading;

#define FAIL_FILE(reading, portuguese, english, ...)                                               \
    FAIL((reading)->sim, (reading)->query->line, "%s" portuguese, "%s" english,                    \
         (reading)->query->file, ##__VA_ARGS__)

static _Noreturn void fail_encoding(const Reading *reading) {
    FAIL_FILE(reading, ": o arquivo não é texto em UTF-8; salve-o como \"CSV UTF-8\"",
              ": the file is not UTF-8 text; save it as \"CSV UTF-8\"");
}

static _Noreturn void fail_quote(const Reading *reading) {
    FAIL_FILE(reading,
              ", linha %zu: aspas fora do lugar ou sem fechar; apague-as, ou salve de novo pela "
              "planilha",
              ", row %zu: a quote is out of place or never closed; delete it, or save again from "
              "the spreadsheet",
              reading->reader.row.number);
}

static _Noreturn void fail_width(const Reading *reading, size_t row) {
    FAIL_FILE(reading,
              ", linha %zu: há mais células que no cabeçalho; ponha entre aspas o que contém o "
              "separador, como \"2,5\", ou dê nome a todas as colunas",
              ", row %zu: there are more cells than in the header; quote what holds the "
              "separator, as in \"2,5\", or name every column",
              row);
}

static _Noreturn void fail_header(const Reading *reading, const Header *header) {
    const TableQuery *query = reading->query;
    if (header->not_utf8) fail_encoding(reading);
    if (!*header->guess) FAIL_FILE(reading, ": o arquivo está vazio", ": the file is empty");
    char wanted[400] = "";
    size_t used = 0;
    for (size_t i = 0; i < query->name_count && used < sizeof wanted - sizeof(Excerpt) - 8; i++)
        used += (size_t)sprintf(wanted + used, "%s'%s'", i ? ", " : "",
                                cell_excerpt(query->names[i]).text);
    FAIL_FILE(reading, ": nenhuma coluna se chama %s; o cabeçalho tem %s",
              ": no column is called %s; the header has %s", wanted, header->guess);
}

/* Of two columns for one name, the one that spells it exactly keeps it. */
static void settle_rivals(const Reading *reading, TableColumn *first, TableColumn *second) {
    const char *name = reading->query->names[first->name];
    bool first_exact = !strcmp(first->heading, name), second_exact = !strcmp(second->heading, name);
    if (first_exact == second_exact)
        FAIL_FILE(reading, ", linha %zu: as colunas %zu e %zu se chamam '%s'; renomeie uma",
                  ", row %zu: columns %zu and %zu are both called '%s'; rename one",
                  reading->header_row, first->position, second->position, name);
    (first_exact ? second : first)->name = TABLE_UNNAMED;
}

static void drop_columns(Table *table, bool (*unwanted)(const TableColumn *)) {
    size_t kept = 0;
    LIST_EACH (column, table->columns) {
        if (unwanted(column)) {
            free(column->heading);
            free(column->cells.items);
        } else {
            table->columns.items[kept++] = *column;
        }
    }
    table->columns.count = kept;
}

static bool is_unnamed(const TableColumn *column) { return column->name == TABLE_UNNAMED; }

static bool is_blank(const TableColumn *column) {
    LIST_EACH (cell, column->cells)
        if (*cell) return false;
    return !*column->heading;
}

static void take_header(Reading *reading, const Row *row) {
    Table *table = reading->table;
    reading->header_width = row->starts.count;
    for (size_t i = 0; i < row->starts.count; i++) {
        const char *heading = row_cell(row, i);
        if (!reading->query->only_named && !cell_is_utf8(heading)) fail_encoding(reading);
        LIST_PUSH(table->columns, (TableColumn){.heading = memory_printf("%s", heading),
                                                .name = names_match(&reading->names, heading),
                                                .position = i + 1});
        TableColumn *added = &table->columns.items[i];
        for (TableColumn *other = table->columns.items; other < added && !is_unnamed(added);
             other++)
            if (other->name == added->name) settle_rivals(reading, other, added);
    }
    if (reading->query->only_named) drop_columns(table, is_unnamed);
    rows_be_strict(&reading->reader);
}

/* An unquoted 2,5 moves the cells after it to the right. It shows as a cell too many, which may be
 * an empty one; those are harmless only where every row has them. */
static void check_width(Reading *reading, const Row *row) {
    if (row->filled > reading->header_width) fail_width(reading, row->number);
    if (reading->table->separator != ',') return;
    if (row->starts.count <= reading->header_width)
        reading->has_narrow_row = true;
    else if (!reading->wide_row)
        reading->wide_row = row->number;
    if (reading->wide_row && reading->has_narrow_row) fail_width(reading, reading->wide_row);
}

static void note_decimal_marks(Table *table, const Row *row) {
    for (size_t i = 0; i < row->filled; i++) {
        const char *cell = row_cell(row, i);
        unsigned marks = cell_marks(cell);
        if ((marks == DECIMAL_POINT && strchr(cell, '.')) ||
            (marks == DECIMAL_COMMA && strchr(cell, ',')))
            table->decimal_marks |= marks;
    }
}

/* Whether the first cell that is not empty starts or ends with a word for a total or a mean. */
static bool is_summary(const Row *row) {
    static const char *const words[] = {"total", "totais", "totals", "subtotal", "soma",   "sum",
                                        "média", "MÉDIA",  "media",  "mean",     "average"};
    const char *label = row->text.items;
    while (!*label) label++;
    const char *space = strrchr(label, ' ');
    if (space && !strcasecmp(space + 1, "total")) return true;
    if (*label < 'A') return false;
    size_t length = strcspn(label, " :");
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (length == strlen(words[i]) && !strncasecmp(label, words[i], length)) return true;
    return false;
}

static void take_data(Reading *reading, const Row *row) {
    Table *table = reading->table;
    check_width(reading, row);
    if (table->rows.count == reading->query->most_rows)
        FAIL_FILE(reading, ": o limite é de %zu linhas de dados", ": the limit is %zu rows of data",
                  reading->query->most_rows);
    if (table->rows.count * table->columns.count > MOST_CELLS)
        FAIL_FILE(reading, ": o limite é de %d células", ": the limit is %d cells", MOST_CELLS);
    if (table->rows.count < ROWS_OF_EVIDENCE) note_decimal_marks(table, row);
    if (is_summary(row)) LIST_PUSH(table->summaries, table->rows.count);
    LIST_PUSH(table->rows, row->number);

    for (size_t i = 0; i < table->columns.count; i++) {
        TableColumn *column = &table->columns.items[i];
        const char *cell = row_cell(row, column->position - 1);
        if (!cell_is_utf8(cell))
            table_fail(reading->sim, table, table->rows.count - 1, i,
                       TR(reading->sim->language,
                          "o texto não está em UTF-8; salve o arquivo como \"CSV UTF-8\"",
                          "the text is not UTF-8; save the file as \"CSV UTF-8\""));
        LIST_PUSH(column->cells, *cell ? table->text.count : 0);
        if (*cell) LIST_APPEND(table->text, cell, strlen(cell) + 1);
    }
}

static void take_row(void *argument, const Row *row) {
    Reading *reading = argument;
    if (row->number == reading->header_row) take_header(reading, row);
    if (row->number > reading->header_row) take_data(reading, row);
}

static size_t read_piece(Reading *reading) {
    size_t size = reading->file ? fread(reading->piece, 1, PIECE, reading->file) : 0;
    if (!reading->file || ferror(reading->file))
        FAIL_FILE(reading, ": não foi possível ler o arquivo (%s)", ": cannot read the file (%s)",
                  language_error(reading->sim->language, errno));
    /* UTF-16 and the spreadsheets' own formats are full of zeros. */
    if (memchr(reading->piece, 0, size)) fail_encoding(reading);
    return size;
}

static void read_file(AlgSim *sim, void *argument) {
    (void)sim;
    Reading *reading = argument;
    RowReader *reader = &reading->reader;
    reading->file = fopen(reading->query->file, "rbe");
    size_t size = read_piece(reading);
    size_t start = size >= 3 && !memcmp(reading->piece, "\ufeff", 3) ? 3 : 0;
    Header header = header_find(reading->query, reading->piece + start, size - start, size < PIECE);
    if (!header.row) fail_header(reading, &header);
    reading->header_row = header.row;
    reading->table->separator = header.separator;

    rows_open(reader, header.separator, take_row, reading);
    for (; size; size = read_piece(reading), start = 0) {
        if (!rows_feed(reader, reading->piece + start, size - start)) fail_quote(reading);
        if (csv_get_buffer_size(&reader->parser) + reader->row.text.count > LONGEST_ROW)
            FAIL_FILE(reading, ", linha %zu: a linha passa do limite de %d MiB; faltam aspas?",
                      ", row %zu: the row is over the limit of %d MiB; is a quote missing?",
                      reader->row.number, LONGEST_ROW >> 20);
    }
    if (!rows_finish(reader)) fail_quote(reading);
    drop_columns(reading->table, is_blank);
}

void table_read(AlgSim *sim, const TableQuery *query, Table *table) {
    table->file = query->file;
    table->line = query->line;
    LIST_PUSH(table->text, '\0'); /* every empty cell */
    Reading reading = {.sim = sim,
                       .query = query,
                       .table = table,
                       .names = names_new(query),
                       .piece = memory_resize(NULL, PIECE, 1)};
    bool succeeded = context_try(sim, read_file, &reading);
    if (reading.file) fclose(reading.file);
    rows_close(&reading.reader);
    names_free(&reading.names);
    free(reading.piece);
    if (!succeeded) context_rethrow(sim);
}

void table_free(Table *table) {
    LIST_EACH (column, table->columns) {
        free(column->heading);
        free(column->cells.items);
    }
    free(table->columns.items);
    free(table->rows.items);
    free(table->summaries.items);
    free(table->text.items);
    *table = (Table){0};
}

const char *table_cell(const Table *table, size_t row, size_t column) {
    return table->text.items + table->columns.items[column].cells.items[row];
}

void table_fail(AlgSim *sim, const Table *table, size_t row, size_t column, const char *format,
                ...) {
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    const TableColumn *place = &table->columns.items[column];
    FAIL(sim, table->line, "%s, linha %zu, coluna %zu ('%s'): %s",
         "%s, row %zu, column %zu ('%s'): %s", table->file, table->rows.items[row], place->position,
         cell_excerpt(place->heading).text, cause);
}
