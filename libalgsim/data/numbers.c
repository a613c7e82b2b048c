/* A column of a table goes in; its numbers come out. The hard cell is one like 1.234 or 1,234,
 * whose mark may be a decimal one or may group thousands. */
#include "data/cell.h"
#include "data/table.h"

#include <math.h>
#include <string.h>

/* What the cells that can be read in only one way say about the others. */
typedef struct Evidence {
    unsigned marks;
    bool has_hundreds; /* 987 beside 1.234 hints at thousands, without proving them */
} Evidence;

/* The decimal mark to read an ambiguous cell with, or 0 where that would be a guess. */
static unsigned resolve(const DataTable *table, Evidence evidence, const char *cell) {
    if (evidence.marks) return evidence.marks == DECIMAL_EITHER ? 0 : evidence.marks;
    /* From outside its column, a mark is only ever taken for a decimal one. */
    unsigned written = strchr(cell, '.') ? DECIMAL_POINT : DECIMAL_COMMA;
    if (table->decimal_marks) return table->decimal_marks == written ? written : 0;
    unsigned usual = table->separator == ';' ? DECIMAL_COMMA : DECIMAL_POINT;
    bool doubtful = evidence.has_hundreds && table->separator != ',';
    return written == usual && !doubtful ? written : 0;
}

static _Noreturn void fail_ambiguous(AlgSim *sim, const DataTable *table, size_t row,
                                     size_t column) {
    const char *cell = table_cell(table, row, column);
    double point = 0, comma = 0;
    cell_number(cell, DECIMAL_POINT, &point);
    cell_number(cell, DECIMAL_COMMA, &comma);
    double whole = fabs(point) > fabs(comma) ? point : comma;
    table_fail(sim, table, row, column,
               TR(sim->language,
                  "'%s' é ambíguo: o sinal pode ser decimal ou de milhar; escreva %s0 se é "
                  "decimal, ou %.0f se não é",
                  "'%s' is ambiguous: its mark may be decimal or group thousands; write %s0 if it "
                  "is decimal, or %.0f if not"),
               cell, cell, whole);
}

void table_refuse_number(AlgSim *sim, const DataTable *table, size_t row, size_t column) {
    const char *cell = table_cell(table, row, column);
    double value = 0;
    if (cell_marks(cell) == DECIMAL_EITHER && cell_number(cell, DECIMAL_POINT, &value) &&
        isfinite(value))
        fail_ambiguous(sim, table, row, column);
    table_fail(sim, table, row, column,
               cell_marks(cell)
                   ? TR(sim->language, "'%s' é grande demais", "'%s' is too large")
                   : TR(sim->language, "'%s' não é um número; deixe só o valor, como 2,5",
                        "'%s' is not a number; leave just the value, as in 2.5"),
               cell_excerpt(cell).text);
}

/* Leaves NAN for a cell that is empty or ambiguous. */
static double read_plain(AlgSim *sim, const DataTable *table, size_t row, size_t column,
                         Evidence *evidence) {
    const char *cell = table_cell(table, row, column);
    if (!*cell) return NAN;
    double point = NAN, comma = NAN;
    unsigned marks = (cell_number(cell, DECIMAL_POINT, &point) ? DECIMAL_POINT : 0U) |
                     (cell_number(cell, DECIMAL_COMMA, &comma) ? DECIMAL_COMMA : 0U);
    double value = marks & DECIMAL_POINT ? point : comma;
    if (!isfinite(value)) {
        if (!table_is_labelled(table, row)) table_refuse_number(sim, table, row, column);
        return NAN;
    }
    if (marks != DECIMAL_EITHER)
        evidence->marks |= marks;
    else if (point != comma)
        return NAN;
    evidence->has_hundreds |= value >= 100 && value < 1000;
    return value;
}

/* Once a cell has shown the column's mark, the rest usually need only one reading. False if some
 * do not. */
static bool read_rest(const DataTable *table, size_t first, size_t column, DecimalMark mark,
                      double *numbers) {
    for (size_t row = first; row < table->rows.count; row++) {
        const char *cell = table_cell(table, row, column);
        numbers[row] = NAN;
        if (*cell && !(cell_number(cell, mark, &numbers[row]) && isfinite(numbers[row])))
            return false;
    }
    return true;
}

void table_numbers(AlgSim *sim, const DataTable *table, size_t column, double *numbers) {
    Evidence evidence = {0};
    size_t doubted = 0;
    for (; doubted < table->rows.count && !evidence.marks; doubted++)
        numbers[doubted] = read_plain(sim, table, doubted, column, &evidence);
    if (!read_rest(table, doubted, column, (DecimalMark)evidence.marks, numbers))
        for (; doubted < table->rows.count; doubted++)
            numbers[doubted] = read_plain(sim, table, doubted, column, &evidence);
    for (size_t row = 0; row < doubted; row++) {
        if (!isnan(numbers[row])) continue;
        const char *cell = table_cell(table, row, column);
        if (cell_marks(cell) != DECIMAL_EITHER) continue;
        unsigned mark = resolve(table, evidence, cell);
        if (mark) cell_number(cell, (DecimalMark)mark, &numbers[row]);
        if (isfinite(numbers[row])) continue;
        if (!table_is_labelled(table, row)) table_refuse_number(sim, table, row, column);
        numbers[row] = NAN;
    }
}
