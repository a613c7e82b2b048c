#include "replication/accumulator.h"

#include "replication/gaps.h"

void accumulator_init(Accumulator *accumulator, AlgSim *sim, const Run *run, Sample *sample,
                      Arena *arena, SimdLevel level) {
    static const SummaryPasses *const passes[] = {&summary_sse2, &summary_avx2, &summary_avx512};
    const Model *model = run->model;
    *accumulator = (Accumulator){.model = model,
                                 .sample = sample,
                                 .arena = arena,
                                 .level = level,
                                 .passes = passes[level],
                                 .recorders = NEW_ARRAY(arena, Recorder *, model->row_count)};
    window_init(&accumulator->window, sim, run, sample, arena);
    accumulator->unit = 1 / accumulator->window.plan.scale;
    if (sample->period_batch_limit)
        window_set_periods(&accumulator->window, arena, &model->periods);
    if (model->has_response_target)
        accumulator->response_target =
            clock_ticks(accumulator->window.plan.scale, model->response_target);
    if (model->trips_are_visits) return;
    accumulator->trips = arena_raw(arena, model->classes.count, sizeof(Recorder));
    for (size_t i = 0; i < model->classes.count; i++)
        recorder_init(&accumulator->trips[i], accumulator, model->classes.items[i].row, NULL,
                      RECORDER_TRIPS);
}

static size_t buffer_room(size_t stride) { return stride - PASS_STEP; }

static size_t trip_row(const Model *model, size_t row, const Centre *centre, unsigned flags) {
    if (!model->has_response_target) return SIZE_MAX;
    if (flags & RECORDER_TRIPS) return row;
    for (size_t i = 0; centre && model->trips_are_visits && i < centre->visits.count; i++)
        if (centre->visits.items[i].row == row)
            return model->classes.items[centre->visits.items[i].class_id].row;
    return SIZE_MAX;
}

void recorder_init(Recorder *recorder, Accumulator *accumulator, size_t row, const Centre *centre,
                   unsigned flags) {
    enum { FEW_ROWS = 32, SHORT_BUFFER = 32 }; /* so that the buffers stay in cache */
    const Value *target = centre ? centre->property[ALGSIM_PROPERTY_WAIT_TARGET] : NULL;
    size_t batches = accumulator->window.batch_limit + 2;
    bool is_long =
        accumulator->model->row_count <= FEW_ROWS || row == accumulator->model->network_row;
    *recorder = (Recorder){
        .stride = PASS_STEP + (size_t)(is_long ? BLOCK : SHORT_BUFFER),
        .accumulator = accumulator,
        .row = row,
        .total_row = centre ? centre->row : row,
        .trip_row = trip_row(accumulator->model, row, centre, flags),
        .flags = flags,
        .target = target ? clock_ticks(accumulator->window.plan.scale, target->number) : -1,
        .first_arrivals = arena_raw(accumulator->arena, batches, sizeof(Ticks))};
    for (size_t i = 0; i < batches; i++) recorder->first_arrivals[i] = TICKS_NEVER;
    accumulator->recorders[row] = recorder;
}

void recorder_empty_buffer(Recorder *recorder, Fate fate) {
    VisitBuffer *buffer = &recorder->buffers[fate];
    size_t stride = recorder->stride;
    bool has_work = recorder->flags & RECORDER_HAS_WORK;
    if (!buffer->end) {
        buffer->next =
            arena_raw(recorder->accumulator->arena, (has_work ? 5 : 3) * stride, sizeof(Ticks));
        buffer->end = buffer->next + buffer_room(stride);
        return;
    }
    Ticks *first = buffer->end - buffer_room(stride);
    Visits visits = {first,
                     first + stride,
                     first + 2 * stride,
                     has_work ? first + 3 * stride : NULL,
                     has_work ? first + 4 * stride : NULL,
                     (size_t)(buffer->next - first)};
    buffer->next = first;
    recorder_add(recorder, fate, &visits, buffer->earliest_batch);
    buffer->earliest_batch = 0;
}

void recorder_flush(Recorder *recorder) {
    for (Fate fate = 0; fate < FATE_COUNT; fate++)
        if (recorder->buffers[fate].end) recorder_empty_buffer(recorder, fate);
}

void accumulator_flush(Accumulator *accumulator) {
    for (size_t row = 0; row < accumulator->model->row_count; row++)
        if (accumulator->recorders[row]) recorder_flush(accumulator->recorders[row]);
}

/* The slice of the time that follows an instant. */
ALWAYS_INLINE Slice slice_after(const Window *window, Ticks time, size_t earliest_batch) {
    Slice slice = window_slice(window, time, earliest_batch);
    return slice.end > time ? slice : window_slice(window, time + 1, slice.batch);
}

/* Goes through the slices from one instant to another. Where whole cycles of periods fit in a
 * batch, the first stands for them all. */
typedef struct SliceWalk {
    Ticks from, to;
    Slice slice;
    Ticks length;   /* of the slice, times the cycles that it stands for */
    int64_t cycles; /* 0 outside such a first cycle, which ends at: */
    Ticks cycle_end;
} SliceWalk;

ALWAYS_INLINE bool next_slice(const Window *window, SliceWalk *walk) {
    Ticks cycle = window->periods.cycle;
    if (walk->cycles && walk->from == walk->cycle_end) {
        walk->from += (walk->cycles - 1) * cycle;
        walk->cycles = 0;
    }
    if (walk->from >= walk->to) return false;
    walk->slice = slice_after(window, walk->from, walk->slice.batch);
    Ticks in_batch = ticks_min(walk->to, window->ends[walk->slice.batch]) - walk->from;
    if (!walk->cycles && walk->slice.period && in_batch / 2 >= cycle) {
        walk->cycles = in_batch / cycle;
        walk->cycle_end = walk->from + cycle;
    }
    Ticks end = ticks_min(walk->cycles ? walk->cycle_end : walk->to, walk->slice.end);
    walk->length = (end - walk->from) * ticks_max(walk->cycles, 1);
    walk->from = end;
    return true;
}

void accumulator_add_level(Accumulator *accumulator, size_t row, Sum sum, Ticks from, Ticks to,
                           double level) {
    for (SliceWalk walk = {.from = from, .to = to}; next_slice(&accumulator->window, &walk);)
        accumulator_add(accumulator, walk.slice, row, sum,
                        level * (double)walk.length * accumulator->unit);
}

void recorder_add_server_time(Recorder *recorder, Slice slice, Sum sum, double ticks) {
    Accumulator *accumulator = recorder->accumulator;
    if (sum != SUM_COUNT)
        accumulator_add(accumulator, slice, recorder->row, sum, ticks * accumulator->unit);
    accumulator_add(accumulator, slice, recorder->row, SUM_QUEUE_AREA, -ticks * accumulator->unit);
}

static void finish_rows(const Accumulator *accumulator, Tally *rows) {
    static const Sum of_trips[] = {
        SUM_ARRIVALS,        SUM_SERVED,     SUM_WAIT,        SUM_RESPONSE,     SUM_LOST,
        SUM_ABANDONED,       SUM_UNFINISHED, SUM_COMPLETIONS, SUM_PRESENT_AREA, SUM_LONGEST_WAIT,
        SUM_LONGEST_RESPONSE};
    const Model *model = accumulator->model;
    LIST_EACH (centre, model->centres) {
        LIST_EACH (visit, centre->visits) {
            double *sum = rows[visit->row].sum;
            /* The queue is then a difference, and what rounding leaves of it is nobody. */
            if (accumulator->recorders[visit->row]->flags & RECORDER_IS_TOLD_WORK &&
                sum[SUM_QUEUE_AREA] < 1e-12 * sum[SUM_PRESENT_AREA])
                sum[SUM_QUEUE_AREA] = 0;
            for (size_t i = 0; model->trips_are_visits && i < COUNT_OF(of_trips); i++)
                rows[model->classes.items[visit->class_id].row].sum[of_trips[i]] = sum[of_trips[i]];
        }
    }
}

static void finish_periods(Accumulator *accumulator) {
    const Window *window = &accumulator->window;
    Sample *sample = accumulator->sample;
    sample_reach_periods(sample, accumulator->model->periods.count);
    for (SliceWalk walk = {.from = window->plan.start, .to = window->close};
         window->batch_count && next_slice(window, &walk);) {
        if (!walk.slice.period) continue;
        Batch *batch;
        accumulator_period(accumulator, walk.slice, &batch);
        batch->duration += (double)walk.length / window->plan.scale;
    }
    for (Sample *period = sample->periods.items;
         period < sample->periods.items + sample->period_count; period++) {
        period->batch_count =
            (sample->batch_count - 1) * period->batch_limit / sample->batch_limit + 1;
        for (size_t i = 0; i < period->batch_count; i++)
            finish_rows(accumulator, period->batches[i].rows);
    }
}

void accumulator_finish(Accumulator *accumulator) {
    const Window *window = &accumulator->window;
    Sample *sample = accumulator->sample;
    accumulator_flush(accumulator);
    gaps_finish(accumulator);
    sample->batch_count = window->batch_count ? window->batch_count : 1;
    sample->last_clock = (double)window->close / window->plan.scale;
    for (size_t batch = 1; batch <= window->batch_count; batch++) {
        Ticks length = window->ends[batch] - ticks_max(window->ends[batch - 1], 0);
        sample->batches[batch - 1].duration += (double)length / window->plan.scale;
        finish_rows(accumulator, sample->batches[batch - 1].rows);
    }
    if (window->periods.in_cycle) finish_periods(accumulator);
}
