#include "report/periods.h"

#include "data/times.h"
#include "report/findings.h"
#include "report/metrics.h"
#include "report/wording.h"
#include "stats/periods.h"
#include "stats/summary.h"

#include <math.h>

enum { MOST_ROWS = 168, MOST_MEASURES = 3, LONGEST_TITLE = 14 };

/* Since the first midnight. */
static double milliseconds(const Results *results, double time) {
    double unit = time_unit(results->unit);
    return unit > 0
               ? round((results->model->periods.start_hour * HOUR + time * unit) / SECOND) * SECOND
               : NAN;
}

const char *periods_clock_time(Arena *arena, const Results *results, double time) {
    if (!isfinite(milliseconds(results, time))) return NULL;
    int of_day = (int)fmod(milliseconds(results, time), DAY);
    const char *text = arena_printf(arena, "%02d:%02d", of_day / HOUR, of_day % HOUR / MINUTE);
    return of_day % MINUTE ? arena_printf(arena, "%s:%02d", text, of_day % MINUTE / SECOND) : text;
}

size_t periods_leading_centre(const Results *results) {
    size_t bottleneck = findings_bottleneck(results);
    return bottleneck == NO_CENTRE ? 0 : bottleneck;
}

static const Batch *sums_of(const Results *results, size_t period) {
    return results->pool->whole.periods.items[period - 1].batches;
}

double periods_servers(const Results *results, size_t centre, size_t period) {
    const Centre *own = &results->model->centres.items[centre];
    if (results->is_difference || isinf(own->servers)) return NAN;
    return sums_of(results, period)->rows[own->row].sum[SUM_DUTY_TIME] /
           sums_of(results, period)->duration;
}

static const char *word_bound(Page *page, const Results *results, double time) {
    const char *clock = periods_clock_time(&page->arena, results, time);
    return clock ? clock : isinf(time) ? "∞" : word_given(page, time);
}

static const char *word_period(Page *page, const Results *results, size_t period) {
    const PeriodPlan *plan = &results->model->periods;
    size_t count = summary_period_count(results);
    double start = periods_start(plan, period);
    bool spans_days =
        milliseconds(results, periods_start(plan, count)) - milliseconds(results, 0) >= DAY;
    return JOIN(
        page, "%zu%*s  %s%s–%s", period,
        snprintf(NULL, 0, "%zu", count) - snprintf(NULL, 0, "%zu", period), "",
        spans_days ? JOIN(page, "d%.0f ", floor(milliseconds(results, start) / DAY) + 1) : "",
        word_bound(page, results, start), word_bound(page, results, periods_end(plan, period)));
}

/* A column of a table by period. The servers on duty stand as the metric DURATION. */
typedef struct PeriodColumn {
    const char *title;
    Subject subject;
    AlgSimMetric metric;
    bool has_margin; /* in a column of its own */
} PeriodColumn;

/* The period with the lowest service level, or the highest of another metric; 0 if all are alike.
 */
static size_t worst_period(const Results *results, Subject subject, AlgSimMetric metric) {
    if (results->is_difference) return 0;
    double highest = -INFINITY, lowest = INFINITY;
    size_t worst = 0;
    for (subject.period = 1; subject.period <= summary_period_count(results); subject.period++) {
        double value = metric_value(&results->pool->whole, &subject, metric);
        if (metric == ALGSIM_METRIC_SERVICE_LEVEL) value = -value;
        if (value > highest) worst = subject.period;
        highest = fmax(highest, value);
        lowest = fmin(lowest, value);
    }
    return highest > lowest ? worst : 0;
}

static void fill_cells(Page *page, const Results *results, Estimator *estimator,
                       PeriodColumn column, size_t period, const char **cell) {
    if (column.metric == ALGSIM_METRIC_DURATION) {
        double servers = periods_servers(results, column.subject.centre_index, period);
        *cell = isnan(servers) ? "" : word_given(page, round(servers * 100) / 100);
        return;
    }
    column.subject.period = period;
    if (!subject_has_metric(results->model, &column.subject, column.metric, false)) return;
    EstimateWords words =
        word_estimate(page, summary_read(results, estimator, &column.subject, column.metric),
                      metric_quantity(column.metric) == QUANTITY_COUNT, results->is_difference);
    cell[0] = words.value;
    if (column.has_margin) cell[1] = words.margin;
}

static void put_table(Page *page, const Results *results, const PeriodColumn *columns, size_t count,
                      size_t worst) {
    Table table = {.titles.cell = {SAY(page, "Período", "Period")}};
    Estimator estimator = {0};
    for (size_t period = 1; period <= summary_period_count(results); period++) {
        if (sums_of(results, period)->duration == 0 ||
            (table.rows.count >= MOST_ROWS && period != worst))
            continue;
        TableRow row = {
            {JOIN(page, "%s%s", word_period(page, results, period), period == worst ? " !" : "")},
            false};
        for (size_t i = 0, cell = 1; i < count; cell += 1U + columns[i++].has_margin) {
            fill_cells(page, results, &estimator, columns[i], period, &row.cell[cell]);
            table.titles.cell[cell] = columns[i].title;
            if (columns[i].has_margin) table.titles.cell[cell + 1] = "±";
        }
        ARENA_PUSH(&page->arena, table.rows, row);
    }
    page_table(page, &table);
}

static void put_table_with_worst(Page *page, const Results *results, const PeriodColumn *columns,
                                 size_t count, PeriodColumn judge) {
    size_t worst = worst_period(results, judge.subject, judge.metric);
    put_table(page, results, columns, count, worst);
    if (!worst) return;
    page_note(page, "!",
              SAY(page, "O pior período: %s.", "The worst period: %s.",
                  judge.metric == ALGSIM_METRIC_SERVICE_LEVEL
                      ? SAY(page, "o de menor nível de serviço", "the lowest service level")
                  : judge.metric == ALGSIM_METRIC_MEAN_WAIT
                      ? SAY(page, "o de maior espera média", "the longest mean wait")
                  : judge.metric == ALGSIM_METRIC_LOSS_PROBABILITY
                      ? SAY(page, "o de maior perda", "the highest loss")
                      : SAY(page, "o de maior resposta média", "the longest mean response")));
}

static PeriodColumn service_level(Page *page, Subject subject) {
    return (PeriodColumn){SAY(page, "Nível", "Level"), subject, ALGSIM_METRIC_SERVICE_LEVEL, true};
}

void periods_table_of_centre(Page *page, const Results *results, size_t centre) {
    const Model *model = results->model;
    Subject own = subject_at_centre(model, centre, model->centres.items[centre].row);
    PeriodColumn wait = {SAY(page, "Espera", "Wait"), own, ALGSIM_METRIC_MEAN_WAIT, true},
                 share = service_level(page, own), judge = share;
    if (!subject_has_metric(model, &own, share.metric, false)) {
        bool loses = model_can_happen(model, own.centre, ALGSIM_METRIC_LOSS_PROBABILITY);
        share = loses ? (PeriodColumn){SAY(page, "P(perda)", "P(loss)"), own,
                                       ALGSIM_METRIC_LOSS_PROBABILITY, true}
                      : (PeriodColumn){SAY(page, "P(espera)", "P(wait)"), own,
                                       ALGSIM_METRIC_WAIT_PROBABILITY, true};
        judge = loses ? share : wait;
    }
    PeriodColumn columns[] = {
        {SAY(page, "Chegadas", "Arrivals"), own, ALGSIM_METRIC_CUSTOMERS, false},
        {"Serv.", own, ALGSIM_METRIC_DURATION, false},
        {"Util.", own, ALGSIM_METRIC_UTILISATION, false},
        wait,
        share};
    put_table_with_worst(page, results, columns, COUNT_OF(columns), judge);
}

void periods_table_of_network(Page *page, const Results *results) {
    Subject all = subject_end_to_end(results->model->network_row);
    PeriodColumn response = {SAY(page, "Resposta", "Response"), all, ALGSIM_METRIC_MEAN_RESPONSE,
                             true};
    PeriodColumn columns[] = {
        {SAY(page, "Chegadas", "Arrivals"), all, ALGSIM_METRIC_CUSTOMERS, false},
        {SAY(page, "Espera", "Wait"), all, ALGSIM_METRIC_MEAN_WAIT, true},
        response,
        service_level(page, all)};
    put_table_with_worst(page, results, columns, COUNT_OF(columns),
                         results->model->has_response_target ? service_level(page, all) : response);
}

void periods_table_of_measures(Page *page, const Results *results) {
    const Model *model = results->model;
    PeriodColumn columns[MOST_MEASURES];
    size_t count = 0;
    for (size_t i = 0; i < model->measures.count && count < MOST_MEASURES; i++)
        if (model->measures.items[i].kind != MEASURE_RESULT)
            columns[count++] = (PeriodColumn){
                text_fitted(&page->arena, model->measures.items[i].name, LONGEST_TITLE),
                subject_measure(model, i), ALGSIM_METRIC_MEAN, true};
    if (!count) return;
    page_heading(page,
                 SAY(page, "Médias das medidas, por período", "Means of the measures, by period"));
    put_table(page, results, columns, count, 0);
}

void periods_notes(Page *page, const Results *results) {
    const PeriodPlan *plan = &results->model->periods;
    if (plan->state == PERIODS_TOO_MANY)
        page_note(page, "-",
                  SAY(page, "Os períodos são muitos para medir sem pedido; --periods os mede.",
                      "The periods are too many to measure unasked; --periods measures them."));
    if (!summary_period_count(results)) return;
    if (results->clock > plan->cycle * (1 + 1e-9))
        page_note(page, "-",
                  SAY(page, "Cada período soma todos os ciclos de %s da janela.",
                      "Each period adds up all the window's cycles of %s.",
                      word_time(page, results, plan->cycle)));
    if (summary_period_count(results) > MOST_ROWS)
        page_note(page, "-",
                  SAY(page,
                      "As tabelas têm os primeiros %d períodos e o pior; --periods --format csv dá "
                      "todos.",
                      "The tables have the first %d periods and the worst; --periods --format csv "
                      "gives them all.",
                      MOST_ROWS));
}
