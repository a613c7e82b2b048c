#include "data/table.h"

#include "data/cell.h"

#include <stdlib.h>

void table_free(DataTable *table) {
    LIST_EACH (column, table->columns) {
        free(column->heading);
        free(column->cells.items);
    }
    free(table->columns.items);
    free(table->rows.items);
    free(table->labelled.items);
    calendar_free(&table->calendar);
    free(table->text.items);
    *table = (DataTable){0};
}

static int compare_row(const void *row, const void *labelled) {
    size_t a = *(const size_t *)row, b = ((const LabelledRow *)labelled)->row;
    return (a > b) - (a < b);
}

bool table_is_labelled(const DataTable *table, size_t row) {
    return table->labelled.count && bsearch(&row, table->labelled.items, table->labelled.count,
                                            sizeof(LabelledRow), compare_row);
}

void table_fail(AlgSim *sim, const DataTable *table, size_t row, size_t column, const char *format,
                ...) {
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    const TableColumn *place = &table->columns.items[column];
    if (!place->position)
        FAIL(sim, table->line, "%s, linha %zu: %s", "%s, row %zu: %s", table->file,
             table->rows.items[row], cause);
    if (!*place->heading)
        FAIL(sim, table->line, "%s, linha %zu, coluna %zu: %s", "%s, row %zu, column %zu: %s",
             table->file, table->rows.items[row], place->position, cause);
    FAIL(sim, table->line, "%s, linha %zu, coluna %zu ('%s'): %s",
         "%s, row %zu, column %zu ('%s'): %s", table->file, table->rows.items[row], place->position,
         cell_excerpt(place->heading).text, cause);
}
