/* Which reports a scenario gives: those that the program prints, and those that options imply. */
#include "program/session.h"
#include "stats/summary.h"

#include <inttypes.h>
#include <math.h>

static bool is_text(const Scenario *scenario) {
    return scenario->session->report_options.format == REPORT_TEXT;
}

static Report report_of_last(const Scenario *scenario, ReportParts parts) {
    return (Report){.results = &scenario->last->results,
                    .values = scenario->values,
                    .parts = parts,
                    .smpl = scenario->session->options.smpl_stream ? &scenario->smpl : NULL};
}

static void send(Scenario *scenario, const Report *report) {
    output_report(&scenario->session->output, scenario->index, report);
}

static void send_replication(void *scenario, const Results *own, uint64_t number) {
    Report report = report_of_last(scenario, REPORT_FIGURES);
    report.results = own;
    report.replication = number;
    send(scenario, &report);
}

/* The outcome of the run's first report, which may be this one. NULL once the run has stopped. */
static const Outcome *baseline(Scenario *scenario) {
    Session *session = scenario->session;
    if (!session->baseline && relay_await_turn(session->output.relay, scenario->index) &&
        !session->baseline)
        session->baseline = scenario->last;
    return session->baseline;
}

static void send_compared(Scenario *scenario, Report *report) {
    const Outcome *first = baseline(scenario), *last = scenario->last;
    if (!first || first == last) {
        send(scenario, report);
        return;
    }
    Results difference =
        summary_difference(&last->results, &last->pool, &first->results, &first->pool);
    report->results = &difference;
    send(scenario, report);
    summary_free(&difference);
}

static void print(Scenario *scenario, ReportParts parts) {
    Session *session = scenario->session;
    if (scenario->records) return;
    Report report = report_of_last(scenario, parts);
    if (!report.smpl) report_check_metric(&scenario->sim, &session->report_options, report.results);
    if (session->options.measuring.per_replication)
        outcome_each_replication(&scenario->sim, scenario->last, send_replication, scenario);
    else if (session->options.looks.compare)
        send_compared(scenario, &report);
    else
        send(scenario, &report);
    scenario->has_reported = true;
    scenario->was_reported |= parts != REPORT_STATES;
    scenario->states_were_reported |= parts != REPORT_FIGURES;
}

static Scenario *printing_scenario(AlgSim *sim, const char *call, int line) {
    Scenario *scenario = sim->scenario;
    if (sim != &scenario->sim || scenario->next)
        FAIL(sim, line, "o código que o modelo chama não pode executar %s",
             "code that the model calls cannot run %s", call);
    if (!scenario->last)
        FAIL(sim, line, "%s precisa de um simule antes", "%s needs a simule before it", call);
    return scenario;
}

/* CSV and JSON have one kind of report, with the states in it, so both calls together give one. */
void algsim_print_report(AlgSim *sim, int line) {
    Scenario *scenario = printing_scenario(sim, "imprimeRelatorio()", line);
    bool only_states_so_far = scenario->states_were_reported && !scenario->was_reported;
    if (only_states_so_far && !is_text(scenario))
        scenario->was_reported = true;
    else if (scenario->session->options.measuring.states && !only_states_so_far)
        print(scenario, REPORT_FIGURES_AND_STATES);
    else
        print(scenario, REPORT_FIGURES);
}

void algsim_print_states(AlgSim *sim, int line) {
    Scenario *scenario = printing_scenario(sim, "imprimeEstados()", line);
    const Options *options = &scenario->session->options;
    bool shown = is_text(scenario) ? scenario->states_were_reported && options->measuring.states
                                   : scenario->states_were_reported || scenario->was_reported;
    if (!shown && !options->smpl_stream) print(scenario, REPORT_STATES);
}

void reports_conclude(Scenario *scenario) {
    Session *session = scenario->session;
    if (!scenario->last || scenario->records) return;
    if (!scenario->has_reported && (!is_text(scenario) || session->options.smpl_stream))
        print(scenario, REPORT_FIGURES);
    else if (!scenario->has_reported && session->options.measuring.states)
        print(scenario, REPORT_STATES);
    Report report = report_of_last(scenario, REPORT_FIGURES);
    if (session->pictures)
        pictures_add(&scenario->sim, session->pictures, scenario->index, &report);
}

void reports_warn(Scenario *scenario) {
    Session *session = scenario->session;
    Report report = report_of_last(scenario, REPORT_FIGURES);
    if (!scenario->records && !report.smpl)
        output_note(&session->output, scenario->index,
                    report_warnings(&session->report_options, &report));
}

/* What only the full text report has room to say. */
static void remark_on_settings(Scenario *scenario, const Results *results) {
    Output *output = &scenario->session->output;
    Language language = scenario->sim.language;
    if (results->warmup_is_automatic)
        output_note(output, scenario->index,
                    memory_printf(TR(language, "nota: aquecimento automático de %.10g %s\n",
                                     "note: automatic warm-up of %.10g %s\n"),
                                  results->warmup, results->unit));
    if (!isnan(results->precision) && !results->precision_reached)
        output_note(output, scenario->index,
                    memory_printf(
                        TR(language,
                           "aviso: a precisao %.10g não foi atingida em %" PRIu64 " replicações\n",
                           "warning: precisao %.10g was not reached in %" PRIu64 " replications\n"),
                        results->precision, results->replications));
}

void reports_retire_outcome(Scenario *scenario) {
    Session *session = scenario->session;
    if (!scenario->last) return;
    bool said = is_text(scenario) && scenario->was_reported && !session->report_options.compact;
    if (!said && !scenario->records) remark_on_settings(scenario, &scenario->last->results);
    if (scenario->last != session->baseline) outcome_free(scenario->last);
    scenario->last = NULL;
    scenario->was_reported = scenario->states_were_reported = false;
}
