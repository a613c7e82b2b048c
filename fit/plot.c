/* A study goes in; a script for gnuplot comes out. */
#include "report/plot.h"
#include "study.h"

#include <math.h>

enum { MOST_BARS = 60, MOST_QUANTILES = 400, CURVE_POINTS = 300 };

static const char *axis_label(FitStudy *study, const char *label) {
    return plot_with_unit(&study->page, label, study->has_times ? study->options.unit : NULL);
}

static void put_pair(Page *page, double x, double y) { plot_put_row(page, (double[]){x, y}, 2); }

static const char *fit_name(FitStudy *study) {
    return plot_name(&study->page,
                     spelt(study->page.language, study->ranking.favourite->member.family->word));
}

/* Each bar holds a whole number of rounding steps, or some would hold more values than others. The
 * last half per cent is left to the Q-Q plot, since a long tail would crush the rest. */
static void put_histogram(FitStudy *study) {
    Page *page = &study->page;
    const Dataset *sample = &study->ranking.sample;
    double count = (double)sample->count, low = sample->lowest - sample->step / 2;
    double high = sample->count > 200 ? dataset_quantile(sample, 0.995) : sample->highest;
    double width = (high - low) / fmin(ceil(2 * cbrt(count)), MOST_BARS) * (1 + 1e-9);
    if (sample->step != 0) width = ceil(width / sample->step) * sample->step;
    if (!(width > 0)) width = 1;
    size_t bars = (size_t)((high - low) / width) + 1;

    plot_begin_panel(page, study->title, axis_label(study, TR(page->language, "Valor", "Value")),
                     TR(page->language, "Densidade", "Density"));
    const Fit *fit = study->ranking.favourite;
    fprintf(page->stream,
            "set yrange [0:*]\nset xrange [%.15g:%.15g]\nset boxwidth %.15g absolute\n"
            "plot '-' with boxes fill solid 0.35 linetype 1 title '%s'%s\n",
            low, low + (double)bars * width, width, TR(page->language, "dados", "data"),
            fit ? JOIN(page, ", '-' with lines linetype 2 linewidth 2 title %s", fit_name(study))
                : "");
    for (size_t bar = 0, i = 0; bar < bars; bar++) {
        size_t first = i;
        while (i < sample->count && sample->values[i] < low + (double)(bar + 1) * width) i++;
        put_pair(page, low + ((double)bar + 0.5) * width, (double)(i - first) / count / width);
    }
    fputs("e\n", page->stream);
    if (!fit) return;
    /* The mean density over a bar's width is what the bar estimates, and is finite everywhere. */
    size_t points = sample->is_coarse ? bars : CURVE_POINTS;
    for (size_t i = 0; i < points; i++) {
        double from =
            low + (points > 1 ? (double)(i * (bars - 1)) / (double)(points - 1) * width : 0);
        double mass = fit->member.family->cdf(&fit->member, from + width) -
                      fit->member.family->cdf(&fit->member, from);
        put_pair(page, from + width / 2, mass / width);
    }
    fputs("e\n", page->stream);
}

static void put_quantiles(FitStudy *study) {
    Page *page = &study->page;
    const Dataset *sample = &study->ranking.sample;
    plot_begin_panel(
        page, TR(page->language, "Gráfico Q-Q", "Q-Q plot"),
        axis_label(study, TR(page->language, "Quantil do ajuste", "Quantile of the fit")),
        axis_label(study, TR(page->language, "Quantil dos dados", "Quantile of the data")));
    fprintf(page->stream,
            "plot '-' with points linetype 1 pointtype 7 pointsize 0.4 title '%s', x with lines "
            "linetype 2 linewidth 2 title %s\n",
            TR(page->language, "dados", "data"), fit_name(study));
    size_t points = sample->count < MOST_QUANTILES ? sample->count : MOST_QUANTILES;
    for (size_t i = 0; i < points; i++) {
        size_t rank = i * (sample->count - 1) / (points - 1);
        put_pair(page,
                 member_quantile(&study->ranking.favourite->member, sample,
                                 ((double)rank + 0.5) / (double)sample->count),
                 sample->values[rank]);
    }
    fputs("e\n", page->stream);
}

static void put_rates(FitStudy *study) {
    Page *page = &study->page;
    const Rates *rates = &study->rates;
    double hour = study->request.hour, scale = hour != 0 ? hour : 1,
           width = study->request.period / scale;
    plot_begin_panel(page, study->title,
                     hour != 0
                         ? TR(page->language, "Horas desde a meia-noite", "Hours since midnight")
                         : TR(page->language, "Tempo", "Time"),
                     SAY(page, "Chegadas por %s", "Arrivals per %s", study->options.unit));
    double start = rates->start / scale;
    fprintf(page->stream,
            "set yrange [0:*]\nset xrange [%.15g:%.15g]\nset boxwidth %.15g absolute\n"
            "plot '-' with boxes fill solid 0.35 linetype 1 notitle\n",
            start, start + (double)rates->periods * width, width);
    for (size_t i = 0; i < rates->periods; i++)
        put_pair(page, start + ((double)i + 0.5) * width, rates->rates[i]);
    fputs("e\n", page->stream);
}

static void add_panel(FitStudy *study, Panels *panels, void (*put)(FitStudy *)) {
    PageAside aside;
    page_begin_aside(&study->page, &aside);
    put(study);
    panels->script[panels->count++] = page_end_aside(&study->page, &aside);
}

const char *plot_of_fit(FitStudy *study) {
    Panels panels = {0};
    add_panel(study, &panels, put_histogram);
    if (study->ranking.favourite) add_panel(study, &panels, put_quantiles);
    return plot_script(&study->page, &panels, study->options.plot_format);
}

const char *plot_of_rates(FitStudy *study) {
    Panels panels = {0};
    add_panel(study, &panels, put_rates);
    return plot_script(&study->page, &panels, study->options.plot_format);
}
