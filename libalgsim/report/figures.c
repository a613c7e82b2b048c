#include "report/figures.h"

#include "report/findings.h"
#include "report/metrics.h"
#include "report/wording.h"

#include <math.h>

/* A line of a table of metrics. */
typedef struct Line {
    AlgSimMetric metric;
    enum { ALONE = 0, BY_CLASS = 1, NEW_GROUP = 2 } flags;
} Line;
#define LINE(id, flags)                                                                            \
    { ALGSIM_METRIC_##id, flags }

/* clang-format off */
#define LINES_OF_MISHAPS \
    LINE(LOST, ALONE), LINE(LOSS_PROBABILITY, BY_CLASS), LINE(ABANDONED, ALONE), \
    LINE(ABANDON_PROBABILITY, BY_CLASS), LINE(UNFINISHED, ALONE)
#define LINES_OF_SERVERS \
    LINE(UTILISATION, ALONE), LINE(BLOCKED_FRACTION, ALONE), LINE(REPAIR_FRACTION, ALONE), \
    LINE(PREEMPTIONS, ALONE), LINE(MEAN_QUEUE, ALONE), LINE(MEAN_POPULATION, ALONE), \
    LINE(MAX_QUEUE, ALONE), LINE(MAX_POPULATION, ALONE)

/* The first seven are the monograph's formulas 3.1 to 3.7, and are always shown. */
enum { MONOGRAPH_LINES = 7 };
static const Line queue_lines[] = {
    LINE(MEAN_WAIT, BY_CLASS), LINE(WAIT_PROBABILITY, ALONE), LINE(IDLE_PROBABILITY, ALONE),
    LINE(MEAN_SERVICE, ALONE), LINE(MEAN_INTERVAL, ALONE), LINE(WAIT_OF_WAITERS, ALONE),
    LINE(MEAN_RESPONSE, BY_CLASS),
    LINE(CUSTOMERS, BY_CLASS | NEW_GROUP), LINE(COMPLETED, ALONE), LINES_OF_MISHAPS,
    LINE(THROUGHPUT, ALONE), LINES_OF_SERVERS,
    LINE(WAIT_P50, NEW_GROUP), LINE(WAIT_P90, ALONE), LINE(WAIT_P95, BY_CLASS), LINE(WAIT_P99, ALONE),
    LINE(MAX_WAIT, ALONE),
    LINE(RESPONSE_P50, ALONE), LINE(RESPONSE_P90, ALONE), LINE(RESPONSE_P95, ALONE),
    LINE(RESPONSE_P99, ALONE), LINE(MAX_RESPONSE, ALONE)};
static const Line centre_lines[] = {
    LINE(CUSTOMERS, BY_CLASS), LINES_OF_MISHAPS, LINE(THROUGHPUT, ALONE), LINES_OF_SERVERS,
    LINE(WAIT_PROBABILITY, ALONE), LINE(SERVICE_LEVEL, BY_CLASS), LINE(MEAN_WAIT, BY_CLASS),
    LINE(WAIT_OF_ALL, ALONE), LINE(WAIT_P95, ALONE), LINE(MAX_WAIT, ALONE), LINE(MEAN_SERVICE, ALONE),
    LINE(MEAN_BATCH, ALONE),
    LINE(MEAN_RESPONSE, BY_CLASS)};
static const Line network_lines[] = {
    LINE(CUSTOMERS, BY_CLASS), LINES_OF_MISHAPS, LINE(THROUGHPUT, ALONE),
    LINE(MEAN_POPULATION, ALONE), LINE(MEAN_WAIT, BY_CLASS), LINE(MEAN_RESPONSE, BY_CLASS),
    LINE(RESPONSE_P50, ALONE), LINE(RESPONSE_P90, ALONE), LINE(RESPONSE_P95, BY_CLASS),
    LINE(RESPONSE_P99, ALONE), LINE(MAX_RESPONSE, ALONE), LINE(SERVICE_LEVEL, BY_CLASS)};
/* clang-format on */

static Table estimate_table(Page *page, const Results *results) {
    return (Table){.titles.cell = {"",
                                   results->is_difference ? SAY(page, "Diferença", "Difference")
                                                          : SAY(page, "Valor", "Value"),
                                   word_confidence(page, results->confidence),
                                   SAY(page, "Exato*", "Exact*")}};
}

static EstimateWords metric_words(Page *page, const Results *results, const Figures *figures,
                                  AlgSimMetric metric) {
    return word_estimate(page, metric_estimate(figures, metric),
                         metric_quantity(metric) == QUANTITY_COUNT, results->is_difference);
}

static void add_metric(Page *page, Table *table, const Results *results, const char *label,
                       const Figures *figures, Line line) {
    EstimateWords words = metric_words(page, results, figures, line.metric);
    if (strcmp(words.value, "0") == 0 && strcmp(words.margin, "0") == 0) words.interval = "";
    TableRow row = {{label, words.value, words.interval, words.exact}, line.flags & NEW_GROUP};
    ARENA_PUSH(&page->arena, table->rows, row);
}

typedef struct ClassRow {
    const char *name;
    const Figures *figures;
} ClassRow;
typedef LIST(ClassRow) ClassRows;

/* The classes that came to one centre or, with NULL, to the network. */
static ClassRows classes_at(Page *page, const Results *results, const Centre *centre) {
    const Model *model = results->model;
    ClassRows classes = {0};
    for (size_t i = 0; i < (centre ? centre->visits.count : model->classes.count); i++) {
        if (!centre && model->classes.items[i].is_sourceless) continue;
        size_t class_id = centre ? centre->visits.items[i].class_id : i;
        const Figures *figures =
            &results->rows[centre ? centre->visits.items[i].row : model->classes.items[i].row];
        const char *name = class_id == NO_CLASS ? SAY(page, "(processos)", "(processes)")
                                                : model->classes.items[class_id].name;
        /* Any class might reach a centre that processes use, so the model lists them all. */
        bool absent = centre && (centre->held || centre->visited) &&
                      metric_estimate(figures, ALGSIM_METRIC_CUSTOMERS).value == 0 &&
                      isnan(metric_estimate(figures, ALGSIM_METRIC_MEAN_WAIT).value);
        if (name && !absent)
            ARENA_PUSH(&page->arena, classes, (ClassRow){JOIN(page, "  %s", name), figures});
    }
    return classes;
}

/* As in the textbooks; NULL for most. Where some leave unserved, the throughput is not λ itself. */
static const char *symbol_of(const Model *model, const Centre *centre, AlgSimMetric metric) {
    switch (metric) {
    case ALGSIM_METRIC_THROUGHPUT:
        return model_can_happen(model, centre, ALGSIM_METRIC_LOST) ||
                       model_can_happen(model, centre, ALGSIM_METRIC_ABANDONED)
                   ? "λe"
                   : "λ";
    case ALGSIM_METRIC_UTILISATION: return "ρ";
    case ALGSIM_METRIC_MEAN_POPULATION: return "L";
    case ALGSIM_METRIC_MEAN_QUEUE: return "Lq";
    case ALGSIM_METRIC_MEAN_RESPONSE: return "W";
    case ALGSIM_METRIC_MEAN_WAIT: return "Wq";
    default: return NULL;
    }
}

static const char *line_label(Page *page, const Results *results, const Centre *centre,
                              AlgSimMetric metric) {
    const char *label = metric_label(metric, page->language);
    if (metric == ALGSIM_METRIC_MEAN_RESPONSE && centre && !results->model->single_queue)
        label = TR(page->language, "Tempo médio do cliente no centro", "Mean time at the centre");
    const char *symbol = symbol_of(results->model, centre, metric);
    if (metric == ALGSIM_METRIC_THROUGHPUT && results->unit && *results->unit)
        return SAY(page, "%s (%s, por %s)", "%s (%s, per %s)", label, symbol, results->unit);
    return symbol ? JOIN(page, "%s (%s)", label, symbol) : label;
}

static void put_lines(Page *page, const Results *results, const Centre *centre, const Line *lines,
                      size_t count) {
    const Model *model = results->model;
    const Figures *figures = &results->rows[centre ? centre->row : model->network_row];
    ClassRows classes = classes_at(page, results, centre);
    Table table = estimate_table(page, results);
    for (size_t i = 0; i < count; i++) {
        AlgSimMetric metric = lines[i].metric;
        bool of_monograph = lines == queue_lines && i < MONOGRAPH_LINES;
        bool happened = fabs(metric_estimate(figures, metric).value) > 0;
        bool matters = metric_applies(figures, metric) &&
                       (happened || model_can_happen(model, centre, metric));
        if (!of_monograph && !matters) continue;
        add_metric(page, &table, results, line_label(page, results, centre, metric), figures,
                   lines[i]);
        if (!(lines[i].flags & BY_CLASS) || classes.count < 2) continue;
        LIST_EACH (own, classes)
            if (metric_applies(own->figures, metric))
                add_metric(page, &table, results, own->name, own->figures, (Line){metric, ALONE});
    }
    page_table(page, &table);
}

void figures_of_queue(Page *page, const Results *results) {
    put_lines(page, results, results->model->centres.items, queue_lines, COUNT_OF(queue_lines));
}

void figures_of_centre(Page *page, const Results *results, const Centre *centre) {
    put_lines(page, results, centre, centre_lines, COUNT_OF(centre_lines));
}

void figures_of_network(Page *page, const Results *results) {
    put_lines(page, results, NULL, network_lines, COUNT_OF(network_lines));
}

void figures_of_measures(Page *page, const Results *results) {
    Table table = estimate_table(page, results);
    for (size_t i = 0; i < results->model->measures.count; i++) {
        const Measure *measure = &results->model->measures.items[i];
        const Figures *figures = &results->measures[i];
        const char *label =
            measure->kind == MEASURE_OVER_TIME
                ? SAY(page, "%s: média no tempo", "%s: mean over time", measure->name)
                : SAY(page, "%s: média", "%s: mean", measure->name);
        add_metric(page, &table, results, label, figures, (Line)LINE(MEAN, NEW_GROUP));
        for (AlgSimMetric metric = ALGSIM_METRIC_MEAN + 1; metric < ALGSIM_METRIC_COUNT; metric++)
            if (metric_applies(figures, metric))
                add_metric(page, &table, results,
                           JOIN(page, "  %s", metric_label(metric, page->language)), figures,
                           (Line){metric, ALONE});
    }
    page_table(page, &table);
}

static const AlgSimMetric overview_metrics[] = {ALGSIM_METRIC_UTILISATION, ALGSIM_METRIC_THROUGHPUT,
                                                ALGSIM_METRIC_MEAN_QUEUE, ALGSIM_METRIC_MEAN_WAIT,
                                                ALGSIM_METRIC_MEAN_RESPONSE};
enum { OVERVIEW_FIRST_METRIC = 2 };

static void add_centre(Page *page, Table *table, const Results *results, size_t index,
                       const char *label, bool with_margins) {
    const Centre *centre = &results->model->centres.items[index];
    const Value *given = centre->property[ALGSIM_PROPERTY_SERVERS];
    const char *servers =
        centre->servers_unknown ? "var."
        : isinf(centre->servers)
            ? "∞"
            : JOIN(page, "%s%.0f", given && given->kind == VALUE_SCHEDULE ? "≤" : "",
                   centre->servers);
    TableRow row = {{label ? label : centre->name, servers}, false};
    TableRow margins = {{"  ±"}, false}, exact = {{SAY(page, "  exato*", "  exact*")}, false};
    bool has_margin = false, has_exact = false;
    for (size_t i = 0; i < COUNT_OF(overview_metrics); i++) {
        EstimateWords words =
            metric_words(page, results, &results->rows[centre->row], overview_metrics[i]);
        row.cell[OVERVIEW_FIRST_METRIC + i] = words.value;
        margins.cell[OVERVIEW_FIRST_METRIC + i] = words.margin;
        exact.cell[OVERVIEW_FIRST_METRIC + i] = words.exact;
        has_margin |= *words.margin != '\0';
        has_exact |= *words.exact != '\0';
    }
    ARENA_PUSH(&page->arena, table->rows, row);
    if (with_margins && has_margin) ARENA_PUSH(&page->arena, table->rows, margins);
    if (with_margins && has_exact) ARENA_PUSH(&page->arena, table->rows, exact);
}

static void add_array_in_brief(Page *page, Table *table, const Results *results,
                               const Declaration *array) {
    TableRow row = {{SAY(page, "%s, média", "%s, mean", findings_declared_name(page, array))},
                    false};
    for (size_t i = 0; i < COUNT_OF(overview_metrics); i++)
        row.cell[OVERVIEW_FIRST_METRIC + i] =
            word_measured(page, findings_mean(results, array, overview_metrics[i]));
    ARENA_PUSH(&page->arena, table->rows, row);
    const Centre *centres = results->model->centres.items;
    size_t busiest = findings_busiest(results, array->first, array->count);
    size_t idlest = findings_idlest(results, array->first, array->count);
    add_centre(
        page, table, results, busiest,
        SAY(page, "  mais ocupado: [%zu]", "  busiest: [%zu]", (size_t)centres[busiest].member),
        false);
    if (idlest != busiest)
        add_centre(
            page, table, results, idlest,
            SAY(page, "  menos ocupado: [%zu]", "  idlest: [%zu]", (size_t)centres[idlest].member),
            false);
}

void figures_overview(Page *page, const Results *results, bool with_margins) {
    Table table = {.titles.cell = {"", "Serv.", SAY(page, "Utilização", "Utilisation"),
                                   SAY(page, "Vazão", "Throughput"), SAY(page, "Fila", "Queue"),
                                   SAY(page, "Espera", "Wait"), SAY(page, "Resposta", "Response")}};
    TableRow symbols = {{""}, false};
    for (size_t i = 0; i < COUNT_OF(overview_metrics); i++)
        symbols.cell[OVERVIEW_FIRST_METRIC + i] =
            JOIN(page, "(%s)", symbol_of(results->model, NULL, overview_metrics[i]));
    ARENA_PUSH(&page->arena, table.rows, symbols);
    LIST_EACH (declared, results->model->declarations) {
        if (declared->kind != DECLARED_CENTRE) continue;
        if (declared->count > FINDINGS_MOST_MEMBERS) {
            add_array_in_brief(page, &table, results, declared);
            continue;
        }
        for (size_t i = 0; i < declared->count; i++)
            add_centre(page, &table, results, declared->first + i, NULL, with_margins);
    }
    page_table(page, &table);
}

static const AlgSimMetric passive_metrics[] = {
    ALGSIM_METRIC_CUSTOMERS, ALGSIM_METRIC_WAIT_PROBABILITY, ALGSIM_METRIC_MEAN_QUEUE,
    ALGSIM_METRIC_MEAN_WAIT, ALGSIM_METRIC_WAIT_P95};

static const AlgSimMetric team_metrics[COUNT_OF(passive_metrics)] = {
    ALGSIM_METRIC_COMPLETED, ALGSIM_METRIC_UTILISATION, ALGSIM_METRIC_IDLE_PROBABILITY,
    ALGSIM_METRIC_BLOCKED_FRACTION, ALGSIM_METRIC_REPAIR_FRACTION};

static void add_passive_queue(Page *page, Table *table, const Results *results,
                              const PassiveQueue *queue, const char *label) {
    TableRow row = {{label}, false}, margins = {{"  ±"}, false};
    bool has_margin = false;
    for (size_t i = 0; i < COUNT_OF(passive_metrics); i++) {
        EstimateWords words = metric_words(page, results, &results->rows[queue->row],
                                           (queue->team ? team_metrics : passive_metrics)[i]);
        row.cell[1 + i] = words.value;
        margins.cell[1 + i] = words.margin;
        has_margin |= *words.margin != '\0';
    }
    ARENA_PUSH(&page->arena, table->rows, row);
    if (has_margin) ARENA_PUSH(&page->arena, table->rows, margins);
}

static double crowding(const Results *results, const PassiveQueue *queue) {
    return metric_estimate(&results->rows[queue->row],
                           queue->team ? ALGSIM_METRIC_UTILISATION : ALGSIM_METRIC_MEAN_QUEUE)
        .value;
}

/* A long array is shown by its most crowded member. */
static void add_members(Page *page, Table *table, const Results *results,
                        const Declaration *declared) {
    const PassiveQueue *first = &results->model->passive_queues.items[declared->first_queue],
                       *most = first;
    for (const PassiveQueue *queue = first; queue < first + declared->count; queue++) {
        if (declared->count <= FINDINGS_MOST_MEMBERS)
            add_passive_queue(page, table, results, queue, queue->name);
        if (crowding(results, queue) > crowding(results, most)) most = queue;
    }
    if (declared->count > FINDINGS_MOST_MEMBERS)
        add_passive_queue(page, table, results, most,
                          most->team
                              ? SAY(page, "%s, a mais ocupada", "%s, the busiest", most->name)
                              : SAY(page, "%s, a maior fila", "%s, the longest", most->name));
}

void figures_of_teams(Page *page, const Results *results) {
    Table table = {.titles.cell = {"", SAY(page, "Atendidos", "Served"),
                                   SAY(page, "Utilização", "Utilisation"),
                                   SAY(page, "Ociosa", "Idle"), SAY(page, "Bloqueada", "Blocked"),
                                   SAY(page, "Em reparo", "In repair")}};
    LIST_EACH (declared, results->model->declarations)
        if (declared->kind == DECLARED_TEAM) add_members(page, &table, results, declared);
    page_table(page, &table);
}

void figures_of_passive_queues(Page *page, const Results *results) {
    Table table = {.titles.cell = {"", SAY(page, "Chegadas", "Arrivals"),
                                   SAY(page, "P(espera)", "P(wait)"), SAY(page, "Fila", "Queue"),
                                   SAY(page, "Espera", "Wait"),
                                   SAY(page, "Espera p95", "Wait p95")}};
    LIST_EACH (declared, results->model->declarations)
        if (declared->kind == DECLARED_SEMAPHORE || declared->kind == DECLARED_CHANNEL)
            add_members(page, &table, results, declared);
    page_table(page, &table);
}

Estimate figures_range_of_states(const Estimate *states, size_t count) {
    Estimate sum = states[0];
    for (size_t i = 1; i < count; i++)
        sum = (Estimate){sum.value + states[i].value, NAN, NAN, sum.exact + states[i].exact};
    return sum;
}

void figures_of_states(Page *page, const Results *results, size_t centre) {
    enum { MOST_ROWS = 500 };
    const Estimate *states = results->centres[centre].states.items;
    size_t count = results->centres[centre].states.count, stride = 1;
    while (count > stride * MOST_ROWS) stride *= 10;
    const Figures *network = &results->rows[results->model->network_row];
    double duration = metric_estimate(network, ALGSIM_METRIC_DURATION).value;

    Table table = estimate_table(page, results);
    table.titles = (TableRow){{SAY(page, "Presentes", "Present"), SAY(page, "Tempo", "Time"),
                               SAY(page, "Fração do tempo", "Share of time"), table.titles.cell[2],
                               table.titles.cell[3]},
                              false};
    for (size_t first = 0; first < count; first += stride) {
        size_t size = count - first < stride ? count - first : stride;
        Estimate share = figures_range_of_states(states + first, size);
        EstimateWords words = word_share(page, share, results->is_difference);
        TableRow row = {{size == 1 ? JOIN(page, "%zu", first)
                                   : SAY(page, "%zu a %zu", "%zu to %zu", first, first + size - 1),
                         results->is_difference ? "" : word_measured(page, share.value * duration),
                         words.value, words.interval, words.exact},
                        false};
        ARENA_PUSH(&page->arena, table.rows, row);
    }
    page_table(page, &table);
}
