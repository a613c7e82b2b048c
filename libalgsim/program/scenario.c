/* A scenario from start to end: its context, its parameters, the main program and each `simule`. */
#include "engine/engine.h"
#include "program/session.h"
#include "program/sharding.h"
#include "random/draws.h"
#include "runtime/variables.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static AlgSimWord parameter(AlgSim *sim, int index, AlgSimWord fallback) {
    Scenario *scenario = sim->scenario;
    if (scenario->given[index].known) return scenario->given[index].word;
    if (sim != &scenario->sim) return fallback;
    AlgSimType type = (AlgSimType)sim->program->parameters[index].type;
    if (type == ALGSIM_TYPE_TEXT)
        fallback.pointer = arena_printf(&scenario->arena, "%s", (const char *)fallback.pointer);
    scenario->values[index] = (ReportValue){true, type, fallback};
    return fallback;
}

int64_t algsim_parameter_integer(AlgSim *sim, int index, int64_t fallback) {
    return parameter(sim, index, (AlgSimWord){.integer = fallback}).integer;
}

double algsim_parameter_real(AlgSim *sim, int index, double fallback) {
    return parameter(sim, index, (AlgSimWord){.real = fallback}).real;
}

const char *algsim_parameter_text(AlgSim *sim, int index, const char *fallback) {
    return parameter(sim, index, (AlgSimWord){.pointer = (void *)(fallback ? fallback : "")})
        .pointer;
}

static void report_failure(Scenario *scenario, const char *message) {
    Session *session = scenario->session;
    char *which = plan_describe_scenario(&session->plan, scenario->index);
    output_failure(
        &session->output, scenario->index,
        session->plan.scenario_count == 1
            ? memory_printf("%s", message)
            : memory_printf(TR(scenario->sim.language, "%s\nnota: no cenário %" PRIu64 " (%s)",
                               "%s\nnote: in scenario %" PRIu64 " (%s)"),
                            message, scenario->index + 1, which));
    free(which);
}

static void check_shareable(Scenario *scenario, int line) {
    AlgSim *sim = &scenario->sim;
    bool has_precision = !isnan(scenario->next->results.precision);
    if (!has_precision && !scenario->has_read_results) return;
    scenario->has_read_results = false; /* so that this failure counts */
    if (has_precision)
        FAIL(
            sim, scenario->setting_lines[ALGSIM_SETTING_PRECISION],
            "--shard não aceita precisao, que depende de todas as replicações; use replicacoes",
            "--shard cannot take precisao, which depends on all the replications; use replicacoes");
    FAIL(sim, line,
         "--shard não aceita um simule depois de ler uma métrica, que depende de todas as fatias",
         "--shard cannot take a simule after a metric was read, which depends on all the shards");
}

/* The seed is the stream, unless --smpl=n overrides the program's. */
static int smpl_stream(Scenario *scenario) {
    const Options *options = &scenario->session->options;
    if (!(scenario->settings_made >> ALGSIM_SETTING_SEED & 1)) return options->smpl_stream;
    uint64_t seed = scenario->next->results.seed;
    int line = scenario->setting_lines[ALGSIM_SETTING_SEED]; /* 0 from the command line */
    if (options->smpl_stream_given && line) return options->smpl_stream;
    if (options->smpl_stream_given && seed != (uint64_t)options->smpl_stream)
        FAIL(&scenario->sim, 0, "--smpl=%d e a semente %" PRIu64 " pedem fluxos diferentes",
             "--smpl=%d and the seed %" PRIu64 " ask for different streams", options->smpl_stream,
             seed);
    if (seed < 1 || seed > SMPL_STREAMS)
        FAIL(&scenario->sim, line,
             "com --smpl, a semente é o fluxo do SMPL, de 1 a %d, e não %" PRIu64 "; use --seed",
             "under --smpl, the seed is SMPL's stream, from 1 to %d, not %" PRIu64 "; use --seed",
             SMPL_STREAMS, seed);
    return (int)seed;
}

static void run_as_smpl(Scenario *scenario) {
    const Options *options = &scenario->session->options;
    const Results *settings = &scenario->next->results;
    SmplRequest request = {.model = settings->model,
                           .stream = smpl_stream(scenario),
                           .horizon = settings->horizon,
                           .warmup = settings->warmup_is_automatic ? 1 : settings->warmup,
                           .customers = settings->customers,
                           .replications = (double)settings->replications,
                           .max_present = options->max_present,
                           .progress = runner_progress_cell(scenario->runner)};
    const AlgSimSetting unmeasured[] = {ALGSIM_SETTING_PERIOD, ALGSIM_SETTING_RESPONSE_TARGET};
    for (size_t i = 0; i < COUNT_OF(unmeasured); i++)
        if (!isnan(settings_number(scenario, unmeasured[i])))
            FAIL(&scenario->sim, scenario->setting_lines[unmeasured[i]], "--smpl não aceita %s",
                 "--smpl does not take %s",
                 spelt(scenario->sim.language, setting_words[unmeasured[i]]));
    scenario->smpl = smpl_run(&scenario->sim, &request);
    scenario->next->results.seed = (uint64_t)request.stream;
}

Simulation scenario_simulation(Scenario *scenario) {
    Session *session = scenario->session;
    const Options *options = &session->options;
    return (Simulation){
        .main = &scenario->sim,
        .thread_pool = session->thread_pool,
        .runner = scenario->runner,
        .scenario = scenario->index,
        .states = options->measuring.states || session->program->flags & ALGSIM_USES_STATES,
        .events_only = options->measuring.events_only,
        .per_replication = options->measuring.per_replication,
        .pictures =
            (options->pictures.plot || options->pictures.html) && session->plan.scenario_count == 1,
        .max_present = options->max_present,
        .before_replications = views_make_for_options,
        .periods = settings_of_periods(scenario),
        .response_target = settings_number(scenario, ALGSIM_SETTING_RESPONSE_TARGET),
        .share = options->share,
        .records = scenario->records,
        .shards = options->merge ? &session->shards : NULL,
        .on_failure = report_failure};
}

static void run_simulation(AlgSim *sim, void *simulation) {
    simulation_run(simulation, sim->scenario->next);
}

void scenario_require_activity(Scenario *scenario, const Model *model, int line) {
    if (model->sources.count || scenario->sim.launches) return;
    bool has_subjects = model->centres.count || model->passive_queues.count;
    LIST_EACH (measure, model->measures) has_subjects |= measure->kind != MEASURE_RESULT;
    if (has_subjects)
        FAIL(&scenario->sim, line,
             "não há o que simular: nenhuma fonte, e nenhum processo ativado; um ative vale só "
             "para o simule seguinte",
             "there is nothing to simulate: no source, and no process activated; an ative holds "
             "only for the next simule");
}

void scenario_simulate(Scenario *scenario, uint64_t least_replications, int line) {
    AlgSim *sim = &scenario->sim;
    Session *session = scenario->session;
    output_flush(&session->output, scenario->index);
    scenario->next = outcome_new();
    settings_gather(scenario, line);
    Results *settings = &scenario->next->results;
    if (settings->replications < least_replications) settings->replications = least_replications;
    Simulation simulation = scenario_simulation(scenario);
    simulation.least_replications = least_replications;
    simulation_describe(&simulation, scenario->next);
    if (scenario->has_launched) scenario_require_activity(scenario, settings->model, line);
    scenario->has_launched |= sim->launches != NULL;
    lists_check_time_zero(scenario, settings->model, line);
    if (scenario->records || session->options.merge) check_shareable(scenario, line);
    if (session->options.smpl_stream) {
        run_as_smpl(scenario);
    } else if (!context_try(sim, run_simulation, &simulation)) {
        views_make_for_options(scenario); /* in case it was the pilot run that failed */
        context_rethrow(sim);
    }
    views_add_staircase(scenario);
    views_keep_start(scenario);
    engine_drop_launches(sim);

    reports_retire_outcome(scenario);
    scenario->last = scenario->next;
    scenario->next = NULL;
    reports_warn(scenario);
}

void algsim_simulate(AlgSim *sim, int line) {
    Scenario *scenario = sim->scenario;
    if (sim != &scenario->sim || scenario->next || scenario->clauses)
        FAIL(sim, line, "o código que o modelo chama não pode executar simule",
             "code that the model calls cannot itself run simule");
    scenario_simulate(scenario, 0, line);
}

/* What a shard's main program writes is dropped, since the merge runs it again. */
static ssize_t send_text(void *cookie, const char *bytes, size_t size) {
    Scenario *scenario = cookie;
    if (!scenario->records) output_text(&scenario->session->output, scenario->index, bytes, size);
    return (ssize_t)size;
}

static ssize_t send_record(void *cookie, const char *bytes, size_t size) {
    Scenario *scenario = cookie;
    output_record(&scenario->session->output, scenario->index, bytes, size);
    return (ssize_t)size;
}

static FILE *open_stream(Scenario *scenario, cookie_write_function_t *write) {
    FILE *stream = fopencookie(scenario, "w", (cookie_io_functions_t){.write = write});
    if (!stream) memory_exhausted();
    return stream;
}

static void run_program(AlgSim *sim, void *argument) {
    Scenario *scenario = argument;
    draws_restart(sim->draws, stream_key(settings_early_seed(scenario), SEED_PART_MAIN));
    variables_start(sim, NULL);
    sim->program->main(sim);
    if (sim->launches && !scenario->records)
        output_note(
            &scenario->session->output, scenario->index,
            memory_printf(
                TR(sim->language,
                   "aviso: o processo '%s' não rodou, pois nenhum simule vem depois do seu ative\n",
                   "warning: the process '%s' did not run, since no simule follows its ative\n"),
                engine_first_launch(sim)));
    reports_conclude(scenario);
}

static void begin(Scenario *scenario) {
    Session *session = scenario->session;
    size_t count = session->plan.inputs.count;
    ReportValue *given = NEW_ARRAY(&scenario->arena, ReportValue, count);
    plan_scenario(&session->plan, scenario->index, given);
    scenario->given = given;
    scenario->values = arena_copy(&scenario->arena, given, count, count, sizeof *given);

    scenario->sim.output = open_stream(scenario, send_text);
    setlinebuf(scenario->sim.output);
    if (!session->options.share.count) return;
    scenario->records = open_stream(scenario, send_record);
    if (scenario->index == 0)
        sharding_write_head(scenario->records, &scenario->sim, &session->options, &session->plan);
}

/* False after a failure. */
static bool run_scenario(Session *session, Runner *runner, uint64_t index) {
    Draws draws = {0};
    Scenario scenario = {.session = session, .runner = runner, .index = index};
    AlgSim *sim = &scenario.sim;
    *sim = (AlgSim){.head.stack_limit = runner_stack_limit(runner),
                    .program = session->program,
                    .language = session->report_options.language,
                    .data = session->data,
                    .draws = &draws,
                    .scenario = &scenario};
    begin(&scenario);
    /* A shard reads only its share of the results, so whether the program fails on them is for the
     * merge to find. */
    bool ran = context_try(sim, run_program, &scenario) ||
               (scenario.records && scenario.has_read_results && !scenario.next);
    fclose(sim->output);
    if (scenario.records) fclose(scenario.records);
    reports_retire_outcome(&scenario);
    if (!ran) report_failure(&scenario, sim->failure);

    views_forget_start(&scenario);
    engine_drop_launches(sim);
    variables_free(sim);
    draws_free(&draws);
    outcome_free(scenario.next);
    arena_free(&scenario.arena);
    free(sim->failure);
    runner_set_progress(runner, 0);
    session->scenarios_run++;
    if (ran) output_end_scenario(&session->output, index);
    return ran;
}

void scenario_run_all(Runner *runner, void *argument) {
    Session *session = argument;
    uint64_t index;
    while (ordered_output_claim(session->output.ordered, &index) &&
           run_scenario(session, runner, index)) {
    }
}
