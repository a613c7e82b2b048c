/* The views of the first replication that options or the program ask for: the trace, the visits,
 * the animation, the two tables and the plot's staircase. */
#include "engine/engine.h"
#include "experiment/silent_run.h"
#include "program/session.h"
#include "replay/animation.h"
#include "replay/staircase.h"
#include "replay/tables.h"
#include "runtime/variables.h"

#include <inttypes.h>

static Replay replay_of(Scenario *scenario, AlgSim *main, const Outcome *outcome) {
    Simulation simulation = scenario_simulation(scenario);
    simulation.main = main;
    const char *unit = outcome->results.unit;
    return (Replay){scenario->runner, simulation_recipe(&simulation, outcome), unit ? unit : ""};
}

typedef void PrintTable(Page *page, const Replay *replay, size_t count);

static void print_table(Scenario *scenario, PrintTable *print, const Replay *replay,
                        int64_t count) {
    Page page = {.stream = scenario->sim.output, .language = scenario->sim.language};
    if (count) print(&page, replay, (size_t)count);
    arena_free(&page.arena);
}

void views_make_for_options(Scenario *scenario) {
    Session *session = scenario->session;
    const Options *options = &session->options;
    if (scenario->index > 0 || scenario->has_made_views) return;
    scenario->has_made_views = true;
    Replay replay = replay_of(scenario, &scenario->sim, scenario->next);
    print_table(scenario, customer_table_print, &replay, options->customer_table);
    print_table(scenario, event_table_print, &replay, options->event_table);
    if (options->trace)
        silent_run_trace(&scenario->sim, scenario->runner, replay.recipe, &session->trace,
                         &trace_listing);
    if (options->customers)
        silent_run_trace(&scenario->sim, scenario->runner, replay.recipe, &session->customers,
                         &visit_listing);
    if (options->animation) {
        Page page = {.stream = session->animation.stream, .language = scenario->sim.language};
        animation_write(&page, &replay);
        arena_free(&page.arena);
    }
    session->views_are_whole = true;
}

void views_commit(AlgSim *sim, Session *session) {
    const Options *options = &session->options;
    bool has_failed = session->output.failure || session->output.write_error;
    if (!session->views_are_whole) {
        if (has_failed) return;
        if (options->animation || options->customer_table || options->event_table)
            FAIL(sim, 0, "não há o que mostrar em --animation nem nas tabelas: nada foi simulado",
                 "there is nothing for --animation or the tables to show: nothing was simulated");
    }
    if (options->trace && !output_file_commit(&session->trace) && !has_failed)
        output_refuse(sim, options->trace);
    if (options->customers && !output_file_commit(&session->customers) && !has_failed)
        output_refuse(sim, options->customers);
    if (options->animation && !output_file_commit(&session->animation) && !has_failed)
        output_refuse(sim, options->animation);
}

void views_add_staircase(Scenario *scenario) {
    Results *results = &scenario->next->results;
    if (!results->timeline) return;
    Replay replay = replay_of(scenario, &scenario->sim, scenario->next);
    results->queue_steps = staircase_make(&replay);
}

void views_forget_start(Scenario *scenario) {
    AlgSim *sim = &scenario->sim;
    /* The arguments of the launches belong to the main program. */
    struct Launches *for_next = sim->launches;
    sim->launches = scenario->start.launches;
    engine_drop_launches(sim);
    sim->launches = for_next;
    variables_free(&scenario->start);
    scenario->start = (AlgSim){0};
}

void views_keep_start(Scenario *scenario) {
    AlgSim *sim = &scenario->sim;
    if (!(sim->program->flags & ALGSIM_PRINTS_TABLES)) return;
    views_forget_start(scenario);
    scenario->start = (AlgSim){.program = sim->program,
                               .language = sim->language,
                               .data = sim->data,
                               .launches = sim->launches,
                               .scenario = scenario};
    sim->launches = NULL;
    variables_start(&scenario->start, sim);
}

static void print_for_program(AlgSim *sim, PrintTable *print, const char *call, int64_t count,
                              int line) {
    Scenario *scenario = reports_printing_scenario(sim, call, line);
    if (count < 1 || count > TABLES_MOST_ROWS)
        FAIL(sim, line,
             "%s pede um n de 1 a %d, e não %" PRId64 "; --trace grava a replicação toda",
             "%s takes an n from 1 to %d, not %" PRId64 "; --trace writes the whole replication",
             call, TABLES_MOST_ROWS, count);
    if (scenario->session->options.smpl_stream)
        FAIL(sim, line, "--smpl não aceita %s", "--smpl cannot take %s", call);
    if (!scenario->start.program)
        FAIL(sim, line, "o programa não anunciou ALGSIM_PRINTS_TABLES",
             "the program did not announce ALGSIM_PRINTS_TABLES");
    if (scenario->records) return;
    Replay replay = replay_of(scenario, &scenario->start, scenario->last);
    print_table(scenario, print, &replay, count);
}

void algsim_print_customers(AlgSim *sim, int64_t count, int line) {
    print_for_program(sim, customer_table_print, spelt(sim->language, "imprimeClientes(n)"), count,
                      line);
}

void algsim_print_events(AlgSim *sim, int64_t count, int line) {
    print_for_program(sim, event_table_print, spelt(sim->language, "imprimeEventos(n)"), count,
                      line);
}
