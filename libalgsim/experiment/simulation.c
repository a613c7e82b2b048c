#include "experiment/simulation.h"

#include "base/scratch_file.h"
#include "experiment/silent_run.h"
#include "experiment/warmup.h"
#include "stats/interval_checks.h"
#include "stats/intervals.h"
#include "stats/summary.h"
#include "theory/theory.h"

#include <math.h>
#include <time.h>

enum { FIRST_PRECISION_ROUND = 10, MOST_ROWS_IN_BATCHES = 25000 };

typedef struct Gathering {
    const Simulation *simulation;
    Outcome *outcome;
    char *failure;
} Gathering;

Recipe simulation_recipe(const Simulation *simulation, const Outcome *outcome) {
    const Results *settings = &outcome->results;
    return (Recipe){.main = simulation->main,
                    .seed = settings->seed,
                    .states = simulation->states,
                    .run = {.model = &outcome->model,
                            .warmup = settings->warmup,
                            .horizon = settings->horizon,
                            .customers = settings->customers,
                            .max_present = simulation->max_present,
                            .launches = simulation->main->launches,
                            .events_only = simulation->events_only}};
}

void simulation_describe(const Simulation *simulation, Outcome *outcome) {
    AlgSim *sim = simulation->main;
    outcome->results.model_varies = sim->program->flags & ALGSIM_MODEL_VARIES;
    Model *model = &outcome->model;
    if (outcome->results.model_varies) {
        Recipe recipe = simulation_recipe(simulation, outcome);
        runner_take(simulation->runner, &recipe);
        silent_run_pass_failure(sim, runner_describe(simulation->runner, model));
    } else {
        model_describe(sim, model);
    }
    model->response_target = simulation->response_target;
    model->has_response_target = !isnan(model->response_target);
    model->keeps_trip_waits = sim->program->flags & ALGSIM_READS_PERCENTILES;
    periods_plan(sim, model, &simulation->periods);
}

static void gather_text(void *owner, const char *bytes, size_t size) {
    const Simulation *simulation = ((Gathering *)owner)->simulation;
    if (simulation->records)
        shard_write_text(simulation->records, bytes, size);
    else
        fwrite(bytes, 1, size, simulation->main->output);
}

static void gather_block(void *owner, Sample *sample) {
    Gathering *gathering = owner;
    Outcome *outcome = gathering->outcome;
    if (gathering->simulation->records) shard_write_block(gathering->simulation->records, sample);
    if (outcome->each) encode_sample(outcome->each, sample);
    pool_add(&outcome->pool, &outcome->model, sample);
}

static void gather_failure(void *owner, const char *message) {
    Gathering *gathering = owner;
    gathering->failure = memory_printf("%s", message);
    gathering->simulation->on_failure(gathering->simulation->main->scenario, message);
}

static size_t batches_of_single_run(const Model *model) {
    if (model->row_count > MOST_ROWS_IN_BATCHES) return 1;
    size_t batches = pool_batches_that_fit(model, BATCHES_WANTED);
    return batches > BATCHES_FEWEST ? batches : BATCHES_FEWEST;
}

static void run_series(const Simulation *simulation, Outcome *outcome, uint64_t first,
                       uint64_t end) {
    Gathering gathering = {simulation, outcome, NULL};
    Recipe recipe = simulation_recipe(simulation, outcome);
    Share share = simulation->records ? simulation->share : (Share){0, 1};
    BlockJob job = {.recipe = &recipe,
                    .series = series_of(first, end, simulation->per_replication),
                    .batch_limit =
                        outcome->pool.is_single_run ? batches_of_single_run(&outcome->model) : 1,
                    .offset = share_first_block(share, simulation->scenario),
                    .stride = share.count,
                    .collector = {&gathering, gather_text, gather_block, gather_failure}};
    if (simulation->shards)
        shards_replay(simulation->main, simulation->shards, simulation->scenario, &job);
    else if (!blocks_run(simulation->thread_pool, simulation->runner, &job))
        silent_run_pass_failure(simulation->main, gathering.failure);
    if (outcome->model.periods.state == PERIODS_MEASURED)
        periods_check_count(simulation->main, &outcome->model, outcome->pool.units.period_count,
                            simulation->periods.length_line);
    outcome_summarise(outcome);
    if (simulation->records) return;
    theory_annotate(&outcome->results, &outcome->pool.whole);
    interval_checks_apply(&outcome->results);
}

/* How many times the replications so far this estimate needs; 0 if it has no value. */
static double factor_for(const Results *results, const Estimate *estimate) {
    if (isnan(estimate->value)) return 0;
    if (isnan(estimate->high)) return fmax(results->shortfall.factor, 2);
    double margin = estimate->high - estimate->value;
    return margin > 0 ? pow(margin / (results->precision * estimate->value), 2) : 0;
}

/* NAN where no number of replications would do. Centres that served nobody have no say, and a model
 * without any is judged by its measures or, failing those, by the network. */
static double precision_factor(const Results *results) {
    const Model *model = results->model;
    const Estimate *network = results->rows[model->network_row].metric;
    if (results->never_settles || network[ALGSIM_METRIC_UNFINISHED].value > 0) return NAN;
    double factor = 0;
    bool judged = false;
    LIST_EACH (centre, model->centres) {
        const Estimate *metric = results->rows[centre->row].metric;
        if (metric[ALGSIM_METRIC_UNFINISHED].value > 0) return NAN;
        judged |= !isnan(metric[ALGSIM_METRIC_MEAN_RESPONSE].value);
        factor = fmax(factor, factor_for(results, &metric[ALGSIM_METRIC_MEAN_RESPONSE]));
    }
    for (size_t i = 0; !judged && i < model->measures.count; i++)
        factor =
            fmax(factor, factor_for(results, &results->measures[i].metric[ALGSIM_METRIC_MEAN]));
    /* Rare events withhold the network's interval even while their own centre has served nobody. */
    const Estimate *response = &network[ALGSIM_METRIC_MEAN_RESPONSE];
    if (isnan(response->high) || (!judged && !model->measures.count))
        factor = fmax(factor, factor_for(results, response));
    return factor;
}

static void run_until_precise(const Simulation *simulation, Outcome *outcome) {
    Results *results = &outcome->results;
    uint64_t most = results->replications, done = 0;
    do {
        uint64_t end = done ? 2 * done : FIRST_PRECISION_ROUND;
        if (end < simulation->least_replications) end = simulation->least_replications;
        if (end > most) end = most;
        run_series(simulation, outcome, done, end);
        results->precision_factor = precision_factor(results);
        done = end;
    } while (results->precision_factor > 1 && done < most);
    results->precision_reached = results->precision_factor <= 1;
}

static uint64_t sign(uint64_t signature, double number) {
    return checksum_add(signature, &number, sizeof number);
}

static uint64_t sign_data(uint64_t signature, const Value *value) {
    if (!value || value->kind != VALUE_DISTRIBUTION || !value->distribution.data) return signature;
    const DataColumn *data = value->distribution.data;
    return checksum_add(signature, data->values, data->count * sizeof *data->values);
}

/* The program and options are known to be the same; this catches what came from elsewhere. */
static uint64_t signature_of(const Outcome *outcome) {
    const Model *model = &outcome->model;
    const Results *settings = &outcome->results;
    double facts[] = {(double)(model->network_row + 1), (double)model->centres.count,
                      (double)model->measures.count, (double)settings->replications,
                      (double)settings->seed};
    uint64_t signature = CHECKSUM_START;
    for (size_t i = 0; i < COUNT_OF(facts); i++) signature = sign(signature, facts[i]);
    LIST_EACH (source, model->sources) {
        for (int i = 0; i < ALGSIM_PROPERTY_COUNT; i++)
            signature = sign_data(signature, source->property[i]);
        LIST_EACH (attribute, source->attributes)
            signature = sign_data(signature, attribute->value);
    }
    LIST_EACH (centre, model->centres) {
        if (centre->member > 1) continue;
        LIST_EACH (visit, centre->visits)
            signature = sign_data(sign_data(signature, visit->service), visit->patience);
    }
    return signature;
}

static void settle_warmup(const Simulation *simulation, Outcome *outcome) {
    Results *results = &outcome->results;
    if (results->warmup_is_automatic && !simulation->shards)
        warmup_choose(simulation->main, simulation->runner, simulation_recipe(simulation, outcome),
                      results);
    if (!simulation->shards && !simulation->records) return;
    ShardSimulation record = {simulation->scenario, signature_of(outcome), results->warmup,
                              results->never_settles};
    if (simulation->records) {
        shard_write_simulation(simulation->records, &record);
        return;
    }
    shards_begin_simulation(simulation->main, simulation->shards, &record);
    if (results->warmup_is_automatic) results->warmup = record.warmup;
    results->never_settles = record.never_settles;
}

static double machine_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void simulation_run(const Simulation *simulation, Outcome *outcome) {
    AlgSim *sim = simulation->main;
    Results *results = &outcome->results;
    double start = machine_clock();
    runner_set_progress(simulation->runner, 0);
    settle_warmup(simulation, outcome);
    if (results->warmup_is_automatic) warmup_move_window(results);
    simulation->before_replications(sim->scenario);
    if (simulation->per_replication && !simulation->records &&
        !(outcome->each = scratch_file_open()))
        outcome_refuse_scratch_file(sim);

    pool_init(&outcome->pool, &outcome->model, results->replications, simulation->states);
    if (isnan(results->precision))
        run_series(simulation, outcome, 0, results->replications);
    else
        run_until_precise(simulation, outcome);
    if (simulation->records) return;
    results->machine_seconds = machine_clock() - start;

    if (!simulation->pictures) return;
    results->pooled = &outcome->pool.whole;
    if (silent_run_timeline(simulation->runner, simulation_recipe(simulation, outcome),
                            &outcome->timeline))
        results->timeline = &outcome->timeline;
}
