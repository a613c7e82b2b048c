#include "data/values.h"

#include "data/cell.h"
#include "data/summaries.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FAIL_ROW(sim, table, row, portuguese, english, ...)                                        \
    table_fail(sim, table, row, 0, TR((sim)->language, portuguese, english), ##__VA_ARGS__)

/* No cell reads as infinite, so that can mark the rows to leave out. */
static bool mark_summaries(AlgSim *sim, const DataTable *table, bool is_time, double *values) {
    Summaries found = summaries_find(table, 0, values, is_time);
    bool any = false;
    for (size_t i = 0; i < table->labelled.count; i++) {
        if (!found.is_summary[i]) continue;
        values[table->labelled.items[i].row] = INFINITY;
        any = true;
    }
    free(found.is_summary);
    if (found.doubtful != SIZE_MAX)
        FAIL_ROW(sim, table, found.doubtful,
                 "a linha parece um resumo, mas não confere com as outras; apague-a ou mude o seu "
                 "rótulo",
                 "the row looks like a summary, but does not match the others; delete it or change "
                 "its label");
    return any;
}

/* Closes up the values, and returns the row of the lowest. A column may end before its neighbours.
 * A hole would put a trace out of step with them. */
static size_t gather(AlgSim *sim, const DataTable *table, bool instants, DataColumn *column,
                     double *values) {
    bool is_time = column->kind != DATA_NUMBERS;
    bool has_summaries = mark_summaries(sim, table, is_time, values);
    size_t first_empty = SIZE_MAX, lowest = 0, last = 0, count = 0;
    double least = INFINITY;
    for (size_t row = 0; row < table->rows.count; row++) {
        double value = values[row];
        if (isinf(value)) continue;
        if (isnan(value)) {
            if (*table_cell(table, row, 0)) table_refuse_number(sim, table, row, 0);
            if (first_empty > row) first_empty = row;
            continue;
        }
        if (first_empty < row)
            FAIL_ROW(sim, table, first_empty, "a célula está vazia; preencha-a ou apague a linha",
                     "the cell is empty; fill it in or delete the row");
        if (value < least) least = value, lowest = row;
        values[count++] = value;
        last = row;
    }
    if (!count)
        FAIL(sim, table->line, "%s: a coluna '%s' não tem nenhum valor",
             "%s: column '%s' has no values", column->file, column->name);
    if (!has_summaries && !instants && column->kind != DATA_TIMESTAMPS &&
        summaries_end_in_total(table, last, values, count, is_time))
        FAIL_ROW(sim, table, last,
                 "o último valor, %s, é a soma dos outros; se é um total, apague-o ou dê à linha o "
                 "rótulo Total; se é um dado, escreva Total numa linha abaixo dele",
                 "the last value, %s, is the sum of the others; if it is a total, delete it or "
                 "label its row Total; if it is data, write Total in a row below it",
                 cell_excerpt(table_cell(table, last, 0)).text);
    column->count = count;
    column->lowest = least;
    column->lowest_row = table->rows.items[lowest];
    return lowest;
}

/* A spreadsheet counts days from 1900. */
static bool are_serial_dates(const DataColumn *column, const double *values) {
    enum { SHEET_2000 = 36526, SHEET_2060 = 58440 };
    bool is_of_sheet = column->lowest >= SHEET_2000, has_many_decimals = false;
    for (size_t i = 0; i < column->count && is_of_sheet; i++) {
        is_of_sheet = values[i] < SHEET_2060;
        has_many_decimals |= fabs(remainder(values[i], 1e-3)) > 1e-9;
    }
    return is_of_sheet && has_many_decimals;
}

/* Unix counts seconds from 1970. Taken as they stand, such instants would leave the model empty for
 * ages. */
static void refuse_numeric_dates(AlgSim *sim, const DataTable *table, const DataColumn *column,
                                 size_t lowest) {
    enum { UNIX_2001 = 1000000000 };
    if (column->has_serial_dates || column->lowest >= UNIX_2001)
        FAIL_ROW(sim, table, lowest,
                 "'%s' parece uma data guardada como número; formate a coluna como data e hora, ou "
                 "subtraia dela o instante inicial",
                 "'%s' looks like a date stored as a number; format the column as a date and time, "
                 "or subtract the starting instant from it",
                 cell_excerpt(table_cell(table, lowest, 0)).text);
}

/* In the cells' own count of milliseconds. */
static double time_zero(DataColumn *column, double start_hour) {
    double midnight = floor(column->lowest / DAY) * DAY;
    column->start_hour = isnan(start_hour) ? floor((column->lowest - midnight) / HOUR) : start_hour;
    double zero = midnight + round(column->start_hour * HOUR);
    column->origin.time += zero;
    return zero;
}

/* Nobody's intervals or services are mostly over an hour, and seldom shorter than the last. */
static bool is_of_day(const DataTable *table, const double *times, size_t count) {
    enum { FEWEST = 3, ONE_FALL_IN = 5 };
    size_t falls = 0, late = 0;
    for (size_t i = 0; i < count; i++) {
        falls += i && times[i] < times[i - 1];
        late += times[i] >= HOUR;
    }
    return table_heads_clock(table) && count >= FEWEST && ONE_FALL_IN * falls <= count &&
           2 * late > count && times[0] != times[count - 1];
}

void values_read(AlgSim *sim, const DataTable *table, DataClock (*clock_of)(AlgSim *),
                 bool instants, DataColumn *column, double *values) {
    TimeKind kind = TIMES_ELAPSED;
    if (table_has_times(table)) {
        kind = table_times(sim, table, instants, values);
        column->kind = kind == TIMES_DATED ? DATA_TIMESTAMPS : DATA_TIMES;
        if (kind == TIMES_DATED) column->origin = calendar_origin(&table->calendar);
    } else {
        table_numbers(sim, table, 0, values);
    }
    size_t lowest = gather(sim, table, instants, column, values);

    double zero = 0, unit = 1;
    column->start_hour = NAN;
    if (column->kind != DATA_NUMBERS) {
        DataClock clock = clock_of(sim);
        column->unit = unit = time_unit(clock.unit);
        column->is_of_day = kind == TIMES_OF_CLOCK && is_of_day(table, values, column->count);
        column->may_be_clock = kind == TIMES_OF_CLOCK && !table_heads_duration(table);
        column->heads_clock = table_heads_clock(table);
        if (unit == 0)
            FAIL_ROW(sim, table, lowest,
                     "não há como converter '%s' para a unidade \"%s\"; use ms, s, min, h ou dia",
                     "'%s' cannot be converted to the unit \"%s\"; use ms, s, min, h or dia",
                     cell_excerpt(table_cell(table, lowest, 0)).text,
                     cell_excerpt(clock.unit).text);
        if (instants && kind != TIMES_ELAPSED) zero = time_zero(column, clock.start_hour);
    } else {
        column->has_serial_dates = are_serial_dates(column, values);
        if (instants) refuse_numeric_dates(sim, table, column, lowest);
    }
    if (instants && column->lowest < zero)
        FAIL_ROW(sim, table, lowest, "'%s' vem antes do instante 0%s", "'%s' comes before time 0%s",
                 cell_excerpt(table_cell(table, lowest, 0)).text,
                 kind == TIMES_ELAPSED ? ""
                                       : TR(sim->language, "; use uma hora_inicial mais cedo",
                                            "; use an earlier hora_inicial"));
    double sum = 0, squares = 0;
    for (size_t i = 0; i < column->count; i++) {
        values[i] = (values[i] - zero) / unit;
        sum += values[i];
        squares += values[i] * values[i];
    }
    column->values = values;
    column->lowest = (column->lowest - zero) / unit;
    column->mean = sum / (double)column->count;
    column->mean_square = squares / (double)column->count;
}
