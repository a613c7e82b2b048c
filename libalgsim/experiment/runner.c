#include "experiment/runner.h"

#include "engine/engine.h"
#include "random/draws.h"
#include "recurrence/recurrence.h"
#include "replication/clock.h"
#include "runtime/variables.h"
#include "stats/totals.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

struct Runner {
    AlgSim sim; /* first, so that a replication's context leads back here */
    Draws draws;
    Engine *engine;
    Recurrence *recurrence;
    Model model; /* of this replication, where it varies */

    const Recipe *recipe;
    bool has_variables, has_results;
    const ReplicationBlock *block;
    Run run;
    bool abandoned;
    /* A block that starts again must not repeat what it wrote. */
    uint64_t lines_written, lines_to_skip;

    /* One replication's own sums, for its `resultado`s. Histograms are slow to clear and add, so it
     * borrows those of the block until a `resultado` turns out to read a percentile. */
    Sample own;
    bool reading_own, own_spreads, has_borrowed;

    _Atomic double folded, within, weight;
};

static ssize_t pass_text_on(void *cookie, const char *bytes, size_t size) {
    Runner *runner = cookie;
    const char *rest = bytes, *end = bytes + size;
    for (; runner->lines_to_skip && rest < end; rest++) runner->lines_to_skip -= *rest == '\n';
    if (!runner->block || !runner->block->write || rest == end) return (ssize_t)size;
    runner->block->write(runner->block->reader, rest, (size_t)(end - rest));
    for (; rest < end; rest++) runner->lines_written += *rest == '\n';
    return (ssize_t)size;
}

Runner *runner_new(char *stack_limit) {
    Runner *runner = memory_zeroed(1, sizeof *runner);
    runner->sim.head.stack_limit = stack_limit;
    runner->sim.draws = &runner->draws;
    runner->sim.output = fopencookie(runner, "w", (cookie_io_functions_t){.write = pass_text_on});
    if (!runner->sim.output) memory_exhausted();
    setlinebuf(runner->sim.output);
    runner->engine = engine_new();
    runner->recurrence = recurrence_new();
    return runner;
}

void runner_free(Runner *runner) {
    fclose(runner->sim.output);
    variables_free(&runner->sim);
    draws_free(&runner->draws);
    engine_free(runner->engine);
    recurrence_free(runner->recurrence);
    model_free(&runner->model);
    sample_free(&runner->own);
    free(runner);
}

char *runner_stack_limit(const Runner *runner) { return runner->sim.head.stack_limit; }

int runner_coarseness(const Runner *runner) { return runner->run.coarseness; }

const Engine *runner_engine(const Runner *runner) { return runner->engine; }

void runner_take(Runner *runner, const Recipe *recipe) {
    runner->recipe = recipe;
    runner->sim.program = recipe->main->program;
    runner->sim.language = recipe->main->language;
    runner->sim.data = recipe->main->data;
    runner->sim.scenario = recipe->main->scenario;
    runner->has_variables = runner->has_results = runner->own_spreads = false;
    sample_free(&runner->own);
    LIST_EACH (measure, recipe->run.model->measures)
        runner->has_results |= measure->kind == MEASURE_RESULT;
}

static bool has_flag(const Runner *runner, int64_t flags) {
    return runner->sim.program->flags & flags;
}

static void begin_replication(Runner *runner, uint64_t index) {
    runner->run.key = stream_key(runner->recipe->seed, index);
    runner->sim.clock = 0;
    runner->sim.muted = false;
    bool varies = has_flag(runner, ALGSIM_MODEL_VARIES);
    if (!varies && !runner->has_results && !runner->run.model->calls_program &&
        !runner->run.launches)
        return;
    draws_restart(&runner->draws, runner->run.key);
    if (!runner->has_variables) variables_start(&runner->sim, runner->recipe->main);
    runner->has_variables =
        !has_flag(runner, ALGSIM_MODEL_VARIES | ALGSIM_MODEL_ASSIGNS | ALGSIM_USES_PROCESSES);
}

static void describe_anew(Runner *runner) {
    model_describe(&runner->sim, &runner->model);
    const Model *first = runner->recipe->run.model;
    runner->model.periods = first->periods;
    runner->model.has_response_target = first->has_response_target;
    runner->model.response_target = first->response_target;
    runner->model.keeps_trip_waits = first->keeps_trip_waits;
    runner->run.model = &runner->model;
    if (!model_same_shape(&runner->model, first))
        FAIL(&runner->sim, 0,
             "os centros, e as classes que chegam a cada um, devem ser os mesmos em todas as "
             "replicações; um sorteio não pode mudá-los",
             "the centres, and the classes that reach each, must be the same in every replication; "
             "a sorteio cannot change them");
}

static bool run_engine(Runner *runner, Sample *sample, bool recurs) {
    sample->replications++;
    return recurs ? recurrence_run(&runner->sim, runner->recurrence, &runner->run, sample)
                  : engine_run(&runner->sim, runner->engine, &runner->run, sample);
}

static void add_results(Runner *runner) {
    const Model *model = runner->run.model;
    sample_fill_totals(&runner->own, model);
    runner->sim.muted = false;
    runner->reading_own = true;
    runner->sim.clock = runner->own.last_clock;
    for (size_t i = 0; i < model->measures.count; i++) {
        const Measure *measure = &model->measures.items[i];
        if (measure->kind != MEASURE_RESULT) continue;
        runner->sim.draws->result_member = measure->member;
        double value = measure->result(&runner->sim);
        if (!isfinite(value))
            FAIL(&runner->sim, 0, "o resultado '%s' não é um número finito",
                 "the result '%s' is not a finite number", measure->name);
        moments_add(&runner->own.batches->measures[i], value, 1);
        moments_add(&runner->block->sample->batches->measures[i], value, 1);
    }
    runner->reading_own = false;
}

static void swap_spreads(Runner *runner) {
    sample_swap_spreads(&runner->own, runner->block->sample);
    runner->has_borrowed = !runner->has_borrowed;
}

static bool run_with_results(Runner *runner, bool recurs) {
    Sample *sums = runner->block->sample, *own = &runner->own;
    if (!own->batches) sample_init(own, runner->run.model, 1, runner->recipe->states);
    sample_clear(own);
    if (sums->batch_limit > 1) {
        if (!run_engine(runner, sums, recurs)) return false;
        sample_merge(own, sums);
        runner->own_spreads = true;
    } else {
        if (!runner->own_spreads) swap_spreads(runner);
        bool ran = run_engine(runner, own, recurs);
        if (runner->has_borrowed) swap_spreads(runner);
        if (!ran) return false;
        sample_merge(sums, own);
    }
    add_results(runner);
    return true;
}

const Model *runner_finished_model(const AlgSim *replication) {
    const Runner *runner = (const Runner *)replication;
    return runner->reading_own ? runner->run.model : NULL;
}

size_t runner_own_period_count(const AlgSim *replication) {
    return ((const Runner *)replication)->own.period_count;
}

double runner_own_metric(AlgSim *replication, const Subject *subject, Metric metric) {
    Runner *runner = (Runner *)replication;
    if (metric_kind(metric) == METRIC_PERCENTILE && !runner->own_spreads) {
        runner->own_spreads = runner->abandoned = true;
        context_rethrow(replication);
    }
    return metric_value(&runner->own, subject, metric);
}

static void attempt_block(AlgSim *sim, void *argument) {
    Runner *runner = argument;
    const ReplicationBlock *block = runner->block;
    bool varies = has_flag(runner, ALGSIM_MODEL_VARIES), recurs = false;
    for (uint64_t i = 0; i < block->count && !runner->abandoned; i++) {
        begin_replication(runner, block->first + i);
        if (varies) describe_anew(runner);
        if (i < 2) runner->run.scale = i == 0 || varies ? 0 : clock_scale(sim, &runner->run);
        if (varies || i == 0)
            recurs = recurrence_applies(runner->recurrence, &runner->run, block->sample);
        runner->abandoned = runner->has_results && block->write
                                ? !run_with_results(runner, recurs)
                                : !run_engine(runner, block->sample, recurs);
    }
}

static char *take_failure(Runner *runner) {
    char *failure = runner->sim.failure;
    runner->sim.failure = NULL;
    return failure;
}

char *runner_run(Runner *runner, const ReplicationBlock *block) {
    runner->block = block;
    runner->run = runner->recipe->run;
    runner->run.progress = &runner->within;
    runner->lines_written = 0;
    atomic_store_explicit(&runner->weight, block->weight, memory_order_relaxed);
    do {
        runner->abandoned = runner->reading_own = false;
        runner->lines_to_skip = runner->lines_written;
        context_try(&runner->sim, attempt_block, runner);
        if (runner->has_borrowed) swap_spreads(runner);
        fflush(runner->sim.output);
        if (runner->abandoned) sample_clear(block->sample);
    } while (runner->abandoned);
    atomic_store_explicit(&runner->within, 0, memory_order_relaxed);
    runner->block = NULL;
    runner->reading_own = false;
    return take_failure(runner);
}

static void describe_first(AlgSim *sim, void *model) {
    begin_replication((Runner *)sim, 0);
    model_describe(sim, model);
}

char *runner_describe(Runner *runner, Model *model) {
    runner->run = runner->recipe->run;
    context_try(&runner->sim, describe_first, model);
    return take_failure(runner);
}

void runner_set_progress(Runner *runner, double folded) {
    atomic_store_explicit(&runner->folded, folded, memory_order_relaxed);
}

_Atomic double *runner_progress_cell(Runner *runner) { return &runner->folded; }

double runner_progress(const Runner *runner) {
    return runner->folded + runner->within * runner->weight;
}
