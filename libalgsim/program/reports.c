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

/* CSV and JSON have one kind of report, with the states in it, so the text and the records do not
 * always call for a report at the same time. */
typedef struct Printing {
    Scenario *scenario;
    ReportParts parts;
    bool as_text, as_records;
} Printing;

static void send(const Printing *printing, const Results *results, uint64_t replication) {
    Scenario *scenario = printing->scenario;
    Output *output = &scenario->session->output;
    Report report = report_of_last(scenario, printing->parts);
    report.results = results;
    report.replication = replication;
    if (is_text(scenario) ? printing->as_text : printing->as_records)
        output_report(output, scenario->index, &report);
    if (printing->as_records) output_copy(output, scenario->index, &report);
}

static void send_replication(void *printing, const Results *own, uint64_t number) {
    send(printing, own, number);
}

/* The outcome of the run's first report, which may be this one. NULL once the run has stopped. */
static const Outcome *baseline(Scenario *scenario) {
    Session *session = scenario->session;
    if (!session->baseline && ordered_output_await_turn(session->output.ordered, scenario->index) &&
        !session->baseline)
        session->baseline = scenario->last;
    return session->baseline;
}

/* Under --compare, the differences from the baseline, to be freed; false for the baseline itself.
 */
static bool find_difference(Scenario *scenario, Results *difference) {
    const Outcome *last = scenario->last;
    const Outcome *first = scenario->session->options.looks.compare ? baseline(scenario) : NULL;
    if (!first || first == last) return false;
    *difference = summary_difference(&last->results, &first->results);
    return true;
}

static void print(Printing printing) {
    Scenario *scenario = printing.scenario;
    Session *session = scenario->session;
    bool wanted = is_text(scenario) ? printing.as_text : printing.as_records;
    if (scenario->records || !(wanted || (printing.as_records && session->output.copy.path)))
        return;
    const Outcome *last = scenario->last;
    if (!session->options.smpl_stream)
        report_check_metric(&scenario->sim, &session->report_options, &last->results);

    Results difference;
    if (session->options.measuring.per_replication) {
        outcome_each_replication(&scenario->sim, last, send_replication, &printing);
    } else if (find_difference(scenario, &difference)) {
        send(&printing, &difference, 0);
        summary_free(&difference);
    } else {
        send(&printing, &last->results, 0);
    }
}

Scenario *reports_printing_scenario(AlgSim *sim, const char *call, int line) {
    Scenario *scenario = sim->scenario;
    if (sim != &scenario->sim || scenario->next)
        FAIL(sim, line, "o código que o modelo chama não pode executar %s",
             "code that the model calls cannot run %s", call);
    if (!scenario->last)
        FAIL(sim, line, "%s precisa de um simule antes", "%s needs a simule before it", call);
    return scenario;
}

void algsim_print_report(AlgSim *sim, int line) {
    Scenario *scenario =
        reports_printing_scenario(sim, spelt(sim->language, "imprimeRelatorio()"), line);
    bool only_states_so_far = scenario->states_were_reported && !scenario->was_reported;
    bool with_states = scenario->session->options.measuring.states && !only_states_so_far;
    print((Printing){scenario, with_states ? REPORT_FIGURES_AND_STATES : REPORT_FIGURES,
                     .as_text = true, .as_records = !only_states_so_far});
    scenario->has_reported = scenario->was_reported = true;
    scenario->states_were_reported |= with_states;
}

void algsim_print_states(AlgSim *sim, int line) {
    Scenario *scenario =
        reports_printing_scenario(sim, spelt(sim->language, "imprimeEstados()"), line);
    const Options *options = &scenario->session->options;
    if (options->smpl_stream) return;
    print((Printing){scenario, REPORT_STATES,
                     .as_text = !(scenario->states_were_reported && options->measuring.states),
                     .as_records = !scenario->states_were_reported && !scenario->was_reported});
    scenario->has_reported = scenario->states_were_reported = true;
}

void reports_conclude(Scenario *scenario) {
    Session *session = scenario->session;
    if (!scenario->last || scenario->records) return;
    bool states = session->options.measuring.states;
    if (!scenario->has_reported)
        print((Printing){scenario, states ? REPORT_STATES : REPORT_FIGURES,
                         .as_text = states || session->options.smpl_stream, .as_records = true});
    if (!session->pictures) return;
    Report report = report_of_last(scenario, REPORT_FIGURES);
    /* A failure must come before the differences are allocated. */
    if (!report.smpl) report_check_metric(&scenario->sim, &session->report_options, report.results);
    Results difference;
    bool compares = !report.smpl && find_difference(scenario, &difference);
    if (compares) report.results = &difference;
    pictures_add(&scenario->sim, session->pictures, scenario->index, &report);
    if (compares) summary_free(&difference);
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
                    memory_printf(TR(language, "nota: aquecimento automático de %.10g %s%s\n",
                                     "note: automatic warm-up of %.10g %s%s\n"),
                                  results->warmup, results->unit,
                                  results->window_is_moved
                                      ? TR(language, ", e a janela foi adiada para depois dele",
                                           ", and the window was moved to follow it")
                                      : ""));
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
