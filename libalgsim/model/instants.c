/* instantes: arrival times in, a trace of the gaps between them out, which both engines replay. */
#include "model/complaint.h"
#include "model/draft.h"

#include <math.h>
#include <stdlib.h>

/* Steps per time unit, of the clock's own family (63 * 10^n) and no finer than its ticks in a run
 * of this length. Gaps of whole steps are exact in ticks, so their sums do not drift. */
static double grid_for(double last) {
    double steps = 63;
    while (steps * last > 9e13) steps /= 10;
    while (steps * last <= 9e12 && steps < 1e290) steps *= 10;
    return steps;
}

double algsim_elapsed(double end, double start) {
    if (end == start) return 0;
    double grid = grid_for(fmax(fabs(end), fabs(start)));
    return round((end - start) * grid) / grid;
}

static const Value *gaps_between(AlgSim *sim, const DataColumn *instants, int line) {
    Arena *arena = &draft_model(sim)->arena;
    size_t count = instants->count;
    double *values = arena_raw(arena, count, sizeof *values);
    double last = instants->values[count - 1], grid = grid_for(last), before = 0, squares = 0;
    for (size_t i = 0; i < count; i++) {
        double steps = (double)(int64_t)(instants->values[i] * grid + 0.5);
        values[i] = (steps - before) / grid;
        squares += values[i] * values[i];
        before = steps;
    }
    DataColumn *gaps = NEW(arena, DataColumn);
    *gaps = (DataColumn){.file = instants->file,
                         .name = instants->name,
                         .values = values,
                         .count = count,
                         .mean = last / (double)count,
                         .mean_square = squares / (double)count};
    Value *value = draft_trace(sim, gaps, line);
    value->instants = instants;
    return value;
}

static int by_time(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

const AlgSimValue *algsim_instants(AlgSim *sim, const double *times, int count, int line) {
    size_t size = (size_t)count;
    ENFORCE(sim, line, rule_instants, times, size);
    Arena *arena = &draft_model(sim)->arena;
    double *sorted = arena_copy(arena, times, size, size, sizeof *times);
    qsort(sorted, size, sizeof *sorted, by_time);
    DataColumn *instants = NEW(arena, DataColumn);
    *instants = (DataColumn){
        .file = "", .name = "instantes", .values = sorted, .count = size, .start_hour = NAN};
    return gaps_between(sim, instants, line);
}

const AlgSimValue *algsim_data_instants(AlgSim *sim, const char *file, const char *column,
                                        int line) {
    return gaps_between(sim, data_instants(sim, file, column, line), line);
}

void draft_note_instants(AlgSim *sim, Model *model, Source *source) {
    const Value *interval = source->property[ALGSIM_PROPERTY_INTERVAL];
    const DataColumn *instants = source->instants = interval ? interval->instants : NULL;
    if (!instants) return;
    if (source->property[ALGSIM_PROPERTY_START])
        FAIL(sim, interval->line, "instantes já diz quando a fonte começa; tire o inicio",
             "instantes already says when the source starts; remove the inicio");
    if (instants->order) ARENA_PUSH(&model->arena, model->reordered, instants);
    if (isnan(instants->start_hour)) return;
    if (!isnan(model->start_hour) && model->start_hour != instants->start_hour)
        FAIL(sim, interval->line,
             "os instantes das fontes começam em horas diferentes (%.10g e %.10g); diga qual é a "
             "do tempo 0, com 'defina hora_inicial'",
             "the sources' instants start in different hours (%.10g and %.10g); say which is that "
             "of time 0, with 'defina hora_inicial'",
             model->start_hour, instants->start_hour);
    model->start_hour = instants->start_hour;
}

const DataColumn *model_in_arrival_order(AlgSim *sim, const Model *model, const DataColumn *column,
                                         int line) {
    LIST_EACH (instants, model->reordered) {
        const DataColumn *sorted = data_in_order_of(sim, column, *instants, line);
        if (sorted != column) return sorted;
    }
    return column;
}

void draft_sort_traces(AlgSim *sim, Model *model) {
    LIST_EACH (each, model->traces) {
        Distribution *trace = &(*each)->distribution;
        trace->data = model_in_arrival_order(sim, model, trace->data, (*each)->line);
    }
}
