/* instantes: arrival times in, a trace of the gaps between them out, which both engines replay. */
#include "data/times.h"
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

double instants_difference(double end, double start) {
    if (end == start) return 0;
    double grid = grid_for(fmax(fabs(end), fabs(start)));
    return round((end - start) * grid) / grid;
}

static const Value *gaps_between(AlgSim *sim, const DataColumn *instants, double delay, int line) {
    Arena *arena = &draft_model(sim)->arena;
    size_t count = instants->count;
    double *values = arena_raw(arena, count, sizeof *values);
    double last = delay + instants->values[count - 1], grid = grid_for(last), before = 0,
           squares = 0;
    for (size_t i = 0; i < count; i++) {
        double steps = (double)(int64_t)((delay + instants->values[i]) * grid + 0.5);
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
    return gaps_between(sim, instants, 0, line);
}

const AlgSimValue *algsim_data_instants(AlgSim *sim, const char *file, const char *column,
                                        int line) {
    return gaps_between(sim, data_instants(sim, file, column, line), 0, line);
}

void draft_note_instants(AlgSim *sim, Model *model, Source *source) {
    const Value *interval = source->property[ALGSIM_PROPERTY_INTERVAL];
    const DataColumn *instants = source->instants = interval ? interval->instants : NULL;
    if (!instants) return;
    if (source->property[ALGSIM_PROPERTY_START])
        FAIL(sim, interval->line, "instantes já diz quando a fonte começa; tire o inicio",
             "instantes already says when the source starts; remove the inicio");
    if (instants->order) ARENA_PUSH(&model->arena, model->reordered, instants);
}

static bool has_clock_times(const Source *source) {
    return source->instants && !isnan(source->instants->start_hour);
}

/* The log with days that starts first, or NULL. */
static const DataColumn *earliest_dated(AlgSim *sim, const Model *model) {
    const DataColumn *earliest = NULL;
    LIST_EACH (source, model->sources)
        if (has_clock_times(source) && source->instants->origin.kind &&
            (!earliest || data_origin_gap(sim, source->instants, earliest, source->line) < 0))
            earliest = source->instants;
    return earliest;
}

/* From the midnight before the earliest dated log, whose day a log without dates shares. */
static double start_of(AlgSim *sim, const Source *source, const DataColumn *dated) {
    const DataColumn *instants = source->instants;
    double hour = HOUR / instants->unit;
    if (!dated || !instants->origin.kind) return instants->start_hour * hour;
    return dated->start_hour * hour + data_origin_gap(sim, instants, dated, source->line);
}

void draft_align_instants(AlgSim *sim, Model *model) {
    const DataColumn *dated = earliest_dated(sim, model);
    double zero = INFINITY;
    LIST_EACH (source, model->sources) {
        if (!has_clock_times(source) || start_of(sim, source, dated) >= zero) continue;
        zero = start_of(sim, source, dated);
        model->start_hour = source->instants->start_hour;
    }
    LIST_EACH (source, model->sources) {
        double delay = has_clock_times(source) ? start_of(sim, source, dated) - zero : 0;
        source->instants_delay = delay;
        if (dated && source->instants == dated) model->first_dated = source;
        const Value **interval = &source->property[ALGSIM_PROPERTY_INTERVAL];
        if (delay != 0) *interval = gaps_between(sim, source->instants, delay, (*interval)->line);
    }
}

double model_start_hour(AlgSim *sim, const Model *model) {
    return isnan(model->start_hour) ? data_clock(sim).start_hour : model->start_hour;
}

const DataColumn *model_from_time_zero(AlgSim *sim, const Model *model, const DataColumn *column,
                                       int line) {
    if (column->kind != DATA_TIMESTAMPS && !column->may_be_clock) return column;
    TimeZero zero = {.hour = model_start_hour(sim, model)};
    if (isnan(zero.hour)) return column;
    if (model->first_dated) {
        zero.dated = model->first_dated->instants;
        zero.dated_delay = model->first_dated->instants_delay;
    }
    LIST_EACH (source, model->sources) {
        if (!has_clock_times(source) || !data_share_file(column, source->instants)) continue;
        zero.arrivals = source->instants;
        zero.arrivals_delay = source->instants_delay;
        break;
    }
    return data_from_time_zero(sim, column, &zero, line);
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
        if (!(*each)->is_duration)
            trace->data = model_from_time_zero(sim, model, trace->data, (*each)->line);
        trace->data = model_in_arrival_order(sim, model, trace->data, (*each)->line);
    }
}
