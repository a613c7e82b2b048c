#include "engine/statistics.h"

#include "engine/measures.h"
#include "engine/process/passive_queue.h"
#include "engine/process/process.h"
#include "engine/sharing.h"
#include "engine/visit_buffer.h"
#include "runtime/variables.h"

enum { FEWEST_STEPS_FOLLOWED = 1000000 };

static double area_in_units(const Engine *engine, __int128 area) {
    if (area <= 0) return 0;
    return ((double)(int64_t)(area >> 63) * 0x1p63 + (double)(int64_t)(area & INT64_MAX)) *
           engine->unit;
}

static void read_gaps(const Engine *engine, Arrivals *arrivals, Tally *tally) {
    if (!arrivals->count) return;
    tally->sum[SUM_GAPS] += (double)(arrivals->count - arrivals->gapless);
    tally->sum[SUM_GAP_TIME] += (double)(arrivals->latest - arrivals->mark) * engine->unit;
    *arrivals = (Arrivals){.mark = arrivals->latest};
}

static void read_class(Engine *engine, ClassAtCentre *visits, Ticks server_time, Tally *tally) {
    __int128 present = integral_read(&visits->present, engine->now),
             busy = integral_read(&visits->busy, server_time);
    __int128 blocked = integral_read(&visits->blocked, server_time),
             stranded = integral_read(&visits->stranded, server_time);
    tally->sum[SUM_PRESENT_AREA] += area_in_units(engine, present);
    tally->sum[SUM_BUSY_TIME] += area_in_units(engine, busy);
    tally->sum[SUM_BLOCKED_TIME] += area_in_units(engine, blocked);
    tally->sum[SUM_QUEUE_AREA] += area_in_units(engine, present - busy - blocked - stranded);
    tally->sum[SUM_ARRIVALS] += (double)visits->arrivals.count;
    tally->sum[SUM_COMPLETIONS] += (double)visits->completions;
    if (engine->batch) engine->moves += visits->arrivals.count + visits->completions;
    visits->completions = 0;
    read_gaps(engine, &visits->arrivals, tally);
}

static void add_state_time(Engine *engine, CentreState *centre) {
    StateTimes *states = &engine->sample->states[centre_index(engine, centre)];
    if (UNLIKELY((size_t)centre->state >= states->time.count))
        state_times_reach(states, (size_t)centre->state);
    states->time.items[centre->state] += (double)(engine->now - centre->state_since) * engine->unit;
}

void statistics_change_state(Engine *engine, CentreState *centre) {
    if (centre->state == centre_seen_present(centre)) return;
    if (engine->batch) add_state_time(engine, centre);
    centre->state = centre_seen_present(centre);
    centre->state_since = engine->now;
}

/* Moves what has been counted into the current batch, or drops it if there is none, and directs
 * what comes next to `next`, which may be NULL too. */
static void switch_batch(Engine *engine, Batch *next) {
    const Model *model = engine->model;
    Batch *batch = engine->batch;
    Tally dropped = {0};
    for (CentreState *centre = engine->centres; centre < engine->centres + model->centres.count;
         centre++) {
        Ticks server_time = centre->sharing ? sharing_clock(engine, centre) : engine->now;
        for (size_t i = 0; i < centre->class_count; i++) {
            ClassAtCentre *visits = &centre->classes[i];
            read_class(engine, visits, server_time, batch ? visits->tally : &dropped);
            visits->tally = next ? &next->rows[centre->spec->visits.items[i].row] : NULL;
        }
        Tally *total = batch ? &batch->rows[centre->spec->row] : &dropped;
        read_gaps(engine, &centre->arrivals, total);
        total->sum[SUM_DUTY_TIME] +=
            area_in_units(engine, integral_read(&centre->duty, engine->now));
        total->sum[SUM_REPAIR_TIME] +=
            area_in_units(engine, integral_read(&centre->repair, engine->now));
        if (batch && engine->sample->states) add_state_time(engine, centre);
        centre->state_since = engine->now;
    }
    for (size_t i = 0; i < model->classes.count; i++) {
        ClassTotals *totals = &engine->class_totals[i];
        Tally *tally = batch ? totals->tally : &dropped;
        tally->sum[SUM_PRESENT_AREA] +=
            area_in_units(engine, integral_read(&totals->present, engine->now));
        tally->sum[SUM_COMPLETIONS] += (double)totals->completions;
        tally->sum[SUM_ARRIVALS] += (double)totals->entries;
        totals->entries = totals->completions = 0;
        totals->tally = next ? &next->rows[model->classes.items[i].row] : NULL;
    }
    for (size_t i = 0; i < model->measures.count; i++) measures_post(engine, &engine->measures[i]);
    passive_queues_switch_batch(engine, next);
    if (batch) batch->duration += engine_time(engine, engine->now - engine->batch_start);
    engine->batch = next;
    engine->batch_start = engine->now;
}

static void set_edge(Engine *engine, Ticks edge) {
    engine->edge = edge;
    /* Without a horizon, shifts and failures would go on for ever: each event must ask if it is
     * over. */
    bool watchful =
        (engine->background && engine->plan.last == TICKS_NEVER) || engine->run->between_events;
    engine->unchecked_until = watchful ? -1 : edge < TICKS_FAR ? edge : TICKS_FAR - 1;
}

static bool has_batch_left(const Engine *engine) {
    return engine->sample->batch_count < engine->sample->batch_limit;
}

static void plan_time_cut(Engine *engine) {
    const WindowPlan *plan = &engine->plan;
    bool cuts = plan->stride && has_batch_left(engine) && plan->stride < plan->last - engine->now;
    set_edge(engine, cuts ? engine->now + plan->stride : plan->last);
}

static void plan_entry_cut(Engine *engine) {
    const WindowPlan *plan = &engine->plan;
    bool cuts =
        plan->quota && has_batch_left(engine) && plan->quota < plan->customers - engine->entries;
    engine->entry_edge = cuts ? engine->entries + plan->quota : plan->customers;
}

static void cut(Engine *engine) {
    if (has_batch_left(engine))
        switch_batch(engine, &engine->sample->batches[engine->sample->batch_count++]);
}

static void open_window(Engine *engine) {
    engine->phase = PHASE_WINDOW;
    engine->moves = engine->steps = engine->entries = 0;
    engine->sample->batch_count = 1;
    switch_batch(engine, engine->sample->batches);
    plan_time_cut(engine);
    plan_entry_cut(engine);
}

void statistics_init(Engine *engine) {
    engine->entry_edge = INT64_MAX;
    if (engine->plan.first > 0)
        set_edge(engine, engine->plan.start);
    else
        open_window(engine);
}

static void each_buffer(Engine *engine, void (*action)(Engine *, VisitBuffer *)) {
    for (CentreState *centre = engine->centres;
         centre < engine->centres + engine->model->centres.count; centre++)
        for (size_t i = 0; i < centre->class_count; i++) action(engine, &centre->classes[i].buffer);
    for (size_t i = 0; i < engine->model->classes.count; i++)
        action(engine, &engine->class_totals[i].buffer);
}

static double unaccounted(Tally *tally, bool record) {
    double *sum = tally->sum;
    double left = sum[SUM_ARRIVALS] - sum[SUM_SERVED] - sum[SUM_LOST] - sum[SUM_ABANDONED] -
                  sum[SUM_UNFINISHED];
    if (record) sum[SUM_UNFINISHED] += left;
    return left;
}

/* The visits and trips of this replication's window that have not ended. */
static int64_t count_unfinished(Engine *engine, bool record) {
    double count = 0;
    for (size_t i = 0; i < engine->sample->batch_count; i++) {
        Tally *rows = engine->sample->batches[i].rows;
        LIST_EACH (spec, engine->model->centres)
            LIST_EACH (visit, spec->visits) count += unaccounted(&rows[visit->row], record);
        if (engine->trips_are_visits) continue;
        LIST_EACH (class_id, engine->model->classes)
            count += unaccounted(&rows[class_id->row], record);
    }
    return (int64_t)count;
}

/* Following must not add to what the program has counted for a resultado. */
static void keep_variables(Engine *engine) {
    const AlgSim *sim = engine->sim;
    if (!(sim->program->flags & ALGSIM_MODEL_ASSIGNS) || !engine->followed) return;
    LIST_EACH (measure, engine->model->measures) {
        if (measure->kind != MEASURE_RESULT) continue;
        engine->at_close = NEW(&engine->arena, AlgSim);
        *engine->at_close = (AlgSim){.program = sim->program, .language = sim->language};
        variables_start(engine->at_close, sim);
        return;
    }
}

void statistics_close(Engine *engine) {
    if (engine->phase == PHASE_FOLLOWING) return;
    engine->followed = 0;
    switch_batch(engine, NULL);
    each_buffer(engine, visit_buffer_post_sums);
    engine->followed +=
        count_unfinished(engine, false) + (engine->processes ? engine->processes->followed : 0);
    engine->phase = PHASE_FOLLOWING;
    engine->sim->muted = true;
    engine->sample->last_clock = engine_time(engine, engine->now);
    engine->move_limit = (int64_t)window_follow_limit((double)engine->moves);
    engine->step_limit = 10 * engine->steps + FEWEST_STEPS_FOLLOWED;
    engine->moves = engine->steps = 0;
    keep_variables(engine);
    engine->entry_edge = INT64_MAX;
    set_edge(engine, -1);
}

void statistics_advance(Engine *engine, Ticks time) {
    while (engine->phase != PHASE_FOLLOWING && time > engine->edge) {
        engine->now = engine->edge;
        if (engine->phase == PHASE_WARMUP) {
            open_window(engine);
        } else if (engine->edge == engine->plan.last) {
            statistics_close(engine);
        } else {
            cut(engine);
            plan_time_cut(engine);
        }
    }
}

void statistics_pass_entry_edge(Engine *engine) {
    if (engine->entries == engine->plan.customers) {
        statistics_close(engine);
        return;
    }
    cut(engine);
    plan_entry_cut(engine);
}

static void copy_visits_to_trips(const Model *model, Tally *rows) {
    static const Sum shared[] = {SUM_ARRIVALS,   SUM_SERVED,      SUM_WAIT,
                                 SUM_RESPONSE,   SUM_LOST,        SUM_ABANDONED,
                                 SUM_UNFINISHED, SUM_COMPLETIONS, SUM_PRESENT_AREA};
    LIST_EACH (visit, model->centres.items->visits)
        for (size_t i = 0; i < COUNT_OF(shared); i++)
            rows[model->classes.items[visit->class_id].row].sum[shared[i]] =
                rows[visit->row].sum[shared[i]];
}

void statistics_finish(Engine *engine) {
    each_buffer(engine, visit_buffer_close);
    passive_queues_finish(engine);
    if (engine->followed) count_unfinished(engine, true);
    for (size_t i = 0; engine->trips_are_visits && i < engine->sample->batch_count; i++)
        copy_visits_to_trips(engine->model, engine->sample->batches[i].rows);
}
