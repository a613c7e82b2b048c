#include "report/sweep_table.h"

#include "model/rules.h"
#include "report/findings.h"
#include "report/metrics.h"
#include "report/narrative.h"
#include "report/notes.h"
#include "report/quoting.h"
#include "report/records.h"
#include "report/wording.h"

#include <inttypes.h>
#include <math.h>

enum { NUMBER_WIDTH = 8, NARROWEST_NAME = 6, WIDEST_TITLE = 22, NAMES_ROOM = 36, MARKS_ROOM = 4 };

/* The first four have a mark at the end of their lines. */
typedef enum Remark {
    REMARK_OVERLOADED,
    REMARK_UNFINISHED,
    REMARK_TOO_SHORT,
    REMARK_IMPRECISE,
    REMARK_EXACT,
    REMARK_INTERVAL,
    REMARK_NO_INTERVAL,
    REMARK_DIFFERENCE,
    REMARK_AUTOMATIC_WARMUP,
    REMARK_SEVERAL_SEEDS,
    REMARK_SMPL
} Remark;
static const char *const marks[] = {"!", "#", "~", "?"};

/* Two lines of titles and one of cells, growing to the right. */
typedef struct Columns {
    Page *page;
    const char *above, *below, *cells;
    size_t width;
} Columns;

static const char *extended(Page *page, const char *line, const char *cell, size_t width) {
    return JOIN(page, "%s%s", line, text_to_the_right(&page->arena, cell, width));
}

/* Adds nothing once the page is full. */
static void add_column(Columns *columns, const char *above, const char *below, size_t width,
                       const char *cell) {
    Page *page = columns->page;
    above = text_fitted(&page->arena, above, WIDEST_TITLE);
    below = text_fitted(&page->arena, below, WIDEST_TITLE);
    if (text_width(above) > width) width = text_width(above);
    if (text_width(below) > width) width = text_width(below);
    if (columns->width + PAGE_GAP + width > PAGE_WIDTH - MARKS_ROOM) return;
    columns->width += PAGE_GAP + width;
    columns->above = extended(page, columns->above, above, PAGE_GAP + width);
    columns->below = extended(page, columns->below, below, PAGE_GAP + width);
    /* A cell that is too wide takes its room from the blanks of those after it. */
    size_t reached = text_width(columns->cells) + 1;
    columns->cells = extended(page, JOIN(page, "%s ", columns->cells), cell,
                              columns->width > reached ? columns->width - reached : 0);
}

static size_t name_width(const char *name) {
    size_t width = text_width(name);
    return width < NARROWEST_NAME ? NARROWEST_NAME : width;
}

/* Returns false where the values must go on a line of their own instead. */
static bool add_swept_values(Columns *columns, const ReportOptions *options, const Report *report) {
    size_t room = 0;
    int last = 0;
    for (size_t i = 0; i < options->column_count; i++) {
        if (options->columns[i].sweep) room += PAGE_GAP + name_width(options->columns[i].name);
        if (options->columns[i].sweep > last) last = options->columns[i].sweep;
    }
    if (room > NAMES_ROOM) return false;

    Arena *arena = &columns->page->arena;
    bool all_fit = true;
    for (int sweep = 1; sweep <= last; sweep++)
        for (size_t i = 0; i < options->column_count; i++) {
            if (options->columns[i].sweep != sweep) continue;
            const char *value = quote_plain(
                arena, records_value_text(arena, columns->page->language, &report->values[i]));
            size_t width = name_width(options->columns[i].name);
            bool is_wordy = report->values[i].type == ALGSIM_TYPE_TEXT ||
                            report->values[i].type == ALGSIM_TYPE_LOGICAL;
            if (is_wordy && width < 10 && room + 4 <= NAMES_ROOM) width = 10, room += 4;
            bool fits = text_width(value) <= width + PAGE_GAP;
            add_column(columns, "", options->columns[i].name, width, fits ? value : "");
            all_fit &= fits;
        }
    return all_fit;
}

/* A number never takes more than a column and its gap. */
static const char *narrowed(Page *page, const char *words, double number) {
    return strlen(words) <= NUMBER_WIDTH + 1 ? words : JOIN(page, "%.2e", number);
}

static void add_figure(Columns *columns, const Results *results, const char *above,
                       const char *below, Estimate estimate) {
    estimate.low = estimate.high = NAN;
    const char *words = word_estimate(columns->page, estimate, false, results->is_difference).value;
    add_column(columns, above, below, NUMBER_WIDTH, narrowed(columns->page, words, estimate.value));
}

static unsigned add_leading_metric(Columns *columns, const Results *results,
                                   const ChosenMetric *chosen) {
    Page *page = columns->page;
    Estimate estimate = chosen->estimate;
    EstimateWords words =
        word_estimate(page, estimate, chosen->quantity == QUANTITY_COUNT, results->is_difference);
    add_column(columns, chosen->owner, chosen->word, NUMBER_WIDTH,
               narrowed(page, words.value, estimate.value));
    add_column(columns, "", "±", NUMBER_WIDTH - 1,
               narrowed(page, words.margin, (estimate.high - estimate.low) / 2));
    if (chosen->quantity != QUANTITY_OWN)
        add_column(columns, "", SAY(page, "exato*", "exact*"), NUMBER_WIDTH - 1,
                   narrowed(page, words.exact, estimate.exact));
    bool withheld =
        !*words.margin && !isnan(estimate.value) &&
        (results->intervals >= INTERVALS_SOME_WITHHELD || results->shortfall.factor > 1);
    return (*words.exact ? 1U << REMARK_EXACT : 0) | (*words.margin ? 1U << REMARK_INTERVAL : 0) |
           (withheld ? 1U << REMARK_NO_INTERVAL : 0) |
           (*words.exact && results->far_from_steady_state ? 1U << REMARK_TOO_SHORT : 0);
}

static bool is_chosen(Language language, const ChosenMetric *chosen, const char *owner,
                      AlgSimMetric metric) {
    return strcmp(chosen->owner, owner) == 0 &&
           strcmp(chosen->word, spelt(language, metric_words[metric])) == 0;
}

static void add_measures(Columns *columns, const Results *results, const ChosenMetric *chosen,
                         bool computed) {
    for (size_t i = 0; i < results->model->measures.count && columns->width < PAGE_WIDTH; i++) {
        const Measure *measure = &results->model->measures.items[i];
        if ((measure->kind == MEASURE_RESULT) == computed &&
            !is_chosen(columns->page->language, chosen, measure->name, ALGSIM_METRIC_MEAN))
            add_figure(columns, results, "", measure->name,
                       metric_estimate(&results->measures[i], ALGSIM_METRIC_MEAN));
    }
}

static void add_network_metric(Columns *columns, const Results *results, const ChosenMetric *chosen,
                               AlgSimMetric metric, const char *above, const char *below) {
    const Model *model = results->model;
    if (model->sources.count && model_can_happen(model, NULL, metric) &&
        !is_chosen(columns->page->language, chosen, spelt(columns->page->language, "rede"), metric))
        add_figure(columns, results, above, below,
                   metric_estimate(&results->rows[model->network_row], metric));
}

/* As many as fit, the most telling first. */
static void add_other_metrics(Columns *columns, const Results *results,
                              const ChosenMetric *chosen) {
    Page *page = columns->page;
    const Model *model = results->model;
    add_measures(columns, results, chosen, true);
    for (size_t i = 0; i < model->centres.count; i++) {
        const Centre *centre = &model->centres.items[i];
        if (!centre->property[ALGSIM_PROPERTY_WAIT_TARGET]) continue;
        if (centre->member ||
            is_chosen(columns->page->language, chosen, centre->name, ALGSIM_METRIC_SERVICE_LEVEL))
            continue;
        add_figure(columns, results, centre->name, SAY(page, "nível", "level"),
                   findings_metric(results, i, ALGSIM_METRIC_SERVICE_LEVEL));
    }
    add_network_metric(columns, results, chosen, ALGSIM_METRIC_LOSS_PROBABILITY, "prob.",
                       SAY(page, "perda", "loss"));
    add_network_metric(columns, results, chosen, ALGSIM_METRIC_ABANDON_PROBABILITY, "prob.",
                       SAY(page, "desistir", "give up"));
    add_network_metric(columns, results, chosen, ALGSIM_METRIC_MEAN_WAIT,
                       SAY(page, "espera", "mean"), SAY(page, "média", "wait"));
    if (model->centres.count) {
        /* The largest of several differences would mean nothing. */
        bool several = model->centres.count > 1;
        size_t busiest = findings_busiest(results, 0, model->centres.count);
        const char *above = several ? SAY(page, "maior", "highest") : "",
                   *below = SAY(page, "utiliz.", "utilis.");
        if (several && results->is_difference)
            add_column(columns, above, below, NUMBER_WIDTH, "");
        else
            add_figure(columns, results, above, below,
                       findings_metric(results, busiest, ALGSIM_METRIC_UTILISATION));
    }
    add_measures(columns, results, chosen, false);
    add_network_metric(columns, results, chosen, ALGSIM_METRIC_MEAN_RESPONSE,
                       SAY(page, "resposta", "mean"), SAY(page, "média", "response"));
    add_network_metric(columns, results, chosen, ALGSIM_METRIC_THROUGHPUT, "",
                       SAY(page, "vazão", "throughput"));
}

static SweepSummary add_results(Columns *columns, const ReportOptions *options,
                                const Results *results) {
    Page *page = columns->page;
    ChosenMetric chosen = metric_choose(&page->arena, results, options->metric, page->language);
    unsigned remarks = add_leading_metric(columns, results, &chosen);
    add_other_metrics(columns, results, &chosen);
    if (findings_has_overload(results)) remarks |= 1U << REMARK_OVERLOADED;
    if (findings_unfinished(results) > 0) remarks |= 1U << REMARK_UNFINISHED;
    if (!isnan(results->precision) && !results->precision_reached)
        remarks |= 1U << REMARK_IMPRECISE;
    if (results->is_difference) remarks |= 1U << REMARK_DIFFERENCE;
    if (results->warmup_is_automatic) remarks |= 1U << REMARK_AUTOMATIC_WARMUP;
    return (SweepSummary){1,
                          remarks,
                          results->seed,
                          results->replications,
                          results->replications,
                          results->confidence,
                          results->machine_seconds};
}

static SweepSummary add_smpl(Columns *columns, const SmplFigures *smpl, uint64_t stream) {
    Page *page = columns->page;
    add_column(columns, "", "UTIL.", 6, JOIN(page, "%.4f", smpl->utilisation));
    add_column(columns, "MEAN BUSY", "PERIOD", 0, JOIN(page, "%.3f", smpl->busy_period));
    add_column(columns, "MEAN QUEUE", "LENGTH", 0, JOIN(page, "%.3f", smpl->queue_length));
    add_column(columns, "", "RELEASE", 0, JOIN(page, "%" PRId64, smpl->releases));
    add_column(columns, "", "QUEUE", 0, JOIN(page, "%" PRId64, smpl->dequeued));
    add_column(columns, "", "TIME", 9, JOIN(page, "%.3f", smpl->time));
    return (SweepSummary){.lines = 1, .remarks = 1U << REMARK_SMPL, .seed = stream};
}

static const char *trimmed(Page *page, const char *line) {
    size_t length = strlen(line);
    while (length && line[length - 1] == ' ') length--;
    return JOIN(page, "%.*s", (int)length, line);
}

static const char *opening(Page *page, const ReportOptions *options, const Report *report) {
    PageAside aside;
    page_begin_aside(page, &aside);
    narrative_opening_of_sweep(page, options, report);
    return page_end_aside(page, &aside);
}

static const char *values_apart(Page *page, const ReportOptions *options, const Report *report) {
    PageAside aside;
    page_begin_aside(page, &aside);
    page_paragraph(page, word_parameters(page, options, report->values, COLUMNS_SWEPT));
    return page_end_aside(page, &aside);
}

SweepLine sweep_line(Page *page, const ReportOptions *options, const Report *report) {
    Columns columns = {page, "", "", "", 0};
    bool values_fit = add_swept_values(&columns, options, report);
    SweepSummary summary = report->smpl ? add_smpl(&columns, report->smpl, report->results->seed)
                                        : add_results(&columns, options, report->results);
    const char *line = JOIN(page, "%s ", columns.cells);
    for (unsigned remark = 0; remark < COUNT_OF(marks); remark++)
        if (summary.remarks >> remark & 1) line = JOIN(page, "%s%s", line, marks[remark]);
    return (SweepLine){
        opening(page, options, report),
        JOIN(page, "%s\n%s\n", trimmed(page, columns.above), trimmed(page, columns.below)),
        JOIN(page, "%s%s\n", values_fit ? "" : values_apart(page, options, report),
             text_fitted(&page->arena, trimmed(page, line), PAGE_WIDTH)),
        summary};
}

void sweep_summary_add(SweepSummary *total, const SweepSummary *line) {
    if (!total->lines) {
        *total = *line;
        return;
    }
    total->lines += line->lines;
    total->remarks |= line->remarks | (line->seed != total->seed ? 1U << REMARK_SEVERAL_SEEDS : 0);
    if (line->fewest_replications < total->fewest_replications)
        total->fewest_replications = line->fewest_replications;
    if (line->most_replications > total->most_replications)
        total->most_replications = line->most_replications;
    if (line->confidence != total->confidence) total->confidence = NAN;
    total->machine_seconds += line->machine_seconds;
}

static const char *remark_text(Page *page, const SweepSummary *summary, Remark remark) {
    switch (remark) {
    case REMARK_OVERLOADED:
        return SAY(page,
                   "Há um centro sobrecarregado, ou a rede, e a fila pode crescer sem limite; ou o "
                   "aquecimento automático não achou um regime estacionário.",
                   "A centre is overloaded, or the network, and a queue may grow without bound; or "
                   "the automatic warm-up found no steady state.");
    case REMARK_UNFINISHED:
        return SAY(page, "Há clientes incompletos: as médias que eles mudariam ficam sem valor.",
                   "Some customers are unfinished (incompletos): the averages that they would "
                   "change have no value.");
    case REMARK_TOO_SHORT:
        return SAY(page, "Simulação curta demais para chegar perto do regime estacionário.",
                   "The run is too short to come near the steady state.");
    case REMARK_IMPRECISE:
        return SAY(page, "A precisão pedida não foi atingida.",
                   "The precision asked for was not reached.");
    case REMARK_EXACT: return notes_on_exact(page);
    case REMARK_INTERVAL:
        return SAY(page, "Margem do intervalo de confiança%s.",
                   "Margin of the confidence interval%s.",
                   isnan(summary->confidence)
                       ? ""
                       : JOIN(page, " (%s)", word_percent(page, summary->confidence)));
    case REMARK_NO_INTERVAL: return notes_on_missing_margin(page);
    case REMARK_DIFFERENCE: return notes_on_difference(page);
    case REMARK_AUTOMATIC_WARMUP:
        return SAY(page, "Cada cenário teve o seu aquecimento automático.",
                   "Each scenario had its own automatic warm-up.");
    default: return NULL;
    }
}

void sweep_foot(Page *page, const SweepSummary *summary) {
    page_blank_line(page);
    if (summary->remarks >> REMARK_SMPL & 1) {
        page_paragraph(page, narrative_smpl_run(page, summary->seed));
        return;
    }
    for (Remark remark = 0; remark < REMARK_SEVERAL_SEEDS; remark++) {
        const char *bullet = remark < COUNT_OF(marks)    ? marks[remark]
                             : remark == REMARK_EXACT    ? "*"
                             : remark == REMARK_INTERVAL ? "±"
                                                         : "-";
        if (summary->remarks >> remark & 1)
            page_note(page, bullet, remark_text(page, summary, remark));
    }
    page_note(page, "-",
              SAY(page, "--metric escolhe a primeira métrica; --format csv dá todas.",
                  "--metric chooses the first metric; --format csv gives them all."));
    const char *replications = JOIN(page, "%" PRIu64, summary->fewest_replications);
    if (summary->most_replications > summary->fewest_replications)
        replications =
            SAY(page, "%s a %" PRIu64, "%s to %" PRIu64, replications, summary->most_replications);
    page_blank_line(page);
    page_paragraph(page, SAY(page, "Replicações por cenário: %s; semente %" PRIu64 "%s. %s",
                             "Replications per scenario: %s; seed %" PRIu64 "%s. %s", replications,
                             summary->seed,
                             summary->remarks >> REMARK_SEVERAL_SEEDS & 1
                                 ? SAY(page, " no primeiro", " in the first")
                                 : "",
                             word_machine_time(page, summary->machine_seconds)));
}
