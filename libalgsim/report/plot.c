/* What all plots share: the terminal, the style, and the user's words as gnuplot's strings. */
#include "report/plot.h"

#include "report/decimal.h"
#include "report/quoting.h"

#include <math.h>

enum {
    WIDTH = 720,
    HEIGHT_ALONE = 500,
    HEIGHT_STACKED = 340,
    LONGEST_NAME = 30,
    LONGEST_LABEL = 64
};

/* Okabe and Ito's colours, which readers with any colour vision tell apart. */
static const char *const colours[PLOT_COLOURS] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                                  "#e69f00", "#56b4e9", "#7a6a00", "#555555"};

const char *plot_name(Page *page, const char *name) {
    return quote_gnuplot(&page->arena, text_fitted(&page->arena, name, LONGEST_NAME));
}

const char *plot_with_unit(Page *page, const char *label, const char *unit) {
    return unit && *unit ? JOIN(page, "%s (%s)", label, unit) : label;
}

static const char *label_string(Page *page, const char *label) {
    return quote_gnuplot(&page->arena, text_fitted(&page->arena, label, LONGEST_LABEL));
}

void plot_begin_panel(Page *page, const char *title, const char *x, const char *y) {
    /* The blank line keeps the key away from the label. */
    fprintf(page->stream, "set title %s\nset xlabel %s . \"\\n \" offset 0, 0.2\nset ylabel %s\n",
            label_string(page, title), label_string(page, x), label_string(page, y));
}

void plot_put_row(Page *page, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char text[DECIMAL_ROOM] = "NaN";
        if (isfinite(numbers[i])) *decimal_real(text, numbers[i], 10) = '\0';
        fprintf(page->stream, "%s%c", text, i + 1 < count ? ' ' : '\n');
    }
}

void plot_put_tic(Page *page, const char *axis, double place, const char *label) {
    /* A tic's label is a format, in which a per cent sign stands twice. */
    label = text_fitted(&page->arena, label, LONGEST_NAME);
    char *format = arena_zeroed(&page->arena, 2, strlen(label) + 1);
    for (char *end = format; *label; label++)
        if ((*end++ = *label) == '%') *end++ = '%';
    fprintf(page->stream, "set %stics add (%s %.15g)\n", axis, quote_gnuplot(&page->arena, format),
            place);
}

Panels plot_blank_panel(Page *page) {
    const char *remark = SAY(page, "A simulação não deu nenhum valor para desenhar.",
                             "The simulation gave no value to draw.");
    return (Panels){{JOIN(page,
                          "unset border\nunset tics\nset label %s at graph 0.5, 0.5 center\nplot "
                          "[0:1] [0:1] 2 notitle\n",
                          label_string(page, remark))},
                    1};
}

static void put_terminal(FILE *script, const char *format, int height, int svg_font_size) {
    fputs("set encoding utf8\n", script);
    if (strcmp(format, "svg") == 0)
        fprintf(script, "set terminal svg size %d,%d dynamic font 'Helvetica,%d'", WIDTH, height,
                svg_font_size);
    else if (strcmp(format, "png") == 0)
        fprintf(script,
                "set terminal pngcairo size %d,%d font 'Helvetica,10' fontscale 2 linewidth 2 "
                "pointscale 2",
                2 * WIDTH, 2 * height);
    else
        fprintf(script, "set terminal pdfcairo size %dcm,%dcm font 'Helvetica,13'", WIDTH / 40,
                height / 40);
    fputs(" noenhanced background 'white'\n", script);
    for (int i = 0; i < PLOT_COLOURS; i++)
        fprintf(script, "set linetype %d linecolor '%s'\n", i + 1, colours[i]);
    fprintf(script, "set linetype cycle %d\n", PLOT_COLOURS);
}

const char *plot_script(Page *page, const Panels *panels, const char *format) {
    size_t count = panels->count;
    PageAside aside;
    page_begin_aside(page, &aside);
    put_terminal(page->stream, format, count == 1 ? HEIGHT_ALONE : (int)count * HEIGHT_STACKED,
                 count == 1 ? 17 : 14);
    if (count > 1) fputs("set multiplot\n", page->stream);
    for (size_t i = 0; i < count; i++)
        fprintf(page->stream,
                "reset\n"
                "set size 1, 1.0 / %zu\n"
                "set origin 0, %zu.0 / %zu\n"
                "set border 3 linecolor '#52606d'\n"
                "set tics nomirror out scale 0.5 textcolor 'black'\n"
                "set format '%%.10g'\n"
                "set pointintervalbox 1e-9\n" /* 0 would bring back the default blank disc */
                "set grid linetype 1 linecolor '#e1e5ea'\n"
                "set key below center horizontal Left reverse samplen 2\n"

                "set title font 'Helvetica Bold'\n"
                "%s",
                count, count - 1 - i, count, panels->script[i]);
    if (count > 1) fputs("unset multiplot\n", page->stream);
    return page_end_aside(page, &aside);
}
