#include "stats/sample.h"

#include <stdlib.h>

void moments_add(Moments *moments, double value, double weight) {
    moments_merge(moments, &(Moments){weight, value, 0, value, value});
}

/* The pairwise update of Chan, Golub and LeVeque. */
void moments_merge(Moments *into, const Moments *from) {
    if (!(from->weight > 0)) return;
    if (!(into->weight > 0)) {
        *into = *from;
        return;
    }
    double weight = into->weight + from->weight, distance = from->mean - into->mean;
    double step = distance * (from->weight / weight);
    into->squares += from->squares + distance * step * into->weight;
    into->mean += step;
    into->weight = weight;
    into->lowest = from->lowest < into->lowest ? from->lowest : into->lowest;
    into->highest = from->highest > into->highest ? from->highest : into->highest;
}

void state_times_reach(StateTimes *states, size_t present) {
    while (states->time.count <= present) LIST_PUSH(states->time, 0);
}

static void allocate(Sample *sample, size_t rows, size_t measures, size_t batch_limit) {
    *sample = (Sample){.row_count = rows,
                       .measure_count = measures,
                       .batches = memory_zeroed(batch_limit, sizeof(Batch)),
                       .batch_count = 1,
                       .batch_limit = batch_limit,
                       .spreads = memory_zeroed(rows + measures, sizeof(Spread))};
    sample->measure_spreads = sample->spreads + rows;
    Tally *tallies = memory_zeroed(batch_limit * rows, sizeof(Tally));
    Moments *moments = memory_zeroed(batch_limit * measures, sizeof(Moments));
    sample->batches[0] = (Batch){0, tallies, moments};
    for (size_t i = 1; i < batch_limit; i++)
        sample->batches[i] = (Batch){0, tallies + i * rows, moments + i * measures};
}

void sample_init(Sample *sample, const Model *model, size_t batch_limit, bool states) {
    allocate(sample, model->row_count, model->measures.count, batch_limit);
    sample->centre_count = model->centres.count;
    if (states) sample->states = memory_zeroed(sample->centre_count, sizeof(StateTimes));
    size_t batches = model->periods.batches;
    sample->period_batch_limit = batches < batch_limit ? batches : batch_limit;
}

void sample_reach_periods(Sample *sample, size_t count) {
    if (!sample->period_batch_limit || count <= sample->period_count) return;
    sample->period_count = count;
    while (sample->periods.count < count) {
        Sample period;
        allocate(&period, sample->row_count, sample->measure_count, sample->period_batch_limit);
        LIST_PUSH(sample->periods, period);
    }
}

void sample_swap_spreads(Sample *a, Sample *b) {
    Spread *spreads = a->spreads;
    a->spreads = b->spreads;
    b->spreads = spreads;
    a->measure_spreads = a->spreads + a->row_count;
    b->measure_spreads = b->spreads + b->row_count;
}

void batch_clear(Batch *batch, const Sample *shape) {
    batch->duration = 0;
    memset(batch->rows, 0, shape->row_count * sizeof(Tally));
    memset(batch->measures, 0, shape->measure_count * sizeof(Moments));
}

void sample_clear(Sample *sample) {
    while (sample->period_count) sample_clear(&sample->periods.items[--sample->period_count]);
    for (size_t i = 0; i < sample->batch_limit; i++) batch_clear(&sample->batches[i], sample);
    for (size_t i = 0; i < sample->row_count + sample->measure_count; i++) {
        histogram_clear(&sample->spreads[i].wait);
        histogram_clear(&sample->spreads[i].response);
    }
    for (size_t i = 0; sample->states && i < sample->centre_count; i++) {
        sample->states[i].time.count = 0;
        sample->states[i].longest_queue = 0;
    }
    sample->replications = sample->last_clock = 0;
    sample->task_backlogs = 0;
    sample->batch_count = 1;
}

void sample_free(Sample *sample) {
    if (!sample->batches) return;
    for (size_t i = 0; i < sample->row_count + sample->measure_count; i++) {
        histogram_free(&sample->spreads[i].wait);
        histogram_free(&sample->spreads[i].response);
    }
    for (size_t i = 0; sample->states && i < sample->centre_count; i++)
        free(sample->states[i].time.items);
    LIST_EACH (period, sample->periods) sample_free(period);
    free(sample->periods.items);
    free(sample->states);
    free(sample->spreads);
    free(sample->batches[0].rows);
    free(sample->batches[0].measures);
    free(sample->batches);
    *sample = (Sample){0};
}
