/* The panels of a single scenario. In a large network, each shows the centres that matter most to
 * it. */
#include "report/plot.h"

#include "report/figures.h"
#include "report/findings.h"
#include "report/wording.h"

#include <math.h>

enum { MOST_BARS = 12, MOST_CURVES = 6, MOST_STATE_BARS = 60 };

/* The centres with the highest values of a metric, in the order declared. */
typedef struct Leaders {
    size_t centre[MOST_BARS], count;
    double value[MOST_BARS];
    bool some_left_out;
} Leaders;

static void consider(Leaders *leaders, size_t most, size_t centre, double value) {
    if (isnan(value)) return;
    if (leaders->count == most) {
        leaders->some_left_out = true;
        size_t weakest = 0;
        for (size_t i = 1; i < most; i++)
            if (leaders->value[i] <= leaders->value[weakest]) weakest = i;
        if (value <= leaders->value[weakest]) return;
        leaders->count--;
        for (size_t i = weakest; i < leaders->count; i++) {
            leaders->value[i] = leaders->value[i + 1];
            leaders->centre[i] = leaders->centre[i + 1];
        }
    }
    leaders->value[leaders->count] = value;
    leaders->centre[leaders->count++] = centre;
}

/* A long array takes at most half the places, so that it does not hide the rest of the network. */
static Leaders find_leaders(const Results *results, AlgSimMetric metric, size_t most) {
    Leaders leaders = {0};
    LIST_EACH (declared, results->model->declarations) {
        if (declared->kind != DECLARED_CENTRE) continue;
        Leaders own = {0};
        for (size_t centre = declared->first; centre < declared->first + declared->count; centre++)
            consider(&own, declared->count > FINDINGS_MOST_MEMBERS ? most / 2 : most, centre,
                     findings_metric(results, centre, metric).value);
        for (size_t i = 0; i < own.count; i++)
            consider(&leaders, most, own.centre[i], own.value[i]);
        leaders.some_left_out |= own.some_left_out;
    }
    return leaders;
}

static const char *leaders_title(Page *page, const char *title, const Leaders *leaders) {
    return leaders->some_left_out ? SAY(page, "%s: as maiores", "%s: the largest", title) : title;
}

/* Ends the command that plots $bars. The last two say which columns to use, or are NULL. */
static void end_bars(Page *page, const Results *results, const char *intervals, const char *exact) {
    fprintf(page->stream, " linecolor '#7db9de' fillstyle solid noborder title %s",
            plot_name(page, SAY(page, "simulado", "simulated")));
    if (intervals)
        fprintf(page->stream, ", $bars using %s linecolor 'black' pointtype 0 title %s", intervals,
                plot_name(page, word_confidence(page, results->confidence)));
    if (exact)
        fprintf(page->stream, ", $bars using %s with points linetype 2 pointtype 13 title %s",
                exact, plot_name(page, SAY(page, "exato (estacionário)", "exact (steady state)")));
    fputc('\n', page->stream);
}

static bool put_utilisations(Page *page, const Results *results) {
    Leaders leaders = find_leaders(results, ALGSIM_METRIC_UTILISATION, MOST_BARS);
    if (!leaders.count) return false;
    plot_begin_panel(page, leaders_title(page, SAY(page, "Utilizações", "Utilisations"), &leaders),
                     SAY(page, "Utilização (%% do tempo dos servidores)",
                         "Utilisation (%% of the servers' time)"),
                     SAY(page, "Centro", "Centre"));
    fprintf(page->stream, "set xrange [0:100]\nset yrange [%zu.8:0.2]\nset grid noytics\n",
            leaders.count);
    fputs("set ytics scale 0 (\"\" 0)\n$bars << END\n", page->stream);
    bool has_interval = false, has_exact = false;
    for (size_t i = 0; i < leaders.count; i++) {
        Estimate own = findings_metric(results, leaders.centre[i], ALGSIM_METRIC_UTILISATION);
        double row[] = {(double)i + 1, 100 * own.value, 100 * own.low, 100 * own.high,
                        100 * own.exact};
        plot_put_row(page, row, COUNT_OF(row));
        has_interval |= isfinite(own.low);
        has_exact |= isfinite(own.exact);
    }
    fputs("END\n", page->stream);
    for (size_t i = 0; i < leaders.count; i++)
        plot_put_tic(page, "y", (double)i + 1,
                     results->model->centres.items[leaders.centre[i]].name);
    fputs("plot $bars using 2:1:(0):2:($1 - 0.3):($1 + 0.3) with boxxyerror", page->stream);
    end_bars(page, results, has_interval ? "2:1:3:4 with xerrorbars" : NULL,
             has_exact ? "5:1" : NULL);
    return true;
}

static void put_curve(Page *page, const char *block, size_t index, const char *style,
                      const char *name) {
    fprintf(page->stream, "%s $%s%zu with %s linetype %zu linewidth 1.7 title %s",
            index ? "," : "plot", block, index, style, index + 1, plot_name(page, name));
}

/* Says why a panel looks empty. */
static void put_remark(Page *page, const char *remark) {
    fprintf(page->stream, "set label %s at graph 0.5, 0.5 center\n", plot_name(page, remark));
}

/* The share that waits longer than each time. Returns the time beyond which under 1% remain. */
static double put_tail(Page *page, const Histogram *waits) {
    double total = (double)histogram_total(waits), beyond = total, reach = 0;
    Bucket bucket;
    for (size_t cursor = 0; histogram_next(waits, &cursor, &bucket);) {
        if (bucket.key && beyond == total) plot_put_row(page, (double[]){0, 100}, 2);
        double end = bucket.key ? histogram_key_floor(bucket.key + 1) : 0;
        if (beyond > total / 100 || reach == 0) reach = end;
        beyond -= (double)bucket.count;
        plot_put_row(page, (double[]){end, 100 * beyond / total}, 2);
    }
    return reach;
}

static bool put_waits(Page *page, const Results *results) {
    if (!results->pooled) return false;
    Leaders leaders = find_leaders(results, ALGSIM_METRIC_MEAN_WAIT, MOST_CURVES);
    const Centre *shown[MOST_CURVES];
    size_t count = 0;
    double reach = 0;
    for (size_t i = 0; i < leaders.count; i++) {
        const Centre *centre = &results->model->centres.items[leaders.centre[i]];
        const Histogram *waits = &results->pooled->spreads[centre->row].wait;
        if (!histogram_total(waits) || isinf(centre->servers)) continue;
        fprintf(page->stream, "$waits%zu << END\n", count);
        reach = fmax(reach, put_tail(page, waits));
        fputs("END\n", page->stream);
        shown[count++] = centre;
    }
    if (!count) return false;
    plot_begin_panel(
        page,
        leaders_title(page, SAY(page, "Distribuição das esperas", "Distribution of waits"),
                      &leaders),
        plot_with_unit(page, SAY(page, "Tempo de espera t", "Waiting time t"), results->unit),
        SAY(page, "Esperam mais que t (%%)", "Wait longer than t (%%)"));
    if (reach > 0)
        fprintf(page->stream, "set xrange [0:%.6e]\nset yrange [0:*]\n", 1.1 * reach);
    else {
        fputs("set xrange [0:1]\nset yrange [0:100]\n", page->stream);
        put_remark(page, SAY(page, "ninguém esperou", "nobody waited"));
    }
    for (size_t i = 0; i < count; i++) put_curve(page, "waits", i, "steps", shown[i]->name);
    fputc('\n', page->stream);
    return true;
}

typedef double BatchMean(const Batch *batch, size_t index);

static double queue_in(const Batch *batch, size_t row) {
    return batch->rows[row].sum[SUM_QUEUE_AREA] / batch->duration;
}

static double measure_in(const Batch *batch, size_t measure) {
    return batch->measures[measure].weight > 0 ? batch->measures[measure].mean : NAN;
}

/* Returns the highest of the means. */
static double put_history(Page *page, const Results *results, const char *block, size_t curve,
                          BatchMean *mean_in, size_t index) {
    fprintf(page->stream, "$%s%zu << END\n", block, curve);
    double time = results->warmup, highest = NAN;
    for (size_t i = 0; i < results->timeline->batch_count; i++) {
        const Batch *batch = &results->timeline->batches[i];
        if (!(batch->duration > 0)) continue;
        double mean = mean_in(batch, index);
        if (!isnan(mean)) {
            plot_put_row(page, (double[]){time, mean}, 2);
            plot_put_row(page, (double[]){time + batch->duration, mean}, 2);
        }
        highest = fmax(highest, mean);
        time += batch->duration;
    }
    fputs("END\n", page->stream);
    return highest;
}

/* The same, with every change of the queue. */
static double put_staircase(Page *page, const Results *results, size_t curve, size_t centre) {
    fprintf(page->stream, "$queue%zu << END\n", curve);
    double time = results->warmup, end = time, length = 0, highest = 0;
    for (size_t i = 0; i < results->timeline->batch_count; i++)
        end += results->timeline->batches[i].duration;
    for (size_t i = 0; i <= results->queue_steps.count; i++) {
        QueueStep step = i < results->queue_steps.count ? results->queue_steps.items[i]
                                                        : (QueueStep){end, centre, 0};
        if (step.centre != centre) continue;
        /* A length that lasts no time is no step. */
        if (step.time > time) {
            plot_put_row(page, (double[]){time, length}, 2);
            plot_put_row(page, (double[]){time = step.time, length}, 2);
            highest = fmax(highest, length);
        }
        length = (double)step.length;
    }
    fputs("END\n", page->stream);
    return time > results->warmup ? highest : NAN;
}

static void begin_history(Page *page, const Results *results, const char *title, const char *y) {
    if (results->replications > 1)
        title = SAY(page, "%s (1ª replicação)", "%s (1st replication)", title);
    plot_begin_panel(
        page, title,
        plot_with_unit(page, SAY(page, "Tempo simulado", "Simulated time"), results->unit), y);
    fputs("set autoscale xfix\nset rmargin 5\n", page->stream);
}

static bool put_queues(Page *page, const Results *results) {
    if (!results->timeline) return false;
    Leaders leaders = find_leaders(results, ALGSIM_METRIC_MEAN_QUEUE, MOST_CURVES);
    const Centre *centres = results->model->centres.items;
    bool is_exact = results->queue_steps.count;
    double highest = NAN;
    for (size_t i = 0; i < leaders.count; i++)
        highest = fmax(highest, is_exact ? put_staircase(page, results, i, leaders.centre[i])
                                         : put_history(page, results, "queue", i, queue_in,
                                                       centres[leaders.centre[i]].row));
    if (isnan(highest)) return false;
    begin_history(
        page, results,
        leaders_title(page, SAY(page, "Filas ao longo do tempo", "Queues over time"), &leaders),
        is_exact ? SAY(page, "Clientes na fila", "Customers queueing")
                 : SAY(page, "Fila média (clientes)", "Mean queue (customers)"));
    if (is_exact && highest < 10) fputs("set ytics 1\nset offsets 0, 0, 0.1, 0\n", page->stream);
    fprintf(page->stream, "set yrange [0:%s]\n", highest > 0 ? "*" : "1");
    if (highest == 0) put_remark(page, SAY(page, "não houve fila", "there was no queue"));
    for (size_t i = 0; i < leaders.count; i++)
        put_curve(page, "queue", i, "lines", centres[leaders.centre[i]].name);
    fputc('\n', page->stream);
    return true;
}

static bool put_measures(Page *page, const Results *results) {
    if (!results->timeline) return false;
    const char *names[MOST_CURVES];
    size_t count = 0;
    for (size_t i = 0; i < results->model->measures.count && count < MOST_CURVES; i++) {
        const Measure *measure = &results->model->measures.items[i];
        if (measure->kind != MEASURE_RESULT &&
            !isnan(put_history(page, results, "measure", count, measure_in, i)))
            names[count++] = measure->name;
    }
    if (!count) return false;
    begin_history(page, results, SAY(page, "Medidas ao longo do tempo", "Measures over time"),
                  SAY(page, "Média em cada trecho", "Mean in each stretch"));
    for (size_t i = 0; i < count; i++) put_curve(page, "measure", i, "lines", names[i]);
    fputc('\n', page->stream);
    return true;
}

/* The states in which all but a thousandth of the time was spent, and at least the first few. */
static size_t states_worth_drawing(const CentreResults *centre) {
    size_t count = 0;
    for (double share = 0; count < centre->states.count && (share < 0.999 || count < 8); count++)
        share += centre->states.items[count].value;
    return count;
}

static bool put_states(Page *page, const Results *results, size_t centre) {
    size_t count = states_worth_drawing(&results->centres[centre]);
    if (!count) return false;
    size_t stride = (count + MOST_STATE_BARS - 1) / MOST_STATE_BARS;
    plot_begin_panel(
        page,
        SAY(page, "Estados de %s", "States of %s", results->model->centres.items[centre].name),
        stride > 1 ? SAY(page, "Clientes presentes, em grupos de %zu",
                         "Customers present, in groups of %zu", stride)
                   : SAY(page, "Clientes presentes", "Customers present"),
        SAY(page, "Fração do tempo (%%)", "Share of time (%%)"));
    fprintf(page->stream,
            "set xrange [-0.6:%zu.6]\nset yrange [0:*]\nset grid noxtics\n%s$bars << END\n",
            (count + stride - 1) / stride * stride - 1, count <= 20 ? "set xtics 1\n" : "");
    bool has_interval = false, has_exact = false;
    for (size_t first = 0; first < count; first += stride) {
        size_t left = results->centres[centre].states.count - first;
        Estimate share = figures_range_of_states(results->centres[centre].states.items + first,
                                                 left < stride ? left : stride);
        double row[] = {(double)first + (double)(stride - 1) / 2, 100 * share.value,
                        100 * share.low, 100 * share.high, 100 * share.exact};
        plot_put_row(page, row, COUNT_OF(row));
        has_interval |= isfinite(share.low);
        has_exact |= isfinite(share.exact);
    }
    fprintf(page->stream, "END\nplot $bars using 1:2:(0.8 * %zu) with boxes", stride);
    end_bars(page, results, has_interval ? "1:2:3:4 with yerrorbars" : NULL,
             has_exact ? "1:5" : NULL);
    return true;
}

static void end_panel(Page *page, PageAside *aside, Panels *panels, bool drawn) {
    const char *script = page_end_aside(page, aside);
    if (drawn) panels->script[panels->count++] = script;
}

Panels plot_panels_of_run(Page *page, const Results *results) {
    bool (*const writers[])(Page *, const Results *) = {plot_arrivals_by_period,
                                                        plot_waits_by_period,
                                                        put_utilisations,
                                                        put_waits,
                                                        put_queues,
                                                        put_measures};
    Panels panels = {0};
    PageAside aside;
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        page_begin_aside(page, &aside);
        end_panel(page, &aside, &panels, writers[i](page, results));
    }
    Leaders fullest =
        find_leaders(results, ALGSIM_METRIC_MEAN_POPULATION, PLOT_MOST_PANELS - COUNT_OF(writers));
    for (size_t i = 0; i < fullest.count; i++) {
        page_begin_aside(page, &aside);
        end_panel(page, &aside, &panels, put_states(page, results, fullest.centre[i]));
    }
    return panels;
}
