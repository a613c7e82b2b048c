#include "report/narrative.h"

#include "report/designs.h"
#include "report/figures.h"
#include "report/findings.h"
#include "report/metrics.h"
#include "report/model_words.h"
#include "report/notes.h"
#include "report/periods.h"
#include "report/wording.h"
#include "stats/summary.h"

#include <inttypes.h>
#include <math.h>

/* With more centres than this to show, only the bottleneck gets a table of its own. */
enum { MOST_DETAILED = 16 };

static const char *word_lines(Page *page, const Model *model) {
    enum { MOST_LINES = 12 };
    const char *text = "";
    for (size_t i = 0; i < model->classes.count && i < MOST_LINES; i++)
        text = JOIN(page, "%s%s%s (%s)", text, i ? ", " : "", model->classes.items[i].name,
                    word_percent(page, model->classes.items[i].share));
    if (model->classes.count > MOST_LINES) text = JOIN(page, "%s, ...", text);
    if (model->centres.items->discipline == ALGSIM_DISCIPLINE_PS) return text;
    return SAY(page, "%s, com prioridade nesta ordem", "%s, with priority in this order", text);
}

static void describe_queue(Page *page, const Results *results) {
    const Model *model = results->model;
    const Centre *centre = model->centres.items;
    page_definition(page, SAY(page, "Modelo", "Model"),
                    SAY(page, "%s, uma fila %s no recurso %s", "%s, one %s queue at resource %s",
                        model->single_queue, word_kendall(page, model), centre->name));
    page_definition(page, SAY(page, "Chegadas", "Arrivals"),
                    word_arrivals(page, results, model->sources.items));
    word_centre(page, results, centre);
    if (model->classes.count > 1) page_definition(page, "Classes", word_lines(page, model));
}

static void describe_sources(Page *page, const Results *results) {
    const char *term = SAY(page, "Chegadas", "Arrivals");
    LIST_EACH (source, results->model->sources) {
        page_definition(page, term,
                        JOIN(page, "%s: %s", source->name, word_arrivals(page, results, source)));
        term = "";
    }
}

static const char *word_window(Page *page, const Results *results) {
    const char *end = SAY(page, "até o fim da atividade", "until nothing is left to do");
    if (isfinite(results->horizon))
        end = SAY(page, "até %s", "until %s", word_time(page, results, results->horizon));
    if (isfinite(results->customers)) {
        const char *count = SAY(page, "até entrarem %s clientes", "until %s customers have entered",
                                word_given(page, results->customers));
        end = isfinite(results->horizon) ? SAY(page, "%s ou %s", "%s or %s", end, count) : count;
    }
    const char *window =
        SAY(page, "de %s %s", "from %s %s", word_given(page, results->warmup), end);
    if (results->warmup_is_automatic)
        return SAY(page, "%s; aquecimento automático de %s", "%s; automatic warm-up of %s", window,
                   word_time(page, results, results->warmup));
    if (results->warmup == 0)
        return SAY(page, "%s, sem aquecimento", "%s, with no warm-up", window);
    return SAY(page, "%s, após o aquecimento", "%s, after the warm-up", window);
}

static void describe_run(Page *page, const Results *results) {
    page_definition(page, SAY(page, "Medição", "Measured"), word_window(page, results));
    page_definition(page, SAY(page, "Execução", "Run"),
                    SAY(page, "%" PRIu64 " %s, semente %" PRIu64, "%" PRIu64 " %s, seed %" PRIu64,
                        results->replications,
                        results->replications == 1 ? SAY(page, "replicação", "replication")
                                                   : SAY(page, "replicações", "replications"),
                        results->seed));
}

void narrative_opening(Page *page, const ReportOptions *options, const Report *report) {
    const Results *results = report->results;
    page_title(
        page, SAY(page, "Relatório da simulação: %s", "Simulation report: %s", options->algorithm));
    if (report->smpl)
        describe_queue(page, &(Results){.model = results->model, .unit = results->unit});
    else if (results->model->single_queue)
        describe_queue(page, results);
    else
        describe_sources(page, results);
    const char *parameters = word_parameters(page, options, report->values, COLUMNS_ALL);
    if (*parameters) page_definition(page, SAY(page, "Parâmetros", "Parameters"), parameters);
    if (report->smpl)
        page_definition(page, SAY(page, "Execução", "Run"),
                        narrative_smpl_run(page, results->seed));
    else
        describe_run(page, results);
}

void narrative_opening_of_sweep(Page *page, const ReportOptions *options, const Report *first) {
    page_title(page, SAY(page, "Cenários da simulação: %s", "Simulation scenarios: %s",
                         options->algorithm));
    const char *fixed = word_parameters(page, options, first->values, COLUMNS_FIXED);
    if (*fixed) page_definition(page, SAY(page, "Parâmetros", "Parameters"), fixed);
    const char *unit = first->results->unit;
    if (!first->smpl && unit && *unit)
        page_definition(page, SAY(page, "Tempos em", "Times in"), unit);
}

static void heading_with_unit(Page *page, const Results *results, const char *text) {
    if (results->unit && *results->unit)
        text = SAY(page, "%s (tempos em %s)", "%s (times in %s)", text, results->unit);
    page_heading(page, text);
}

static void name_bottleneck(Page *page, const Results *results, size_t centre) {
    if (centre == NO_CENTRE) return;
    const Centre *team = findings_busiest_team(results, centre),
                 *staff = team ? team : &results->model->centres.items[centre];
    double utilisation = findings_of_team(results, staff, ALGSIM_METRIC_UTILISATION);
    double repair = findings_of_team(results, staff, ALGSIM_METRIC_REPAIR_FRACTION);
    page_blank_line(page);
    page_paragraph(page, SAY(page, "Gargalo: %s, com utilização de %.1f%%%s%s.",
                             "Bottleneck: %s, with a utilisation of %.1f%%%s%s.",
                             team ? SAY(page, "a equipe %s", "team %s", team->name) : staff->name,
                             isnan(utilisation) ? 0 : 100 * utilisation,
                             repair > 0 ? SAY(page, " e %.1f%% do tempo em reparo",
                                              " and %.1f%% of the time in repair", 100 * repair)
                                        : "",
                             results->centres[centre].overloaded
                                 ? SAY(page, " (sobrecarregado)", " (overloaded)")
                                 : ""));
}

static void detail_centre(Page *page, const Results *results, size_t index) {
    const Centre *centre = &results->model->centres.items[index];
    page_heading(page, SAY(page, "Centro %s", "Centre %s", centre->name));
    word_centre(page, results, centre);
    page_blank_line(page);
    figures_of_centre(page, results, centre);
}

/* The centres that stand for a declaration: all of them, or the busiest of a long array. */
typedef struct Shown {
    size_t first, end;
} Shown;

static Shown shown_centres(const Results *results, const Declaration *declared) {
    if (declared->kind != DECLARED_CENTRE) return (Shown){0, 0};
    if (declared->count <= FINDINGS_MOST_MEMBERS)
        return (Shown){declared->first, declared->first + declared->count};
    size_t busiest = findings_busiest(results, declared->first, declared->count);
    return (Shown){busiest, busiest + 1};
}

static size_t count_shown(const Results *results) {
    size_t count = 0;
    LIST_EACH (declared, results->model->declarations) {
        Shown shown = shown_centres(results, declared);
        count += shown.end - shown.first;
    }
    return count;
}

static void for_shown_centres(Page *page, const Results *results,
                              void (*show)(Page *page, const Results *results, size_t centre)) {
    LIST_EACH (declared, results->model->declarations) {
        Shown shown = shown_centres(results, declared);
        for (size_t centre = shown.first; centre < shown.end; centre++) show(page, results, centre);
    }
}

static void tell_end_to_end(Page *page, const Results *results) {
    heading_with_unit(page, results,
                      SAY(page, "A rede, de ponta a ponta", "The network, end to end"));
    figures_of_network(page, results);
}

static void tell_network(Page *page, const Results *results) {
    const Model *model = results->model;
    if (model->sources.count) tell_end_to_end(page, results);
    if (!model->centres.count) return;
    bool in_detail = count_shown(results) <= MOST_DETAILED;
    size_t bottleneck = findings_bottleneck(results);
    heading_with_unit(page, results, SAY(page, "Os centros, em média", "The centres, on average"));
    figures_overview(page, results, !in_detail);
    if (model->teams.count) {
        page_heading(page, SAY(page, "As equipes", "The teams"));
        figures_of_teams(page, results);
    }
    name_bottleneck(page, results, bottleneck);
    if (in_detail)
        for_shown_centres(page, results, detail_centre);
    else if (bottleneck != NO_CENTRE)
        detail_centre(page, results, bottleneck);
}

const char *narrative_smpl_run(Page *page, uint64_t stream) {
    return SAY(page, "SMPL, com a semente do seu stream %" PRIu64,
               "SMPL, with the seed of its stream %" PRIu64, stream);
}

static const char *note_on_brevity(Page *page, const Results *results) {
    return SAY(page,
               "Nem todos os %zu centros aparecem em detalhe; --format csv dá tudo de cada um.",
               "Not all the %zu centres are shown in detail; --format csv gives all of each.",
               results->model->centres.count);
}

static void tell_notes(Page *page, const Results *results) {
    notes_write(page, results);
    periods_notes(page, results);
    if (count_shown(results) < results->model->centres.count ||
        count_shown(results) > MOST_DETAILED)
        page_note(page, "-", note_on_brevity(page, results));
}

/* The columns, and their decimals, are those that SMPL prints. */
static void tell_smpl(Page *page, const Model *model, const SmplFigures *smpl) {
    page_heading(
        page, SAY(page, "Resultados nas convenções do SMPL", "Results under SMPL's conventions"));
    page_paragraph(page, JOIN(page, "TIME: %.3f", smpl->time));
    page_blank_line(page);
    const Centre *centre = model->centres.items;
    Table table = {.titles.cell = {"FACILITY", "UTIL.", "MEAN BUSY PERIOD", "MEAN QUEUE LENGTH",
                                   "RELEASE", "PREEMPT", "QUEUE"}};
    TableRow row = {
        {centre->servers > 1 ? JOIN(page, "%s[%.0f]", centre->name, centre->servers) : centre->name,
         JOIN(page, "%.4f", smpl->utilisation), JOIN(page, "%.3f", smpl->busy_period),
         JOIN(page, "%.3f", smpl->queue_length), JOIN(page, "%" PRId64, smpl->releases),
         JOIN(page, "%" PRId64, smpl->preemptions), JOIN(page, "%" PRId64, smpl->dequeued)},
        false};
    ARENA_PUSH(&page->arena, table.rows, row);
    page_table(page, &table);
}

static void tell_states(Page *page, const Results *results, size_t centre) {
    if (!results->centres[centre].states.count) return;
    heading_with_unit(
        page, results,
        SAY(page, "Estados de %s", "States of %s", results->model->centres.items[centre].name));
    figures_of_states(page, results, centre);
}

static void tell_periods_at(Page *page, const Results *results, size_t centre) {
    heading_with_unit(
        page, results,
        SAY(page, "%s, por período", "%s, by period", results->model->centres.items[centre].name));
    periods_table_of_centre(page, results, centre);
}

static void tell_periods(Page *page, const Results *results) {
    enum { MOST_CENTRES = 4 };
    const Model *model = results->model;
    if (model->sources.count && (!model->trips_are_visits || model->has_response_target)) {
        heading_with_unit(page, results,
                          SAY(page, "A rede, por período", "The network, by period"));
        periods_table_of_network(page, results);
    }
    if (count_shown(results) <= MOST_CENTRES)
        for_shown_centres(page, results, tell_periods_at);
    else
        tell_periods_at(page, results, periods_leading_centre(results));
    periods_table_of_measures(page, results);
}

void narrative_figures(Page *page, const Report *report) {
    const Results *results = report->results;
    if (report->smpl) {
        tell_smpl(page, results->model, report->smpl);
        return;
    }
    if (results->optimum) designs_tell(page, results->optimum);
    if (results->model->single_queue) {
        heading_with_unit(page, results, SAY(page, "Resultados", "Results"));
        figures_of_queue(page, results);
        if (results->model->has_response_target) tell_end_to_end(page, results);
    } else {
        tell_network(page, results);
    }
    if (results->model->passive_queues.count > results->model->teams.count) {
        heading_with_unit(page, results,
                          SAY(page, "Semáforos e canais", "Semaphores and channels"));
        figures_of_passive_queues(page, results);
    }
    if (results->model->measures.count) {
        page_heading(page, SAY(page, "Medidas e resultados do programa",
                               "The program's measures and results"));
        figures_of_measures(page, results);
    }
    if (summary_period_count(results)) tell_periods(page, results);
    if (report->parts == REPORT_FIGURES_AND_STATES) for_shown_centres(page, results, tell_states);
    tell_notes(page, results);
    page_blank_line(page);
    page_paragraph(page, SAY(page, "Relógio simulado: %s. %s", "Simulated clock: %s. %s",
                             word_time(page, results, results->clock),
                             word_machine_time(page, results->machine_seconds)));
}

void narrative_states(Page *page, const Results *results) {
    for_shown_centres(page, results, tell_states);
    bool has_exact = false;
    for (size_t i = 0; i < results->model->centres.count; i++)
        has_exact |=
            results->centres[i].states.count && !isnan(results->centres[i].states.items->exact);
    bool in_brief = count_shown(results) < results->model->centres.count;
    if (has_exact || in_brief) page_blank_line(page);
    if (has_exact) page_note(page, "*", notes_on_exact(page));
    if (in_brief) page_note(page, "-", note_on_brevity(page, results));
}
