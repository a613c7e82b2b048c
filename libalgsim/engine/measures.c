#include "engine/measures.h"

#include <math.h>

void measures_init(Engine *engine) {
    engine->measures = NEW_ARRAY(&engine->arena, Gathered, engine->model->measures.count);
    for (size_t i = 0; i < engine->model->measures.count; i++) {
        MeasureKind kind = engine->model->measures.items[i].kind;
        engine->measures[i].over_time = kind == MEASURE_OVER_TIME;
        if (kind == MEASURE_RESULT) continue;
        engine->measures[i].page = arena_raw(&engine->arena, MEASURE_PAGE, sizeof(double));
        if (kind == MEASURE_OVER_TIME)
            engine->measures[i].lengths = arena_raw(&engine->arena, MEASURE_PAGE, sizeof(double));
    }
}

/* Deviations are taken from the first value, which keeps their squares small without a second pass.
 */
ALWAYS_INLINE Moments moments_of(const double *values, const double *weights, size_t count) {
    double origin = values[0], sum = 0, squares = 0, lowest = origin, highest = origin;
    double weight = weights ? weights[0] : (double)count;
    for (size_t i = 1; i < count; i++) {
        double deviation = values[i] - origin, part = weights ? weights[i] * deviation : deviation;
        if (weights) weight += weights[i];
        sum += part;
        squares += part * deviation;
        lowest = lowest < values[i] ? lowest : values[i];
        highest = highest > values[i] ? highest : values[i];
    }
    double shift = sum / weight;
    return (Moments){weight, origin + shift, fmax(squares - sum * shift, 0), lowest, highest};
}

static void add_page(const Engine *engine, const Gathered *measure, const Moments *moments,
                     Spread *spread) {
    if (measure->over_time) return;
    size_t count = (size_t)moments->weight;
    if (moments->lowest >= 0) {
        histogram_add_reals(&spread->response, engine->simd, measure->page, count);
        return;
    }
    for (const double *value = measure->page; value < measure->page + count; value++)
        histogram_add(*value < 0 ? &spread->wait : &spread->response, fabs(*value));
}

void measures_post_page(Engine *engine, Gathered *measure) {
    size_t index = (size_t)(measure - engine->measures), count = measure->count;
    measure->count = 0;
    const Window *window = &engine->accumulator.window;
    if (!count || (measure->over_time && window->phase != PHASE_WINDOW)) return;
    Moments moments = measure->over_time ? moments_of(measure->page, measure->lengths, count)
                                         : moments_of(measure->page, NULL, count);
    Slice slice = {.batch = window->batch_count ? window->batch_count : 1,
                   .period = (measure->over_time ? engine->period : measure->period).period};
    moments_merge(&engine->sample->batches[slice.batch - 1].measures[index], &moments);
    add_page(engine, measure, &moments, &engine->sample->measure_spreads[index]);
    if (!slice.period) return;
    Batch *batch;
    Sample *period = accumulator_period(&engine->accumulator, slice, &batch);
    moments_merge(&batch->measures[index], &moments);
    if (engine->model->periods.has_histograms)
        add_page(engine, measure, &moments, &period->measure_spreads[index]);
}

void measures_date(Engine *engine, Gathered *measure, const Customer *customer) {
    const Window *window = &engine->accumulator.window;
    Ticks time = !customer                         ? engine->now
                 : engine->model->trips_are_visits ? customer->arrived
                                                   : customer->entered;
    time = ticks_max(ticks_min(time, window->close), window->plan.start);
    if (time >= measure->period.start && time < measure->period.end) return;
    if (measure->count) measures_post_page(engine, measure);
    measure->period = window_period(window, time);
}

void measures_post(Engine *engine, Gathered *measure) {
    if (measure->over_time) measures_set_level(engine, measure, measure->level);
    measures_post_page(engine, measure);
}

static bool customers_are_left(const Engine *engine) {
    const Model *model = engine->model;
    for (size_t batch = 0; batch < engine->sample->batch_count; batch++)
        LIST_EACH (own, model->classes)
            if (own->can_leave &&
                engine->sample->batches[batch].rows[own->row].sum[SUM_UNFINISHED] > 0)
                return true;
    return false;
}

void measures_finish(Engine *engine, bool tasks_left) {
    bool customers_left = engine->followed && customers_are_left(engine);
    for (size_t i = 0; i < engine->model->measures.count; i++) {
        Gathered *measure = &engine->measures[i];
        measures_post(engine, measure);
        /* Without its slowest customers a measure would mislead, so it gets no value. */
        if (!(measure->of_customers && customers_left) && !(measure->of_tasks && tasks_left))
            continue;
        const Moments unknown = {1, NAN, NAN, 0, 0};
        moments_merge(&engine->sample->batches->measures[i], &unknown);
        for (size_t period = 0; period < engine->sample->period_count; period++)
            moments_merge(&engine->sample->periods.items[period].batches->measures[i], &unknown);
    }
}
