#include "data/column.h"

#include "base/output_file.h"
#include "data/sort.h"
#include "data/time_zero.h"
#include "data/values.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 10000000 };

typedef struct ColumnRequest {
    const char *file, *name;
    bool instants;
    const DataColumn *unsorted, *sorted_by; /* of data_in_order_of */
    const DataColumn *unmoved;              /* of data_from_time_zero, with: */
    TimeZero zero;
} ColumnRequest;

typedef struct Stored {
    DataColumn column;
    ColumnRequest request;
    char *file, *name;
    double *values;
    uint32_t *order;
    double unit, start_hour; /* of the clock under which its times were read */
    struct Stored *next;
} Stored;

/* An expression looks its column up at every draw, so only additions take the lock. */
struct DataStore {
    _Atomic(Stored *) first;
    pthread_mutex_t adding;
    DataClock (*clock_of)(AlgSim *sim);
    LIST(const char *) outputs;
};

static DataClock in_minutes(AlgSim *sim) {
    (void)sim;
    return (DataClock){"min", NAN};
}

DataStore *data_store_new(void) {
    DataStore *store = memory_zeroed(1, sizeof *store);
    pthread_mutex_init(&store->adding, NULL);
    store->clock_of = in_minutes;
    return store;
}

void data_store_set_clock(DataStore *store, DataClock (*clock_of)(AlgSim *sim)) {
    store->clock_of = clock_of;
}

DataClock data_clock(AlgSim *sim) { return sim->data->clock_of(sim); }

void data_store_add_output(DataStore *store, const char *path) { LIST_PUSH(store->outputs, path); }

static void stored_free(Stored *stored) {
    free(stored->file);
    free(stored->name);
    free(stored->values);
    free(stored->order);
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

typedef struct ColumnLoader {
    Stored *stored;
    DataTable table;
    int line;
} ColumnLoader;

/* The columns of one file share its name, however each was asked for. */
static const char *first_spelling(const DataStore *store, const char *file) {
    for (const Stored *stored = store->first; stored; stored = stored->next)
        if (same_file(stored->column.file, file)) return stored->column.file;
    return file;
}

static void load(AlgSim *sim, void *argument) {
    ColumnLoader *loading = argument;
    Stored *stored = loading->stored;
    DataColumn *column = &stored->column;
    LIST_EACH (output, sim->data->outputs)
        if (same_file(*output, stored->file))
            FAIL(sim, loading->line,
                 "gravar em '%s' apagaria estes dados; escolha outro nome para a saída",
                 "writing to '%s' would erase these data; choose another name for the output",
                 *output);
    *column = (DataColumn){.file = first_spelling(sim->data, stored->file), .name = stored->name};
    TableQuery query = {.file = stored->file,
                        .line = loading->line,
                        .names = &column->name,
                        .name_count = 1,
                        .only_named = true,
                        .most_rows = MOST_ROWS};
    table_read(sim, &query, &loading->table);
    stored->values = memory_resize(NULL, loading->table.rows.count, sizeof(double));
    values_read(sim, &loading->table, sim->data->clock_of, stored->request.instants, column,
                stored->values);
    table_free(&loading->table);
    if (stored->request.instants)
        column->order = stored->order = sort_values(stored->values, column->count);
    if (column->kind == DATA_NUMBERS) return;
    DataClock clock = sim->data->clock_of(sim);
    stored->unit = time_unit(clock.unit);
    stored->start_hour = clock.start_hour;
}

static void reorder(AlgSim *sim, void *argument) {
    ColumnLoader *loading = argument;
    Stored *stored = loading->stored;
    const DataColumn *column = stored->request.unsorted, *instants = stored->request.sorted_by;
    if (column->count < instants->count)
        FAIL(sim, loading->line,
             "%s: as linhas são ordenadas por '%s', e a coluna '%s' acaba antes dessa; preencha-a",
             "%s: the rows are sorted by '%s', and column '%s' ends before that one; fill it in",
             column->file, instants->name, column->name);
    stored->values = memory_resize(NULL, column->count, sizeof(double));
    for (size_t i = 0; i < column->count; i++)
        stored->values[i] = column->values[i < instants->count ? instants->order[i] : i];
    stored->column = *column;
    stored->column.values = stored->values;
}

static void move_to_time_zero(AlgSim *sim, void *argument) {
    ColumnLoader *loading = argument;
    Stored *stored = loading->stored;
    const ColumnRequest *request = &stored->request;
    stored->column = *request->unmoved;
    if (!time_zero_applies(request->unmoved, &request->zero)) return;
    stored->values = memory_resize(NULL, stored->column.count, sizeof(double));
    time_zero_move(sim, request->unmoved, &request->zero, &stored->column, stored->values,
                   loading->line);
}

/* NULL after a failure. */
static Stored *add(AlgSim *sim, ColumnRequest request, int line) {
    Stored *stored = memory_zeroed(1, sizeof *stored);
    request.file = stored->file = memory_printf("%s", request.file);
    request.name = stored->name = memory_printf("%s", request.name);
    stored->request = request;
    ColumnLoader loading = {.stored = stored, .line = line};
    bool loaded = context_try(sim,
                              request.unsorted  ? reorder
                              : request.unmoved ? move_to_time_zero
                                                : load,
                              &loading);
    table_free(&loading.table);
    if (!loaded) {
        stored_free(stored);
        return NULL;
    }
    stored->next = sim->data->first;
    sim->data->first = stored;
    return stored;
}

static bool is_same_zero(const TimeZero *a, const TimeZero *b) {
    return a->hour == b->hour && a->dated == b->dated && a->dated_delay == b->dated_delay &&
           a->arrivals == b->arrivals && a->arrivals_delay == b->arrivals_delay;
}

static bool answers(AlgSim *sim, const Stored *stored, const ColumnRequest *request) {
    const ColumnRequest *own = &stored->request;
    if (own->instants != request->instants || own->unsorted != request->unsorted ||
        own->sorted_by != request->sorted_by || own->unmoved != request->unmoved ||
        !is_same_zero(&own->zero, &request->zero) || strcmp(own->name, request->name) != 0 ||
        strcmp(own->file, request->file) != 0)
        return false;
    if (stored->unit == 0) return true;
    DataClock clock = sim->data->clock_of(sim);
    return time_unit(clock.unit) == stored->unit &&
           (!own->instants || clock.start_hour == stored->start_hour ||
            (isnan(clock.start_hour) && isnan(stored->start_hour)));
}

static Stored *find(AlgSim *sim, const ColumnRequest *request) {
    Stored *stored = sim->data->first;
    while (stored && !answers(sim, stored, request)) stored = stored->next;
    return stored;
}

static const DataColumn *obtain(AlgSim *sim, ColumnRequest request, int line) {
    Stored *stored = find(sim, &request);
    if (stored) return &stored->column;
    pthread_mutex_lock(&sim->data->adding);
    stored = find(sim, &request);
    if (!stored) stored = add(sim, request, line);
    pthread_mutex_unlock(&sim->data->adding);
    if (!stored) context_rethrow(sim);
    return &stored->column;
}

const DataColumn *data_column(AlgSim *sim, const char *file, const char *column, int line) {
    return obtain(sim, (ColumnRequest){.file = file, .name = column}, line);
}

const DataColumn *data_instants(AlgSim *sim, const char *file, const char *column, int line) {
    return obtain(sim, (ColumnRequest){.file = file, .name = column, .instants = true}, line);
}

bool data_share_file(const DataColumn *a, const DataColumn *b) {
    return strcmp(a->file, b->file) == 0;
}

const DataColumn *data_from_time_zero(AlgSim *sim, const DataColumn *column, const TimeZero *zero,
                                      int line) {
    ColumnRequest request = {column->file, column->name, .unmoved = column, .zero = *zero};
    const DataColumn *moved = obtain(sim, request, line);
    return moved->is_from_time_zero ? moved : column;
}

const DataColumn *data_in_order_of(AlgSim *sim, const DataColumn *column,
                                   const DataColumn *instants, int line) {
    if (!instants->order || column == instants || !data_share_file(column, instants)) return column;
    return obtain(
        sim, (ColumnRequest){column->file, column->name, .unsorted = column, .sorted_by = instants},
        line);
}

double data_origin_gap(AlgSim *sim, const DataColumn *column, const DataColumn *other, int line) {
    const DayOrigin *a = &column->origin, *b = &other->origin;
    if (a->kind != b->kind)
        FAIL(sim, line,
             "%s e %s não dão os dias do mesmo modo; escreva nos dois as datas, com o ano",
             "%s and %s do not give their days in the same way; write dates in both, with the year",
             other->file, column->file);
    double days = floor(a->time / DAY) - floor(b->time / DAY);
    if (days != 0 && (a->is_guess || b->is_guess))
        FAIL(sim, line,
             "%s: a data é ambígua, e decide a distância até as de %s; termine o título da coluna "
             "das datas com (dd/mm) ou (mm/dd)",
             "%s: the date is ambiguous, and decides the distance to those of %s; end the heading "
             "of the dates with (dd/mm) or (mm/dd)",
             a->is_guess ? column->file : other->file, a->is_guess ? other->file : column->file);
    return (a->time - b->time - (a->has_zone && b->has_zone ? a->zone - b->zone : 0)) /
           column->unit;
}

double data_days_between(AlgSim *sim, const DataColumn *end, const DataColumn *start,
                         double difference, double hour, int line) {
    if (end->kind == DATA_NUMBERS || start->kind == DATA_NUMBERS) return 0;
    if (end->kind == DATA_TIMESTAMPS && start->kind == DATA_TIMESTAMPS)
        return data_origin_gap(sim, end, start, line);
    if (end->is_from_time_zero != start->is_from_time_zero) {
        /* Beside an instant, a clock time that was not taken for one is one, unless it is small. */
        double zero = hour * HOUR / end->unit, day = DAY / end->unit;
        const DataColumn *other = end->is_from_time_zero ? start : end;
        if (!other->may_be_clock ||
            (other == start && 2 * start->mean < fmod(end->mean + zero, day)))
            return 0;
        double shift = other == start ? zero : -zero;
        return shift - day * floor((difference + shift + HOUR / end->unit) / day);
    }
    double fall = -difference * end->unit;
    return end->kind == start->kind && fall > DAY / 2.0 && fall < DAY ? DAY / end->unit : 0;
}
