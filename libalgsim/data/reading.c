/* Reads the file once, from start to end, so that it may be a pipe. */
#include "data/table.h"

#include "data/cell.h"
#include "data/header.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    PIECE = 1 << 20, /* read at a time; the header must be within the first */
    LONGEST_ROW = 4 << 20,
    MOST_CELLS = 50000000,
    ROWS_OF_EVIDENCE = 10000 /* searched for the file's decimal mark */
};

typedef struct TableReader {
    AlgSim *sim;
    const TableQuery *query;
    DataTable *table;
    Names names;
    FILE *file;
    char *piece;
    RowReader reader;
    Header header;
    Row headings; /* a copy; it has no cells where the file has no header */
    bool is_bare, is_started;
    size_t width;
    bool has_text_keys; /* the first row of data starts with text */
    LIST(bool) is_text; /* for each cell of that row */
    char last_key[16];  /* the start of the first cell of the latest row */
    size_t wide_row;    /* the first with empty cells past the header's last */
    bool has_narrow_row;
} TableReader;

#define FAIL_FILE(reading, portuguese, english, ...)                                               \
    FAIL((reading)->sim, (reading)->query->line, "%s" portuguese, "%s" english,                    \
         (reading)->query->file, ##__VA_ARGS__)

static _Noreturn void fail_encoding(const TableReader *reading) {
    FAIL_FILE(reading, ": o arquivo não é texto em UTF-8; salve-o como \"CSV UTF-8\"",
              ": the file is not UTF-8 text; save it as \"CSV UTF-8\"");
}

static _Noreturn void fail_quote(const TableReader *reading) {
    FAIL_FILE(reading,
              ", linha %zu: aspas fora do lugar ou sem fechar; apague-as, ou salve de novo pela "
              "planilha",
              ", row %zu: a quote is out of place or never closed; delete it, or save again from "
              "the spreadsheet",
              reading->reader.row.number);
}

static _Noreturn void fail_width(const TableReader *reading, size_t row) {
    if (is_aligned(reading->header.separator))
        FAIL_FILE(
            reading,
            ", linha %zu: as colunas são separadas por espaços, e a linha não tem %zu células "
            "como as outras; preencha as vazias, e ponha entre aspas o que contém espaços",
            ", row %zu: the columns are separated by spaces, and the row does not have %zu "
            "cells like the others; fill in empty ones, and quote what holds spaces",
            row, reading->width);
    if (!reading->header.row)
        FAIL_FILE(reading,
                  ", linha %zu: há mais células que na primeira linha; ponha entre aspas o que "
                  "contém o separador, como \"2,5\", ou acrescente um cabeçalho",
                  ", row %zu: there are more cells than in the first row; quote what holds the "
                  "separator, as in \"2,5\", or add a header",
                  row);
    FAIL_FILE(reading,
              ", linha %zu: há mais células que no cabeçalho; ponha entre aspas o que contém o "
              "separador, como \"2,5\", ou dê nome a todas as colunas",
              ", row %zu: there are more cells than in the header; quote what holds the "
              "separator, as in \"2,5\", or name every column",
              row);
}

static _Noreturn void fail_header(const TableReader *reading) {
    const TableQuery *query = reading->query;
    const Header *header = &reading->header;
    if (header->not_utf8) fail_encoding(reading);
    if (!header->row && !header->first_data)
        FAIL_FILE(reading, ": o arquivo está vazio", ": the file is empty");
    char wanted[400] = "";
    size_t used = 0, listed = query->listed_count ? query->listed_count : query->name_count;
    for (size_t i = 0; i < listed && used < sizeof wanted - sizeof(Excerpt) - 8; i++)
        used += (size_t)sprintf(wanted + used, "%s'%s'", i ? ", " : "",
                                cell_excerpt(query->names[i]).text);
    if (header->row)
        FAIL_FILE(reading, ": nenhuma coluna se chama %s; o cabeçalho tem %s",
                  ": no column is called %s; the header has %s", wanted, header->cells);
    FAIL_FILE(reading,
              ": nenhuma coluna se chama %s, pois não há cabeçalho acima dos dados, que começam na "
              "linha %zu; acrescente um%s",
              ": no column is called %s, since there is no header above the data, which start in "
              "row %zu; add one%s",
              wanted, header->first_data,
              query->only_named
                  ? TR(reading->sim->language, ", ou dê o número da coluna, sem aspas",
                       ", or give the column's number, without quotes")
                  : "");
}

/* Of two columns for one name, the one that spells it exactly keeps it. */
static void settle_rivals(const TableReader *reading, TableColumn *first, TableColumn *second) {
    const char *name = reading->query->names[first->name];
    bool first_exact = !strcmp(first->heading, name), second_exact = !strcmp(second->heading, name);
    if (first_exact == second_exact)
        FAIL_FILE(reading, ", linha %zu: as colunas %zu e %zu se chamam '%s'; renomeie uma",
                  ", row %zu: columns %zu and %zu are both called '%s'; rename one",
                  reading->header.row, first->position, second->position, name);
    (first_exact ? second : first)->name = NAME_NONE;
}

static void drop_columns(DataTable *table, bool (*unwanted)(const TableColumn *)) {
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

static bool is_unnamed(const TableColumn *column) { return column->name == NAME_NONE; }

static bool is_blank(const TableColumn *column) {
    LIST_EACH (cell, column->cells)
        if (*cell) return false;
    return !*column->heading;
}

static void add_column(TableReader *reading, size_t position, size_t name) {
    const char *heading = row_cell(&reading->headings, position ? position - 1 : 0);
    LIST_PUSH(
        reading->table->columns,
        (TableColumn){.heading = memory_printf("%s", heading), .name = name, .position = position});
}

static void add_named_columns(TableReader *reading) {
    DataTable *table = reading->table;
    for (size_t i = 0; i < reading->width; i++) {
        const char *heading = row_cell(&reading->headings, i);
        if (!reading->query->only_named && !cell_is_utf8(heading)) fail_encoding(reading);
        add_column(reading, i + 1, names_match(&reading->names, heading));
        TableColumn *added = &table->columns.items[i];
        for (TableColumn *other = table->columns.items; other < added && !is_unnamed(added);
             other++)
            if (other->name == added->name) settle_rivals(reading, other, added);
    }
    if (reading->query->only_named) drop_columns(table, is_unnamed);
}

static void take_header(TableReader *reading, const Row *row) {
    Row *headings = &reading->headings;
    size_t skipped = reading->header.skips_hash;
    LIST_APPEND(headings->starts, row->starts.items + skipped, row->starts.count - skipped);
    LIST_APPEND(headings->text, row->text.items, row->text.count);
    headings->filled = row->filled - skipped;
    reading->width = headings->starts.count;
    if (reading->header.has_name) add_named_columns(reading);
    rows_be_strict(&reading->reader);
}

/* The 2 of "#2"; false for any other name. */
static bool is_number(const TableQuery *query, long *number) {
    const char *name = query->names[0];
    if (!query->only_named || *name != '#') return false;
    char *end;
    *number = strtol(name + 1, &end, 10);
    return end > name + 1 && !*end;
}

/* What people and programs write for a value that they lack. */
static bool is_missing_value(const char *cell) {
    static const char *const marks[] = {"n/a", "n/d",  "#n/a", "#n/d", "na",
                                        "nan", "null", "-",    "?"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (!strcasecmp(cell, marks[i])) return true;
    return false;
}

/* For a column that no heading names, once the first row of data has shown the width. */
static void add_unnamed_column(TableReader *reading, const Row *first) {
    if (!reading->header.row || is_aligned(reading->header.separator))
        reading->width = first->starts.count;
    if (reading->is_bare && reading->headings.filled > 1 && first->filled > 1 &&
        reading->headings.filled == first->filled)
        FAIL_FILE(reading, ": o arquivo tem várias colunas; escolha uma entre %s",
                  ": the file has several columns; choose one of %s", reading->header.cells);
    long number = 0;
    if (is_number(reading->query, &number) && (number < 1 || (size_t)number > reading->width))
        FAIL_FILE(reading, ": não há coluna %ld; as colunas vão de 1 a %zu%s",
                  ": there is no column %ld; the columns go from 1 to %zu%s", number,
                  reading->width,
                  reading->width == 1 && strchr(first->text.items, ',')
                      ? TR(reading->sim->language,
                           ", pois a vírgula foi lida como decimal; se ela separa colunas, dê nome "
                           "a elas num cabeçalho",
                           ", since the comma was read as a decimal mark; if it separates columns, "
                           "name them in a header")
                      : "");
    add_column(reading, (size_t)number, 0);
    const char *heading = reading->table->columns.items[0].heading;
    if (is_missing_value(heading))
        FAIL_FILE(reading, ", linha %zu: '%s' não é um número; deixe só o valor, ou apague a linha",
                  ", row %zu: '%s' is not a number; leave just the value, or delete the row",
                  reading->header.row, heading);
    rows_be_strict(&reading->reader);
}

/* An unquoted 2,5 moves the cells after it to the right. It shows as a cell too many, which may be
 * an empty one; those are harmless only where every row has them. */
static void check_width(TableReader *reading, const Row *row) {
    if (row->filled > reading->width) fail_width(reading, row->number);
    if (reading->table->separator != ',') return;
    if (row->starts.count <= reading->width)
        reading->has_narrow_row = true;
    else if (!reading->wide_row)
        reading->wide_row = row->number;
    if (reading->wide_row && reading->has_narrow_row) fail_width(reading, reading->wide_row);
}

static void note_decimal_marks(DataTable *table, const Row *row) {
    for (size_t i = 0; i < row->filled; i++) {
        const char *cell = row_cell(row, i);
        unsigned marks = cell_marks(cell);
        if ((marks == DECIMAL_POINT && strchr(cell, '.')) ||
            (marks == DECIMAL_COMMA && strchr(cell, ',')))
            table->decimal_marks |= marks;
    }
}

/* Whether a first cell is like those of data: a name, a time, or the number of its row. */
static bool is_key(const TableReader *reading, const char *cell, size_t number) {
    const DataTable *table = reading->table;
    if (!*cell || !table->columns.count || table->columns.items[0].position <= 1) return false;
    if (is_letter(*cell)) return reading->has_text_keys;
    return !cell_marks(cell) || strtoull(cell, NULL, 10) == number;
}

static void note_texts(TableReader *reading, const Row *first) {
    size_t start = 0;
    while (!*row_cell(first, start)) start++;
    reading->has_text_keys = is_letter(*row_cell(first, start));
    for (size_t i = 0; i < first->filled; i++)
        LIST_PUSH(reading->is_text, is_letter(*row_cell(first, i)));
}

/* Returns the position of the row's label, or 0. Under rows that start with a number, any text that
 * follows a statistic is another. */
static size_t note_label(TableReader *reading, const Row *row) {
    DataTable *table = reading->table;
    Label label = label_of(row);
    if (!label.position) return 0;
    bool follows = table->labelled.count &&
                   table->labelled.items[table->labelled.count - 1].row + 1 == table->rows.count;
    if (follows && !label.statistic && !reading->has_text_keys)
        label.statistic = STATISTIC_FOLLOWER;
    if (!label.statistic || (label.statistic == STATISTIC_FOLLOWER && !follows)) return 0;
    bool is_among_text = false;
    if (label.is_later) {
        if (reading->is_bare && row->filled > 2) return 0;
        const char *key = row_cell(row, 0);
        bool has_key = is_key(reading, key, table->rows.count + 1);
        if (has_key && !is_letter(*key)) return 0;
        is_among_text = has_key || (label.position <= reading->is_text.count &&
                                    reading->is_text.items[label.position - 1]);
    }
    LIST_PUSH(table->labelled, (LabelledRow){table->rows.count, label, is_among_text});
    return label.position;
}

static void add_row(TableReader *reading, const Row *row) {
    DataTable *table = reading->table;
    if (table->rows.count == reading->query->most_rows)
        FAIL_FILE(reading, ": o limite é de %zu linhas de dados", ": the limit is %zu rows of data",
                  reading->query->most_rows);
    if (table->rows.count * table->columns.count > MOST_CELLS)
        FAIL_FILE(reading, ": o limite é de %d células", ": the limit is %d cells", MOST_CELLS);
    if (table->calendar.columns.count) calendar_add(&table->calendar, row, table->rows.count);
    LIST_PUSH(table->rows, row->number);
}

static void add_cell(TableReader *reading, size_t column, const char *cell) {
    DataTable *table = reading->table;
    size_t size = 0;
    while (cell[size] > 0) size++;
    if (cell[size] && !cell_is_utf8(cell))
        table_fail(reading->sim, table, table->rows.count - 1, column,
                   TR(reading->sim->language,
                      "o texto não está em UTF-8; salve o arquivo como \"CSV UTF-8\"",
                      "the text is not UTF-8; save the file as \"CSV UTF-8\""));
    if (cell[size]) size = strlen(cell);
    LIST_PUSH(table->columns.items[column].cells, size ? table->text.count : 0);
    if (size) LIST_APPEND(table->text, cell, size + 1);
}

/* Each cell becomes a row, except that a labelled row is just the one beside its label. */
static void take_bare(TableReader *reading, const Row *row, size_t label) {
    size_t end = label == 2 && *row_cell(row, 0) ? 1 : row->filled;
    for (size_t i = label ? end - 1 : 0; i < end; i++) {
        if (!*row_cell(row, i)) continue;
        add_row(reading, row);
        add_cell(reading, 0, row_cell(row, i));
    }
}

static void start_data(TableReader *reading, const Row *first) {
    reading->is_started = true;
    note_texts(reading, first);
    if (!reading->header.has_name) add_unnamed_column(reading, first);
    if (!reading->query->only_named) return;
    size_t wanted = reading->is_bare ? 0 : reading->table->columns.items[0].position - 1;
    if (!cell_marks(row_cell(first, wanted)))
        calendar_start(&reading->table->calendar, &reading->headings, first, wanted);
}

static void take_data(TableReader *reading, const Row *row) {
    DataTable *table = reading->table;
    if (!reading->is_started) start_data(reading, row);
    if (table->rows.count < ROWS_OF_EVIDENCE) note_decimal_marks(table, row);
    size_t label = note_label(reading, row);
    if (reading->is_bare) {
        take_bare(reading, row, label);
        return;
    }
    /* Between blanks, a missing cell leaves no trace of which one it was. */
    bool is_shifted = is_aligned(table->separator) && row->filled != reading->width;
    if (is_shifted && !label) fail_width(reading, row->number);
    bool is_label_outside = label == row->filled && label == reading->width + 1;
    if (!is_shifted && !is_label_outside) check_width(reading, row);
    size_t kept = sizeof reading->last_key - 1;
    memcpy(reading->last_key, row->text.items, row->text.count < kept ? row->text.count : kept);
    add_row(reading, row);
    for (size_t i = 0; i < table->columns.count; i++)
        add_cell(reading, i,
                 row_cell(row, (is_shifted ? label : table->columns.items[i].position) - 1));
}

static void take_row(void *argument, const Row *row) {
    TableReader *reading = argument;
    const Header *header = &reading->header;
    if (row->number == header->row)
        take_header(reading, row);
    else if (row->number >= header->first_data &&
             !(*row->text.items == '#' && row_is_comment(row, header->is_numbered)))
        take_data(reading, row);
}

static size_t read_piece(TableReader *reading) {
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
    TableReader *reading = argument;
    RowReader *reader = &reading->reader;
    reading->file = fopen(reading->query->file, "rbe");
    size_t size = read_piece(reading);
    size_t start = size >= 3 && !memcmp(reading->piece, "\ufeff", 3) ? 3 : 0;
    Opening opening = {reading->piece + start, size - start, size < PIECE};
    Header *header = &reading->header;
    *header = header_find(&reading->names, opening, reading->is_bare);
    long number;
    if (!header->has_name && !reading->is_bare && !is_number(reading->query, &number))
        fail_header(reading);
    if (!header->first_data)
        FAIL_FILE(reading, ": o arquivo não tem nenhum número", ": the file has no numbers");
    if (header->has_doubtful_spaces)
        FAIL_FILE(reading,
                  ": um espaço, como em 1 250, pode separar milhares ou dois números; escreva um "
                  "número por linha, sem espaços",
                  ": a space, as in 1 250, may group thousands or separate two numbers; write one "
                  "number per row, without spaces");
    reading->table->separator = header->separator;

    rows_open(reader, header->separator, take_row, reading);
    for (; size; size = read_piece(reading), start = 0) {
        if (!rows_feed(reader, reading->piece + start, size - start)) fail_quote(reading);
        if (rows_pending(reader) > LONGEST_ROW)
            FAIL_FILE(reading, ", linha %zu: a linha passa do limite de %d MiB; faltam aspas?",
                      ", row %zu: the row is over the limit of %d MiB; is a quote missing?",
                      reader->row.number, LONGEST_ROW >> 20);
    }
    if (!rows_finish(reader)) fail_quote(reading);
    if (!reading->query->only_named) drop_columns(reading->table, is_blank);
    reading->table->last_row_has_key =
        is_key(reading, reading->last_key, reading->table->rows.count);
}

void table_read(AlgSim *sim, const TableQuery *query, DataTable *table) {
    table->file = query->file;
    table->line = query->line;
    LIST_PUSH(table->text, '\0'); /* every empty cell */
    TableReader reading = {.sim = sim,
                           .query = query,
                           .table = table,
                           .names = names_new(query->names, query->name_count),
                           .is_bare = query->only_named && !*query->names[0],
                           .piece = memory_resize(NULL, PIECE, 1)};
    bool succeeded = context_try(sim, read_file, &reading);
    if (reading.file) fclose(reading.file);
    rows_close(&reading.reader);
    names_free(&reading.names);
    free(reading.headings.starts.items);
    free(reading.headings.text.items);
    free(reading.is_text.items);
    free(reading.piece);
    if (!succeeded) context_rethrow(sim);
}
