#include "engine/statistics.h"

#include "engine/measures.h"
#include "engine/operation_calls.h"
#include "engine/passive_queue.h"
#include "engine/queries.h"
#include "engine/sharing.h"
#include "engine/source.h"
#include "replication/gaps.h"
#include "runtime/variables.h"

void statistics_record_with_care(Engine *engine, Recorder *recorder, Fate fate,
                                 const Passage *passage) {
    const Window *window = &engine->accumulator.window;
    if (window->phase == PHASE_FOLLOWING) {
        engine->followed -= window_measures(window, passage->batch);
        engine->moves += !(recorder->flags & RECORDER_TRIPS) && fate != FATE_LOST;
        if (passage->batch == window->batch) return;
    }
    /* One who came in the very instant of a cut by count, and after it, shares no block with those
     * who came before it. */
    VisitBuffer *buffer = &recorder->buffers[fate];
    bool follows_cut = passage->arrival <= window->ends[(ptrdiff_t)passage->batch - 1];
    if (follows_cut ? buffer->earliest_batch != passage->batch
                    : buffer->earliest_batch > passage->batch)
        recorder_empty_buffer(recorder, fate);
    if (recorder->flags & RECORDER_HAS_WORK)
        recorder_push_with_work(recorder, fate, passage->arrival, passage->start, engine->now,
                                passage->end, passage->work);
    else
        recorder_push(recorder, fate, passage->arrival, passage->start, engine->now);
    if (follows_cut) buffer->earliest_batch = passage->batch;
}

void statistics_note_late_arrival(Engine *engine, ClassAtCentre *visits) {
    engine->moves++;
    gaps_note_arrival(&visits->recorder, engine->accumulator.window.batch, engine->now);
}

static void note_queue(Engine *engine, const CentreState *centre) {
    double *longest = &engine->sample->states[centre_index(engine, centre)].longest_queue;
    if (engine->accumulator.window.phase == PHASE_WINDOW &&
        !(centre->operations && engine->operation_calls->is_gathering(engine, centre)))
        *longest = maximum_of(*longest, (double)centre_state(centre, ALGSIM_STATE_WAITING));
}

static void end_state(Engine *engine, CentreState *centre) {
    if (engine->phase == PHASE_WINDOW)
        state_add(&engine->accumulator, centre_index(engine, centre), centre->state, engine->now);
    centre->state = (State){centre_seen_present(centre), engine->now};
}

void statistics_change_state(Engine *engine, CentreState *centre) {
    note_queue(engine, centre);
    if (centre->state.present != centre_seen_present(centre)) end_state(engine, centre);
}

/* In ticks, since the last reading. */
static double read_area(TimeIntegral *integral, Ticks now) {
    __int128 area = integral_read(integral, now);
    return area <= 0 ? 0
                     : (double)(int64_t)(area >> 63) * 0x1p63 + (double)(int64_t)(area & INT64_MAX);
}

/* Gives the accumulator what no visit tells, for the slice that ends now. */
static void end_slice(Engine *engine) {
    const Model *model = engine->model;
    Accumulator *accumulator = &engine->accumulator;
    Slice slice = engine_slice(engine);
    engine->operation_calls->end_slice(engine);
    for (CentreState *centre = engine->centres; centre < engine->centres + model->centres.count;
         centre++) {
        for (size_t i = 0; centre->features & FEATURE_IN_PIECES && i < centre->class_count; i++) {
            ClassAtCentre *visits = &centre->classes[i];
            Ticks now = centre->sharing ? sharing_clock(engine, centre) : engine->now;
            recorder_add_server_time(&visits->recorder, slice, SUM_BUSY_TIME,
                                     read_area(&visits->busy, now));
            recorder_add_server_time(&visits->recorder, slice, SUM_BLOCKED_TIME,
                                     read_area(&visits->blocked, now));
            recorder_add_server_time(&visits->recorder, slice, SUM_COUNT,
                                     read_area(&visits->stranded, now));
        }
        size_t row = centre->spec->row;
        accumulator_add(accumulator, slice, row, SUM_DUTY_TIME,
                        read_area(&centre->duty, engine->now) * engine->unit);
        accumulator_add(accumulator, slice, row, SUM_REPAIR_TIME,
                        read_area(&centre->repair, engine->now) * engine->unit);
        if (engine->sample->states) end_state(engine, centre);
    }
    for (size_t i = 0; i < model->measures.count; i++) measures_post(engine, &engine->measures[i]);
}

/* Following must not add to what the program has counted for a resultado. */
static void keep_variables(Engine *engine) {
    const AlgSim *sim = engine->sim;
    if (!(sim->program->flags & ALGSIM_MODEL_ASSIGNS)) return;
    LIST_EACH (measure, engine->model->measures) {
        if (measure->kind != MEASURE_RESULT) continue;
        engine->at_close = NEW(&engine->arena, AlgSim);
        *engine->at_close = (AlgSim){.program = sim->program, .language = sim->language};
        variables_start(engine->at_close, sim);
        return;
    }
}

static void begin_following(Engine *engine) {
    Accumulator *accumulator = &engine->accumulator;
    const Window *window = &accumulator->window;
    accumulator_flush(accumulator);
    engine->moves += accumulator->arrivals + accumulator->completions;
    engine->followed = passive_queues_close(engine) + engine->tasks_to_follow;
    LIST_EACH (made, engine->all_customers) {
        const Customer *customer = *made;
        engine->followed += customer->is_on_trip && window_measures(window, customer->trip_batch);
        if (!customer->is_at_centre || !window_measures(window, customer->batch)) continue;
        engine->followed++;
        engine->moves++;
    }
    engine->sample->last_clock = engine_time(engine, engine->now);
    engine->careful_until = TICKS_NEVER;
    engine->sim->muted = true;
    engine->move_limit = (int64_t)window_follow_limit((double)engine->moves);
    engine->step_limit = 10 * engine->steps + FEWEST_STEPS_FOLLOWED;
    engine->moves = engine->steps = 0;
    keep_variables(engine);
}

/* After any change in the window. */
static void begin_slice(Engine *engine) {
    const Window *window = &engine->accumulator.window;
    engine->phase = window->phase;
    if (window->phase == PHASE_FOLLOWING) begin_following(engine);
    for (size_t i = 0; engine->sample->states && i < engine->model->centres.count; i++)
        note_queue(engine, &engine->centres[i]);
    engine->period = window->phase == PHASE_WINDOW ? window_period(window, engine->now)
                                                   : (PeriodSpan){0, 0, TICKS_NEVER};
    /* Without a horizon, shifts and failures would go on for ever: each event must ask if it is
     * over. */
    bool watchful = engine->run->between_events || window->phase == PHASE_FOLLOWING ||
                    (engine->background && window->plan.last == TICKS_NEVER);
    engine->unchecked_until =
        watchful ? -1 : ticks_min(window->edge, ticks_min(engine->period.end, TICKS_FAR) - 1);
}

void statistics_init(Engine *engine) {
    engine->careful_until = -1;
    begin_slice(engine);
}

void statistics_close(Engine *engine) {
    if (engine->phase == PHASE_FOLLOWING) return;
    end_slice(engine);
    window_close(&engine->accumulator.window, engine->now);
    begin_slice(engine);
}

void statistics_advance(Engine *engine, Ticks time) {
    Window *window = &engine->accumulator.window;
    while (time > window->edge ||
           (time >= engine->period.end && engine->period.end < TICKS_NEVER)) {
        bool ends_period = engine->period.end <= window->edge;
        engine->now = ticks_min(window->edge, engine->period.end);
        end_slice(engine);
        if (window->phase == PHASE_WARMUP) engine->moves = engine->steps = engine->entries = 0;
        if (!ends_period) window_pass_edge(window);
        begin_slice(engine);
    }
}

void statistics_pass_entry_edge(Engine *engine) {
    end_slice(engine);
    window_pass_entry_edge(&engine->accumulator.window, engine->now);
    engine->careful_until = engine->now;
    begin_slice(engine);
}

static bool class_is_active(void *argument, size_t class_id) {
    const Engine *engine = argument;
    if (class_id == NO_CLASS || engine->class_totals[class_id].present ||
        engine->model->classes.items[class_id].is_assigned)
        return true;
    const SourceState *source = &engine->sources[engine->model->classes.items[class_id].source];
    return source->spec->closed || source->left > 0;
}

bool statistics_await_arrival(Engine *engine, Ticks time) {
    return gaps_await_arrival(&engine->accumulator, time, class_is_active, engine);
}

static void record_unfinished(Engine *engine, const Customer *customer) {
    Ticks now = engine->now;
    if (customer->is_on_trip)
        statistics_record_with_care(
            engine, &engine->accumulator.trips[customer->trip_class], FATE_UNFINISHED,
            &(Passage){customer->trip_batch, customer->entered, now, now, 0});
    if (!customer->is_at_centre) return;
    Recorder *recorder = &customer->visits->recorder;
    Ticks start = ticks_min(customer->started, now),
          end = customer->holding ? customer->since : now;
    statistics_record_with_care(
        engine, recorder, FATE_UNFINISHED,
        &(Passage){customer->batch, customer->arrived, start, end, end - start});
    if (customer->holding)
        accumulator_add(&engine->accumulator,
                        window_slice(&engine->accumulator.window, end, customer->batch),
                        recorder->row, SUM_COMPLETIONS, 1);
}

void statistics_finish(Engine *engine) {
    int64_t followed = engine->followed;
    LIST_EACH (customer, engine->all_customers) record_unfinished(engine, *customer);
    engine->followed = followed;
    passive_queues_finish(engine);
    accumulator_finish(&engine->accumulator);
}
