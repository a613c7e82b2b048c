/* Plots, as scripts for gnuplot. A panel is the commands and data of one pair of axes. */
#ifndef REPORT_PLOT_H
#define REPORT_PLOT_H

#include "report/metrics.h"
#include "report/page.h"
#include "report/report.h"

enum { PLOT_MOST_PANELS = 9, PLOT_COLOURS = 8 };
typedef struct Panels {
    const char *script[PLOT_MOST_PANELS]; /* in the page's arena */
    size_t count;
} Panels;

/* Periods, utilisations, waits, queues and own measures over time, and states: those that the
 * results have. */
Panels plot_panels_of_run(Page *page, const Results *results);
/* Two of those, to the page's stream. False where there is nothing to draw. */
bool plot_arrivals_by_period(Page *page, const Results *results);
bool plot_waits_by_period(Page *page, const Results *results);

/* One scenario of a sweep. */
typedef struct SweepPoint {
    char *x_text, *curve; /* the first sweep's value, and the others' names and values */
    double x;             /* NAN where the value is not a finite number */
    Estimate estimate;
    bool is_difference, overloaded, too_short;
} SweepPoint;
typedef struct SweepAxes {
    const char *title, *x, *y, *interval;
} SweepAxes;
/* Points with a NULL `curve` are skipped. There is no panel when no point has a value. */
Panels plot_panels_of_sweep(Page *page, const SweepAxes *axes, const SweepPoint *points,
                            size_t count);

/* Says that there is nothing to draw. */
Panels plot_blank_panel(Page *page);

/* A whole script that draws the panels one above the other. `format` is svg, png or pdf. */
const char *plot_script(Page *page, const Panels *panels, const char *format);

/* For those who write panels, to the page's stream. */
void plot_begin_panel(Page *page, const char *title, const char *x, const char *y);
void plot_put_row(Page *page, const double *numbers, size_t count);
void plot_put_tic(Page *page, const char *axis, double place, const char *label);
/* The user's text, short enough for a key or a tic, as a string of gnuplot. */
const char *plot_name(Page *page, const char *name);
const char *plot_with_unit(Page *page, const char *label, const char *unit);

#endif
