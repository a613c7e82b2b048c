/* The panel of a sweep: the first swept name along x, and a curve for each combination of the
 * others. Where x is not a number, its values are categories, in the order that they first come. */
#include "report/plot.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_NAMED_CURVES = 16, MOST_ERROR_BARS = 60, MOST_TICS = 12, MOST_DRAWN = 20000 };

typedef struct Placed {
    const SweepPoint *point;
    const char *key;
    size_t order, group; /* `group` is the order of the first point with the same key */
    double x;
} Placed;

typedef struct Chart {
    Placed *points;
    size_t count, curves, longest_curve;
    bool has_categories, has_value, has_interval, has_exact, has_differences;
} Chart;

static int compare_sizes(size_t a, size_t b) { return (a > b) - (a < b); }

static int by_key(const void *left, const void *right) {
    const Placed *a = left, *b = right;
    int keys = strcmp(a->key, b->key);
    return keys ? keys : compare_sizes(a->order, b->order);
}

static int by_group_and_x(const void *left, const void *right) {
    const Placed *a = left, *b = right;
    if (a->group != b->group) return compare_sizes(a->group, b->group);
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : compare_sizes(a->order, b->order);
}

static bool starts_group(const Chart *chart, size_t i) {
    return i == 0 || chart->points[i].group != chart->points[i - 1].group;
}

/* Brings equal keys together, and returns how many different ones there are. */
static size_t group_by_key(Chart *chart) {
    Placed *points = chart->points;
    qsort(points, chart->count, sizeof *points, by_key);
    size_t groups = 0;
    for (size_t i = 0; i < chart->count; i++) {
        bool same = i > 0 && strcmp(points[i].key, points[i - 1].key) == 0;
        points[i].group = same ? points[i - 1].group : points[i].order;
        groups += !same;
    }
    qsort(points, chart->count, sizeof *points, by_group_and_x);
    return groups;
}

static void place_categories(Page *page, Chart *chart) {
    for (size_t i = 0; i < chart->count; i++) {
        chart->points[i].key = chart->points[i].point->x_text;
        chart->points[i].x = 0;
    }
    size_t categories = group_by_key(chart), stride = 1 + (categories - 1) / MOST_TICS, place = 0;
    fprintf(page->stream, "set xrange [0.5:%zu.5]\nset xtics %s (\"\" 0)\n", categories,
            categories > 5 ? "rotate by -30" : "");
    for (size_t i = 0; i < chart->count; i++) {
        if (starts_group(chart, i) && place++ % stride == 0)
            plot_put_tic(page, "x", (double)place, chart->points[i].key);
        chart->points[i].x = (double)place;
    }
}

/* Leaves a little room at both ends, and no tics between the values of a count. */
static void frame_numbers(Page *page, const Chart *chart) {
    double least = INFINITY, most = -INFINITY;
    bool whole = true;
    for (size_t i = 0; i < chart->count; i++) {
        least = fmin(least, chart->points[i].x);
        most = fmax(most, chart->points[i].x);
        whole &= chart->points[i].x == floor(chart->points[i].x);
    }
    double room = most > least ? (most - least) / 30 : fmax(1, fabs(most) / 10);
    fprintf(page->stream, "set xrange [%.15e:%.15e]\n", least - room, most + room);
    if (whole && most - least <= MOST_TICS && room <= 1) fputs("set xtics 1\n", page->stream);
}

static Chart gather(const SweepPoint *points, size_t count) {
    Chart chart = {.points = memory_zeroed(count, sizeof(Placed))};
    for (size_t i = 0; i < count; i++) {
        if (!points[i].curve) continue;
        chart.points[chart.count++] = (Placed){&points[i], "", i, 0, points[i].x};
        chart.has_differences |= points[i].is_difference;
        chart.has_categories |= isnan(points[i].x);
        chart.has_value |= isfinite(points[i].estimate.value) || isfinite(points[i].estimate.exact);
        chart.has_interval |= isfinite(points[i].estimate.low);
        chart.has_exact |= isfinite(points[i].estimate.exact);
    }
    return chart;
}

/* Named curves have a block each. Too many to name share one, with a blank line between them and
 * the curve's number, for a colour, in the last column. */
static void put_data(Page *page, Chart *chart) {
    size_t curve = 0, length = 0;
    for (size_t i = 0; i < chart->count; i++) {
        if (starts_group(chart, i)) {
            if (i > 0 && chart->curves > MOST_NAMED_CURVES)
                fputc('\n', page->stream);
            else
                fprintf(page->stream, "%s$curve%zu << END\n", i > 0 ? "END\n" : "", curve);
            curve++;
            length = 0;
        }
        if (++length > chart->longest_curve) chart->longest_curve = length;
        Estimate own = chart->points[i].point->estimate;
        /* Among differences from the first scenario, that one stands at 0. */
        if (chart->has_differences && !chart->points[i].point->is_difference)
            own = (Estimate){0, NAN, NAN, 0 * own.exact};
        double row[] = {chart->points[i].x, own.value, own.low, own.high, own.exact, (double)curve};
        plot_put_row(page, row, COUNT_OF(row));
    }
    fputs("END\n", page->stream);
}

static void put_curve(Page *page, const Chart *chart, size_t curve, const char *name) {
    static const int point_types[] = {7, 5, 9, 11};
    const char *start = JOIN(page, "$curve%zu using", curve);
    const char *colour = JOIN(page, "linetype %zu", curve % PLOT_COLOURS + 1);
    bool dense = chart->longest_curve > MOST_ERROR_BARS;
    if (chart->has_interval && dense)
        fprintf(page->stream,
                "%s 1:3:4 with filledcurves %s fillstyle transparent solid 0.25 noborder notitle, ",
                start, colour);
    else if (chart->has_interval)
        fprintf(page->stream, "%s 1:2:3:4 with yerrorbars %s pointtype 0 notitle, ", start, colour);
    if (chart->has_exact)
        fprintf(page->stream, "%s 1:5 with %s %s dashtype 2 notitle, ", start,
                dense ? "lines" : "linespoints pointtype 6 pointsize 1.3", colour);
    fprintf(page->stream, "%s 1:2 with %s %s linewidth 1.5 title %s", start,
            dense ? "lines"
                  : JOIN(page, "linespoints pointtype %d pointsize 0.6",
                         point_types[(curve + curve / PLOT_COLOURS) % COUNT_OF(point_types)]),
            colour, plot_name(page, name));
}

static void put_named_curves(Page *page, const Chart *chart, const SweepAxes *axes) {
    fputs("plot ", page->stream);
    for (size_t i = 0, curve = 0; i < chart->count; i++) {
        if (!starts_group(chart, i)) continue;
        const char *name = chart->points[i].key;
        if (curve) fputs(", ", page->stream);
        put_curve(page, chart, curve++, *name ? name : SAY(page, "simulado", "simulated"));
    }
    bool dense = chart->longest_curve > MOST_ERROR_BARS;
    const char *grey = chart->curves > 1 ? "linecolor '#52606d'" : "linetype 1";
    if (chart->has_interval)
        fprintf(page->stream, ", keyentry with %s %s title %s",
                dense ? "boxes fillstyle transparent solid 0.25 noborder"
                      : "yerrorbars pointtype 0",
                grey, plot_name(page, axes->interval));
    if (chart->has_exact)
        fprintf(page->stream, ", keyentry with %s %s dashtype 2 title %s",
                dense ? "lines" : "linespoints pointtype 6 pointsize 1.3", grey,
                plot_name(page, SAY(page, "exato (estacionário)", "exact (steady state)")));
    fputc('\n', page->stream);
}

static void put_many_curves(Page *page, const Chart *chart) {
    fprintf(page->stream,
            "set palette defined (0 '#0072b2', 1 '#009e73', 2 '#e69f00', 3 '#d55e00')\n"
            "set cbrange [1:%zu]\nset cbtics (\"\" 0)\n",
            chart->curves);
    plot_put_tic(page, "cb", 1, chart->points[0].key);
    plot_put_tic(page, "cb", (double)chart->curves, chart->points[chart->count - 1].key);
    fputs("set rmargin at screen 0.72\nplot ", page->stream);
    if (chart->has_interval && chart->count <= MOST_DRAWN)
        fputs("$curve0 using 1:2:3:4:6 with yerrorbars linecolor palette pointtype 0 notitle, ",
              page->stream);
    if (chart->has_exact && chart->count <= MOST_DRAWN)
        fputs("$curve0 using 1:5:6 with lines linecolor palette dashtype 2 notitle, ",
              page->stream);
    fprintf(page->stream, "$curve0 using 1:2:6 with %s linecolor palette notitle\n",
            chart->count <= MOST_DRAWN ? "linespoints pointtype 7 pointsize 0.3" : "lines");
}

Panels plot_panels_of_sweep(Page *page, const SweepAxes *axes, const SweepPoint *points,
                            size_t count) {
    Chart chart = gather(points, count);
    Panels panels = {0};
    if (chart.has_value) {
        PageAside aside;
        page_begin_aside(page, &aside);
        plot_begin_panel(page, axes->title, axes->x, axes->y);
        if (chart.has_categories)
            place_categories(page, &chart);
        else
            frame_numbers(page, &chart);
        for (size_t i = 0; i < chart.count; i++) chart.points[i].key = chart.points[i].point->curve;
        chart.curves = group_by_key(&chart);
        put_data(page, &chart);
        if (chart.curves > MOST_NAMED_CURVES)
            put_many_curves(page, &chart);
        else
            put_named_curves(page, &chart, axes);
        panels.script[panels.count++] = page_end_aside(page, &aside);
    }
    free(chart.points);
    return panels;
}
