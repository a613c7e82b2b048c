/* A task that observes in a loop may be a customer with several steps, or a worker that never ends,
 * and only its end tells. So where the two readings differ, its observations are held back. */
#include "engine/process/coverage.h"

#include "engine/customer.h"
#include "engine/measures.h"
#include "engine/process/process.h"
#include "model/rules.h"

#include <math.h>

/* Words held back for a task of the warm-up, beyond which it is surely a worker. */
enum { MOST_HELD_BACK = 1 << 13 };

static Coverage from_now(const Engine *engine) {
    return engine->phase == PHASE_WINDOW ? COVERAGE_INSIDE : COVERAGE_OUTSIDE;
}

static Coverage of_customer(const Engine *engine, const Customer *customer) {
    if (!engine->model->classes.items[customer->class_id].can_leave) return COVERAGE_BY_CLOCK;
    return customer_entered_in_window(engine, customer) ? COVERAGE_INSIDE : COVERAGE_OUTSIDE;
}

static bool repeats(const Process *process) {
    return process->type->traits & ALGSIM_PROCESS_REPEATS;
}

/* The process on whose behalf the program's code is running, or NULL. */
static Process *acting_process(const Engine *engine) {
    if (!engine->caller) return engine->running;
    const Customer *customer = engine->caller->customer;
    return customer && customer->role >= ROLE_VISITOR ? customer->process : NULL;
}

static Coverage of_caller(const Engine *engine) {
    Customer *customer = engine->caller ? engine->caller->customer : NULL;
    /* A source's own expressions run as the customer enters. */
    if (!customer || (!engine->caller->centre && customer->entered == engine->now))
        return COVERAGE_BY_CLOCK;
    return of_customer(engine, customer_owner(engine, customer));
}

static void count_followed(Engine *engine, const Process *process, int64_t change) {
    if (process->coverage != COVERAGE_INSIDE || process_customer(process)) return;
    engine->tasks_to_follow += change;
    if (engine->phase == PHASE_FOLLOWING) engine->followed += change;
}

static void begin(Engine *engine, Process *process, Coverage coverage) {
    if (!(process->type->traits & ALGSIM_PROCESS_OBSERVES)) return;
    process->coverage = coverage;
    process->has_observed = false;
    count_followed(engine, process, 1);
}

void coverage_begin_launched(Engine *engine, Process *process) {
    process->has_yet_to_arrive = engine->processes->has_observed_measures && !repeats(process);
    if (process->has_yet_to_arrive && engine->phase == PHASE_WINDOW)
        begin(engine, process, COVERAGE_INSIDE);
}

void coverage_arrive(Engine *engine, Process *process) {
    process->has_yet_to_arrive = false;
    count_followed(engine, process, -1);
    begin(engine, process, from_now(engine));
}

void coverage_begin_task(Engine *engine, Process *process) {
    if (!engine->now && repeats(process)) return;
    const Process *parent = acting_process(engine);
    Coverage inherited = !parent ? of_caller(engine)
                         : repeats(parent) && !process_customer(parent)
                             ? COVERAGE_BY_CLOCK
                             : (Coverage)parent->coverage;
    begin(engine, process, inherited == COVERAGE_BY_CLOCK ? from_now(engine) : inherited);
}

void coverage_begin_stage(Engine *engine, Process *process, Customer *customer) {
    begin(engine, process, of_customer(engine, customer));
}

static void settle(Engine *engine, Process *process, bool counts) {
    Ring *held = process->belongings ? &process->belongings->observations : NULL;
    while (held && held->count) {
        Gathered *measure = &engine->measures[ring_pop(held)];
        AlgSimWord value = {.integer = ring_pop(held)};
        if (counts) measures_add(engine, measure, value.real, NULL);
    }
}

static void hold_back(Engine *engine, Process *process, Gathered *measure, double value) {
    Ring *held = &process_belongings(engine, process)->observations;
    if (held->count == held->room) ring_grow(held, &engine->arena);
    ring_push(held, measure - engine->measures);
    ring_push(held, (AlgSimWord){.real = value}.integer);
    if (process->coverage == COVERAGE_INSIDE || held->count < MOST_HELD_BACK) return;
    process->coverage = COVERAGE_BY_CLOCK;
    settle(engine, process, true);
}

void coverage_end(Engine *engine, Process *process) {
    count_followed(engine, process, -1);
    settle(engine, process, process->coverage == COVERAGE_INSIDE);
}

static bool is_observer(const Engine *engine, const AlgSimProcess *type) {
    LIST_EACH (observer, engine->processes->observers)
        if (*observer == type) return true;
    return false;
}

static void note_observer(Engine *engine, Process *task) {
    task->has_observed = true;
    if (UNLIKELY(!is_observer(engine, task->type)))
        ARENA_PUSH(&engine->arena, engine->processes->observers, task->type);
}

static void coverage_observe(Engine *engine, Gathered *measure, double value) {
    Process *process = acting_process(engine);
    Coverage coverage = process ? (Coverage)process->coverage : of_caller(engine);
    bool in_window = engine->phase == PHASE_WINDOW;
    bool counts = coverage == COVERAGE_BY_CLOCK ? in_window : coverage == COVERAGE_INSIDE;
    bool of_task = process && !process_customer(process);
    if (UNLIKELY(counts != in_window) && of_task && repeats(process)) {
        hold_back(engine, process, measure, value);
    } else if (counts) {
        if (coverage == COVERAGE_INSIDE)
            *(of_task ? &measure->of_tasks : &measure->of_customers) = true;
        if (coverage == COVERAGE_INSIDE && of_task) note_observer(engine, process);
        Customer *customer =
            coverage != COVERAGE_INSIDE || !engine->accumulator.window.periods.in_cycle ? NULL
            : process ? process_customer(process)
                      : customer_owner(engine, engine->caller->customer);
        measures_add(engine, measure, value, customer);
    }
}

static __attribute__((noinline)) void check_observation(Engine *engine, AlgSimName measure,
                                                        double value, int line) {
    if (engine->phase != PHASE_FOLLOWING)
        ENFORCE(engine->sim, line, rule_range, engine->model->declarations.items[measure].name,
                RANGE_FINITE, value);
}

static __attribute__((noinline)) void
observe_in_general(Engine *engine, AlgSimName measure, Gathered *gathered, double value, int line) {
    if (UNLIKELY(!isfinite(value)))
        check_observation(engine, measure, value, line);
    else
        coverage_observe(engine, gathered, value);
}

ALWAYS_INLINE void observe(Engine *engine, AlgSimName measure, size_t index, double value,
                           int line) {
    Gathered *gathered = &engine->measures[index];
    if (gathered->over_time && isfinite(value))
        measures_set_level(engine, gathered, value);
    else if (!engine->caller && engine->running && engine->running->coverage == COVERAGE_BY_CLOCK &&
             engine->phase == PHASE_WINDOW && !engine->accumulator.window.periods.in_cycle &&
             isfinite(value))
        measures_add(engine, gathered, value, NULL);
    else
        observe_in_general(engine, measure, gathered, value, line);
}

void algsim_observe(AlgSim *sim, AlgSimName measure, double value, int line) {
    Engine *engine = running_engine(sim, line);
    observe(engine, measure, engine->spans[measure].first, value, line);
}

void algsim_observe_member(AlgSim *sim, AlgSimName array, int64_t member, double value, int line) {
    Engine *engine = running_engine(sim, line);
    observe(engine, array, running_member(engine, array, member, line), value, line);
}

void coverage_finish(Engine *engine) {
    bool tasks_left = false;
    for (size_t i = 0; engine->processes && engine->processes->has_observed_measures &&
                       i < engine->processes->all.count;
         i++) {
        Process *process = engine->processes->all.items[i];
        if (process->activity == ACTIVITY_ENDED) continue;
        settle(engine, process, process->coverage == COVERAGE_OUTSIDE);
        tasks_left |= process->coverage == COVERAGE_INSIDE && !repeats(process) &&
                      !process_customer(process) && is_observer(engine, process->type) &&
                      (!process->has_observed || process->activity == ACTIVITY_AT_CENTRE ||
                       process->activity == ACTIVITY_ACQUIRING);
    }
    measures_finish(engine, tasks_left);
}
