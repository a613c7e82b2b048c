#include "optimise/trial.h"

#include "engine/engine.h"
#include "experiment/silent_run.h"
#include "experiment/warmup.h"
#include "random/draws.h"
#include "runtime/variables.h"
#include "stats/steadiness.h"
#include "stats/summary.h"
#include "stats/totals.h"
#include "theory/theory.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

/* No seed that a program can give has this bit. */
#define SEARCH_SEED (UINT64_C(1) << 63)
enum { MOST_BLOCKS = 4 * SECTIONS, FEWEST_IN_BLOCK = 16 };
static const double LEAST_OVERLOAD = 0.01;

typedef struct TrialRun {
    Scenario scenario; /* first, so that its context leads back here */
    Trial *trial;
    Clauses clauses;
    Recipe recipe;

    size_t block_count;
    _Atomic size_t next_block;
    Sample blocks[MOST_BLOCKS], whole;
    char *failures[MOST_BLOCKS];
    const Sample *read; /* by the program's metrics */
} TrialRun;

static void drop_text(void *reader, const char *bytes, size_t size) {
    (void)reader, (void)bytes, (void)size;
}

static void run_blocks(Runner *runner, void *argument) {
    TrialRun *run = argument;
    const Trial *trial = run->trial;
    runner_take(runner, &run->recipe);
    for (size_t i; (i = run->next_block++) < run->block_count;) {
        uint64_t first = trial->count * i / run->block_count;
        sample_init(&run->blocks[i], run->recipe.run.model, 1, run->recipe.states);
        run->failures[i] = runner_run(
            runner, &(ReplicationBlock){.first = trial->first + first,
                                        .count = trial->count * (i + 1) / run->block_count - first,
                                        .sample = &run->blocks[i],
                                        .write = drop_text});
        if (run->failures[i]) run->next_block = run->block_count;
    }
}

static void simulate(AlgSim *sim, TrialRun *run) {
    const Model *model = run->recipe.run.model;
    Trial *trial = run->trial;
    /* More blocks use more cores and give steadier margins, but each has histograms to clear. */
    uint64_t enough = (uint64_t)MOST_BLOCKS * (trial->confirms ? 1 : FEWEST_IN_BLOCK);
    run->block_count = trial->count >= enough ? MOST_BLOCKS : SECTIONS;
    thread_pool_share(run->scenario.session->thread_pool, run->scenario.runner,
                      &(Task){run_blocks, run, .openings = run->block_count});
    for (size_t i = 0; i < run->block_count; i++)
        if (run->failures[i]) silent_run_pass_failure(sim, memory_printf("%s", run->failures[i]));

    sample_init(&run->whole, model, 1, run->recipe.states);
    for (size_t i = 0; i < run->block_count; i++) {
        sample_merge(&run->whole, &run->blocks[i]);
        sample_fill_totals(&run->blocks[i], model);
    }
    sample_fill_totals(&run->whole, model);

    trial->replications_run = trial->count;
    const Batch *all = run->whole.batches;
    LIST_EACH (centre, model->centres) trial->work += all->rows[centre->row].sum[SUM_ARRIVALS];
    LIST_EACH (queue, model->passive_queues) trial->work += all->rows[queue->row].sum[SUM_ARRIVALS];
    for (size_t i = 0; i < model->measures.count; i++)
        if (model->measures.items[i].kind == MEASURE_OBSERVED)
            trial->work += all->measures[i].weight;
    trial->work /= (double)trial->count;
}

/* As a report would find it: by theory, and else by the replications, if there have been any. */
static bool is_overloaded(TrialRun *run) {
    if (!run->trial->drops_overloaded) return false;
    Results results = run->scenario.next->results;
    size_t count = results.model->centres.count;
    results.centres = NEW_ARRAY(&run->scenario.arena, CentreResults, count);
    results.clock = run->whole.batches          ? run->whole.last_clock
                    : isfinite(results.horizon) ? results.horizon
                                                : 0;
    if (run->whole.batches) steadiness_measure_loads(&results, &run->whole);
    theory_annotate_loads(&results);
    for (size_t i = 0; i < count; i++)
        if (results.centres[i].overloaded)
            run->trial->overload += LEAST_OVERLOAD + fmax(1 - 1 / results.centres[i].load, 0);
    if (results.network_is_overloaded) run->trial->overload += LEAST_OVERLOAD;
    return run->trial->overload > 0;
}

static bool has_unfinished(const TrialRun *run, Subject subject, size_t period) {
    subject.period = period;
    return metric_value(&run->whole, &subject, ALGSIM_METRIC_UNFINISHED) > 0;
}

/* Whether the metric lacks a value because those who came never got that far. */
static bool is_starved(const TrialRun *run, const Subject *subject) {
    if (!subject->measure) return has_unfinished(run, *subject, subject->period);
    const Model *model = run->recipe.run.model;
    bool any = has_unfinished(run, subject_end_to_end(model->network_row), subject->period);
    for (size_t i = 0; i < model->centres.count; i++)
        any |= has_unfinished(run, subject_at_centre(model, i, model->centres.items[i].row),
                              subject->period);
    for (size_t i = 0; i < model->passive_queues.count; i++)
        any |= has_unfinished(run, subject_passive_queue(model, i), subject->period);
    return any;
}

/* A block too short to have the metric takes that of the whole. Where nobody came at all, the
 * value stays NAN, and a requirement on it counts as met. */
static double read_metric(AlgSim *sim, const Subject *subject, Metric metric) {
    TrialRun *run = (TrialRun *)sim->scenario;
    run->trial->reads_throughput |=
        metric == ALGSIM_METRIC_THROUGHPUT || metric == ALGSIM_METRIC_COMPLETED;
    double value = metric_value(run->read, subject, metric);
    if (isnan(value)) value = metric_value(&run->whole, subject, metric);
    if (isnan(value) && is_starved(run, subject)) {
        run->trial->overload = LEAST_OVERLOAD;
        context_rethrow(sim);
    }
    return value;
}

static void read_terms(AlgSim *sim, void *argument) {
    const AlgSimProblem *code = ((TrialRun *)argument)->clauses.problem->code;
    if (code->after) code->after(sim);
}

static void respond(AlgSim *sim, TrialRun *run) {
    Trial *trial = run->trial;
    Terms *terms = &run->clauses.terms;
    size_t exact = terms->count;
    run->scenario.read_metric = read_metric;
    run->read = &run->whole;
    read_terms(sim, run);
    LIST_APPEND(trial->terms, terms->items, terms->count);

    size_t count = terms->count, blocks = run->block_count;
    double *outputs = NEW_ARRAY(&run->scenario.arena, double, count *blocks);
    for (size_t i = 0; i < blocks; i++) {
        run->read = &run->blocks[i];
        terms->count = exact;
        bool has_values = context_try(sim, read_terms, run) && terms->count == count;
        for (size_t k = 0; k < count; k++)
            outputs[k * blocks + i] = (has_values ? *terms : trial->terms).items[k].output;
    }
    trial->responses = memory_zeroed(count, sizeof *trial->responses);
    ConfidenceLevel level = {.confidence = trial->confidence};
    for (size_t k = 0; k < count; k++) {
        Term *term = &trial->terms.items[k];
        trial->responses[k] = response_of_blocks(outputs + k * blocks, blocks, term->output);
        if (trial->confirms) term->margin = margin_of_blocks(outputs + k * blocks, blocks, &level);
    }
}

static void try_design(AlgSim *sim, void *argument) {
    TrialRun *run = argument;
    Trial *trial = run->trial;
    Scenario *scenario = &run->scenario;
    problem_apply(sim, &run->clauses, trial->point);
    if (!trial->count) {
        LIST_APPEND(trial->terms, run->clauses.terms.items, run->clauses.terms.count);
        return;
    }
    Results *settings = &(scenario->next = outcome_new())->results;
    settings_gather(scenario, run->clauses.problem->line);
    trial->confidence = settings->confidence;
    trial->replications = isnan(settings->precision) ? settings->replications : 1;
    if (!trial->confirms) settings->seed ^= SEARCH_SEED;
    Simulation simulation = scenario_simulation(scenario);
    simulation_describe(&simulation, scenario->next);
    scenario_require_activity(scenario, settings->model, run->clauses.problem->line);
    if (is_overloaded(run)) return;

    if (settings->warmup_is_automatic) {
        if (trial->has_warmup)
            settings->warmup = trial->warmup;
        else
            warmup_choose(sim, scenario->runner, simulation_recipe(&simulation, scenario->next),
                          settings);
        warmup_move_window(settings);
    }
    trial->has_warmup = true;
    trial->warmup = settings->warmup;
    run->recipe = simulation_recipe(&simulation, scenario->next);
    simulate(sim, run);
    if (!is_overloaded(run)) respond(sim, run);
}

static void run_trial(Problem *problem, Runner *runner, Trial *trial) {
    const Scenario *main = problem->scenario;
    Draws draws = {0};
    TrialRun run = {*main, trial, .clauses.problem = problem};
    Scenario *copy = &run.scenario;
    AlgSim *sim = &copy->sim;
    *sim = (AlgSim){.head.stack_limit = runner_stack_limit(runner),
                    .program = main->sim.program,
                    .language = main->sim.language,
                    .muted = true,
                    .data = main->sim.data,
                    .draws = &draws,
                    .scenario = copy};
    copy->runner = runner;
    copy->arena = (Arena){0};
    size_t inputs = main->session->plan.inputs.count;
    copy->values = arena_copy(&copy->arena, main->values, inputs, inputs, sizeof *main->values);
    draws_restart(&draws, stream_key(SEARCH_SEED, SEED_PART_MAIN));
    variables_start(sim, &main->sim);
    engine_copy_launches(sim, &main->sim);

    if (!context_try(sim, try_design, &run) && trial->overload == 0)
        trial->failure = memory_printf("%s", sim->failure);

    for (size_t i = 0; i < run.block_count; i++) {
        sample_free(&run.blocks[i]);
        free(run.failures[i]);
    }
    sample_free(&run.whole);
    clauses_free(&run.clauses);
    outcome_free(copy->next);
    engine_drop_launches(sim);
    variables_free(sim);
    draws_free(&draws);
    arena_free(&copy->arena);
    free(sim->failure);
}

typedef struct Trials {
    Problem *problem;
    Trial *items;
    size_t count;
    _Atomic size_t next;
} Trials;

static void run_trials(Runner *runner, void *argument) {
    Trials *trials = argument;
    for (size_t i; (i = trials->next++) < trials->count;)
        run_trial(trials->problem, runner, &trials->items[i]);
}

void trials_run(Problem *problem, Trial *items, size_t count) {
    Trials trials = {problem, items, count, 0};
    if (count)
        thread_pool_share(problem->scenario->session->thread_pool, problem->scenario->runner,
                          &(Task){run_trials, &trials, .openings = count});
}

void trial_free(Trial *trial) {
    free(trial->failure);
    free(trial->terms.items);
    free(trial->responses);
    *trial = (Trial){0};
}
