/* The panels that follow the leading centre through its periods. */
#include "report/periods.h"
#include "report/plot.h"
#include "report/wording.h"
#include "stats/periods.h"
#include "stats/summary.h"

#include <math.h>

enum { MOST_TICS = 9 };

typedef struct Day {
    Page *page;
    const Results *results;
    Subject subject;
    size_t count;
    Estimator estimator;
} Day;

/* False where there is nothing to draw. */
static bool begin_day(Day *day, Page *page, const Results *results) {
    const Model *model = results->model;
    if (!summary_period_count(results) || !model->centres.count || results->is_difference)
        return false;
    size_t centre = periods_leading_centre(results);
    *day = (Day){page, results, subject_at_centre(model, centre, model->centres.items[centre].row),
                 .count = summary_period_count(results)};
    return isfinite(results->pool->whole.periods.items->batches->duration);
}

static double end_of(const Day *day, size_t period) {
    const PeriodPlan *plan = &day->results->model->periods;
    double end = periods_end(plan, period);
    return isinf(end) ? fmax(day->results->clock, periods_start(plan, period)) : end;
}

/* Two rows for each period, at its ends, so that lines make steps. Returns the highest value. */
static double put_steps(Day *day, const char *block, AlgSimMetric metric, double scale) {
    fprintf(day->page->stream, "$%s << END\n", block);
    double highest = 0;
    for (size_t period = 1; period <= day->count; period++) {
        day->subject.period = period;
        Estimate own =
            metric == ALGSIM_METRIC_DURATION
                ? (Estimate){periods_servers(day->results, day->subject.centre_index, period), NAN,
                             NAN, NAN}
                : summary_read(day->results, &day->estimator, &day->subject, metric);
        double row[] = {periods_start(&day->results->model->periods, period), scale * own.value,
                        scale * fmin(own.low, own.value), scale * fmax(own.high, own.value)};
        plot_put_row(day->page, row, COUNT_OF(row));
        row[0] = end_of(day, period);
        plot_put_row(day->page, row, COUNT_OF(row));
        highest = fmax(highest, row[3]);
    }
    fputs("END\n", day->page->stream);
    return highest;
}

/* A count of periods that divides a day of hours or of quarters. */
static size_t periods_between_tics(size_t count) {
    static const size_t strides[] = {1, 2, 3, 4, 6, 12, 24};
    for (size_t i = 0; i < COUNT_OF(strides); i++)
        if (count / strides[i] < MOST_TICS) return strides[i];
    return (count / MOST_TICS / 24 + 1) * 24;
}

static void begin_panel(const Day *day, const char *title, const char *y, double highest) {
    Page *page = day->page;
    const Results *results = day->results;
    bool has_clock = periods_clock_time(&page->arena, results, 0);
    plot_begin_panel(page, JOIN(page, "%s: %s", day->subject.centre->name, title),
                     has_clock ? SAY(page, "Hora do dia", "Time of day")
                               : plot_with_unit(page, SAY(page, "Tempo", "Time"), results->unit),
                     y);
    fprintf(page->stream, "set xrange [0:%.10g]\nset yrange [0:%.6e]\nset xtics (\"\" 0)\n",
            end_of(day, day->count), highest > 0 ? 1.1 * highest : 1);
    for (size_t period = 0; period <= day->count; period += periods_between_tics(day->count)) {
        double time = period ? end_of(day, period) : 0;
        plot_put_tic(page, "x", time,
                     has_clock ? periods_clock_time(&page->arena, results, time)
                               : word_given(page, time));
    }
}

static void put_second_axis(Page *page, const char *label, double top) {
    fprintf(page->stream,
            "set border 11\nset y2tics nomirror textcolor 'black'\nset y2range [0:%.6e]\nset "
            "y2label %s\n",
            top, plot_name(page, label));
}

static void put_second_curve(Page *page, const char *block, const char *name) {
    fprintf(page->stream, ", $%s using 1:2 axes x1y2 with lines linetype 2 linewidth 2 title %s",
            block, plot_name(page, name));
}

bool plot_arrivals_by_period(Page *page, const Results *results) {
    Day day;
    if (!begin_day(&day, page, results)) return false;
    /* A rate, since periods may differ in length and in how often the window holds them. */
    fputs("$arrivals << END\n", page->stream);
    double highest = 0;
    for (day.subject.period = 1; day.subject.period <= day.count; day.subject.period++) {
        double rate =
            1 / metric_value(&results->pool->whole, &day.subject, ALGSIM_METRIC_MEAN_INTERVAL);
        if (!isfinite(rate)) rate = 0;
        plot_put_row(
            page, (double[]){periods_start(&results->model->periods, day.subject.period), rate}, 2);
        plot_put_row(page, (double[]){end_of(&day, day.subject.period), rate}, 2);
        highest = fmax(highest, rate);
    }
    fputs("END\n", page->stream);
    double servers = put_steps(&day, "servers", ALGSIM_METRIC_DURATION, 1);
    begin_panel(&day, SAY(page, "chegadas e servidores", "arrivals and servers"),
                *results->unit ? SAY(page, "Chegadas por %s", "Arrivals per %s", results->unit)
                               : SAY(page, "Taxa de chegada", "Arrival rate"),
                highest);
    if (servers > 0) put_second_axis(page, SAY(page, "Servidores", "Servers"), 1.05 * servers);
    fprintf(page->stream,
            "plot $arrivals using 1:2 with filledcurves y=0 linecolor '#7db9de' title %s",
            plot_name(page, SAY(page, "chegadas", "arrivals")));
    if (servers > 0) put_second_curve(page, "servers", SAY(page, "servidores", "servers"));
    fputc('\n', page->stream);
    return true;
}

bool plot_waits_by_period(Page *page, const Results *results) {
    Day day;
    if (!begin_day(&day, page, results)) return false;
    bool has_level =
        subject_has_metric(results->model, &day.subject, ALGSIM_METRIC_SERVICE_LEVEL, false);
    double highest = put_steps(&day, "wait", ALGSIM_METRIC_MEAN_WAIT, 1);
    if (!(highest > 0) && !has_level) return false;
    if (has_level) put_steps(&day, "level", ALGSIM_METRIC_SERVICE_LEVEL, 100);
    begin_panel(&day,
                has_level ? SAY(page, "espera e nível de serviço", "wait and service level")
                          : SAY(page, "espera por período", "wait by period"),
                plot_with_unit(page, SAY(page, "Espera média", "Mean wait"), results->unit),
                highest);
    if (has_level)
        put_second_axis(page, SAY(page, "Nível de serviço (%%)", "Service level (%%)"), 105);
    fputs("plot $wait using 1:3:4 with filledcurves linecolor '#cfe5f3' notitle", page->stream);
    if (has_level)
        fputs(", $level using 1:3:4 axes x1y2 with filledcurves linecolor '#f7dccb' notitle",
              page->stream);
    fprintf(page->stream, ", $wait using 1:2 with lines linetype 1 linewidth 2 title %s",
            plot_name(page, SAY(page, "espera", "wait")));
    if (has_level) put_second_curve(page, "level", SAY(page, "nível de serviço", "service level"));
    fputc('\n', page->stream);
    return true;
}
