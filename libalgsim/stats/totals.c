#include "stats/totals.h"

static void merge_maxima(Tally *into, const Tally *from) {
    for (int sum = SUM_FIRST_MAXIMUM; sum < SUM_COUNT; sum++)
        into->sum[sum] = maximum_of(into->sum[sum], from->sum[sum]);
}

void batch_merge(Batch *into, const Batch *from, const Sample *shape) {
    into->duration += from->duration;
    for (size_t row = 0; row < shape->row_count; row++) {
        for (int sum = 0; sum < SUM_FIRST_MAXIMUM; sum++)
            into->rows[row].sum[sum] += from->rows[row].sum[sum];
        merge_maxima(&into->rows[row], &from->rows[row]);
    }
    for (size_t measure = 0; measure < shape->measure_count; measure++)
        moments_merge(&into->measures[measure], &from->measures[measure]);
}

static void merge_spreads(Spread *into, const Spread *from, size_t count) {
    for (size_t i = 0; i < count; i++) {
        histogram_merge(&into[i].wait, &from[i].wait);
        histogram_merge(&into[i].response, &from[i].response);
    }
}

static void merge_states(StateTimes *into, const StateTimes *from) {
    into->longest_queue = maximum_of(into->longest_queue, from->longest_queue);
    if (!from->time.count) return;
    state_times_reach(into, from->time.count - 1);
    for (size_t present = 0; present < from->time.count; present++)
        into->time.items[present] += from->time.items[present];
}

void sample_merge(Sample *into, const Sample *from) {
    into->replications += from->replications;
    into->task_backlogs += from->task_backlogs;
    into->last_clock = from->last_clock;
    for (size_t batch = 0; batch < from->batch_count; batch++)
        batch_merge(into->batches, &from->batches[batch], into);
    merge_spreads(into->spreads, from->spreads, into->row_count);
    merge_spreads(into->measure_spreads, from->measure_spreads, into->measure_count);
    for (size_t centre = 0; into->states && centre < into->centre_count; centre++)
        merge_states(&into->states[centre], &from->states[centre]);
    sample_merge_periods(into, from);
}

void sample_merge_periods(Sample *into, const Sample *from) {
    sample_reach_periods(into, from->period_count);
    for (size_t i = 0; i < from->period_count && i < into->period_count; i++)
        sample_merge(&into->periods.items[i], &from->periods.items[i]);
}

static void add_row(Sample *sample, size_t total, size_t part, bool is_first) {
    if (part == total) return;
    for (size_t batch = 0; batch < sample->batch_count; batch++) {
        Tally *rows = sample->batches[batch].rows;
        for (int sum = 0; sum < SUM_FIRST_OWN; sum++)
            rows[total].sum[sum] = (is_first ? 0 : rows[total].sum[sum]) + rows[part].sum[sum];
        merge_maxima(&rows[total], &rows[part]);
    }
    if (is_first) {
        histogram_clear(&sample->spreads[total].wait);
        histogram_clear(&sample->spreads[total].response);
    }
    merge_spreads(&sample->spreads[total], &sample->spreads[part], 1);
}

static void copy_histogram(Histogram *into, const Histogram *from) {
    histogram_clear(into);
    histogram_merge(into, from);
}

static void copy_visits_to_trips(Sample *sample, const Model *model) {
    LIST_EACH (visit, model->centres.items->visits) {
        size_t trips = model->classes.items[visit->class_id].row;
        copy_histogram(&sample->spreads[trips].response, &sample->spreads[visit->row].response);
        if (model->keeps_trip_waits)
            copy_histogram(&sample->spreads[trips].wait, &sample->spreads[visit->row].wait);
    }
}

void sample_fill_totals(Sample *sample, const Model *model) {
    if (model->trips_are_visits) copy_visits_to_trips(sample, model);
    LIST_EACH (centre, model->centres)
        for (size_t i = 0; i < centre->visits.count; i++)
            add_row(sample, centre->row, centre->visits.items[i].row, i == 0);
    for (size_t i = 0; i < model->classes.count; i++)
        add_row(sample, model->network_row, model->classes.items[i].row, i == 0);
    for (size_t i = 0; i < sample->period_count; i++) {
        sample->periods.items[i].replications = sample->replications;
        sample_fill_totals(&sample->periods.items[i], model);
    }
}
