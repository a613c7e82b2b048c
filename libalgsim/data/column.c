#include "data/column.h"

#include "base/output_file.h"
#include "data/table.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 10000000 };

typedef struct Stored {
    DataColumn column;
    char *file, *name;
    double *values;
    struct Stored *next;
} Stored;

/* An expression looks its column up at every draw, so only additions take the lock. */
struct DataStore {
    _Atomic(Stored *) first;
    pthread_mutex_t adding;
    LIST(const char *) outputs;
};

DataStore *data_store_new(void) {
    DataStore *store = memory_zeroed(1, sizeof *store);
    pthread_mutex_init(&store->adding, NULL);
    return store;
}

void data_store_add_output(DataStore *store, const char *path) { LIST_PUSH(store->outputs, path); }

static void stored_free(Stored *stored) {
    free(stored->file);
    free(stored->name);
    free(stored->values);
    free(stored);
}

void data_store_free(DataStore *store) {
    if (!store) return;
    for (Stored *stored = store->first, *next; stored; stored = next) {
        next = stored->next;
        stored_free(stored);
    }
    pthread_mutex_destroy(&store->adding);
    free(store->outputs.items);
    free(store);
}

/* A sheet adds up what its cells hold, and saves what they show, which is rounded. */
static bool shows(double cell, double computed) {
    return fabs(cell - computed) <= 0.01 * fabs(computed);
}

/* Whether the labelled rows are all totals or means of those above. One that is not shows that the
 * labels are data, such as a priority called "média". */
static bool summaries_add_up(const Table *table, const double *values) {
    double total = 0, subtotal = 0, count = 0;
    size_t row = 0;
    LIST_EACH (summary, table->summaries) {
        for (; row < *summary; row++) {
            if (isnan(values[row])) continue;
            total += values[row];
            subtotal += values[row];
            count++;
        }
        size_t later = (size_t)(summary_end - summary);
        bool at_foot = row + later == table->rows.count;
        double cell = values[row++];
        if (!isnan(cell) && !shows(cell, total) && !shows(cell, subtotal) &&
            !(at_foot && shows(cell, total / count)))
            return false;
        subtotal = 0;
    }
    return true;
}

static void add_value(DataColumn *column, double *values, double value, size_t row) {
    if (!column->count || value < column->lowest) {
        column->lowest = value;
        column->lowest_row = row;
    }
    values[column->count++] = value;
    column->mean += value;
    column->mean_square += value * value;
}

/* A column may end before its neighbours. A hole would put a trace out of step with them. */
static void gather(AlgSim *sim, const Table *table, DataColumn *column, double *values) {
    size_t end = table->rows.count, summary = 0;
    size_t summary_count = summaries_add_up(table, values) ? table->summaries.count : 0;
    if (!summary_count && end > 1 && table->summaries.count && table->summaries.items[0] == end - 1)
        table_fail(sim, table, end - 1, 0,
                   TR(sim->language,
                      "a linha parece um resumo, mas não confere com as outras; apague-a ou mude "
                      "o seu rótulo",
                      "the row looks like a summary, but does not match the others; delete it or "
                      "change its label"));
    size_t first_empty = SIZE_MAX;
    for (size_t row = 0; row < end; row++) {
        if (summary < summary_count && table->summaries.items[summary] == row)
            summary++;
        else if (isnan(values[row]))
            first_empty = first_empty < row ? first_empty : row;
        else if (first_empty < row)
            table_fail(sim, table, first_empty, 0,
                       TR(sim->language, "a célula está vazia; preencha-a ou apague a linha",
                          "the cell is empty; fill it in or delete the row"));
        else
            add_value(column, values, values[row], table->rows.items[row]);
    }
    if (!column->count)
        FAIL(sim, table->line, "%s: a coluna '%s' não tem nenhum valor",
             "%s: column '%s' has no values", column->file, column->name);
    column->values = values;
    column->mean /= (double)column->count;
    column->mean_square /= (double)column->count;
}

typedef struct Loading {
    Stored *stored;
    Table table;
    int line;
} Loading;

static void load(AlgSim *sim, void *argument) {
    Loading *loading = argument;
    Stored *stored = loading->stored;
    LIST_EACH (output, sim->data->outputs)
        if (same_file(*output, stored->file))
            FAIL(sim, loading->line,
                 "gravar em '%s' apagaria estes dados; escolha outro nome para a saída",
                 "writing to '%s' would erase these data; choose another name for the output",
                 *output);
    stored->column = (DataColumn){.file = stored->file, .name = stored->name};
    TableQuery query = {.file = stored->file,
                        .line = loading->line,
                        .names = &stored->column.name,
                        .name_count = 1,
                        .only_named = true,
                        .most_rows = MOST_ROWS};
    table_read(sim, &query, &loading->table);
    stored->values = memory_resize(NULL, loading->table.rows.count, sizeof(double));
    table_numbers(sim, &loading->table, 0, stored->values);
    gather(sim, &loading->table, &stored->column, stored->values);
}

/* NULL after a failure. */
static Stored *add(AlgSim *sim, const char *file, const char *column, int line) {
    Stored *stored = memory_zeroed(1, sizeof *stored);
    stored->file = memory_printf("%s", file);
    stored->name = memory_printf("%s", column);
    Loading loading = {.stored = stored, .line = line};
    bool loaded = context_try(sim, load, &loading);
    table_free(&loading.table);
    if (!loaded) {
        stored_free(stored);
        return NULL;
    }
    stored->next = sim->data->first;
    sim->data->first = stored;
    return stored;
}

static Stored *find(DataStore *store, const char *file, const char *column) {
    Stored *stored = store->first;
    while (stored && (strcmp(stored->name, column) != 0 || strcmp(stored->file, file) != 0))
        stored = stored->next;
    return stored;
}

const DataColumn *data_column(AlgSim *sim, const char *file, const char *column, int line) {
    Stored *stored = find(sim->data, file, column);
    if (stored) return &stored->column;
    pthread_mutex_lock(&sim->data->adding);
    stored = find(sim->data, file, column);
    if (!stored) stored = add(sim, file, column, line);
    pthread_mutex_unlock(&sim->data->adding);
    if (!stored) context_rethrow(sim);
    return &stored->column;
}
