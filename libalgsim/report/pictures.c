/* Scenarios leave scripts and points here as they finish, and the programs that draw run at the
 * end. Where one fails, its file is kept as NAME.parcial, with the script in place of the picture.
 */
#include "report/pictures.h"

#include "base/output_file.h"
#include "report/diagram.h"
#include "report/findings.h"
#include "report/html.h"
#include "report/narrative.h"
#include "report/notes.h"
#include "report/plot.h"
#include "report/records.h"
#include "report/tool.h"
#include "report/wording.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

enum { MOST_SCENARIOS_LISTED = 1000 };

struct Pictures {
    const PicturePaths *paths;
    const ReportOptions *options;
    size_t scenario_count;
    SweepPoint *points; /* by scenario, for a sweep */

    /* From the first scenario, in the arena of `first`. */
    Page first;
    const char *graph; /* NULL until that scenario is added */
    size_t graph_size;
    const char *opening, *figures; /* HTML */
    Panels panels;
    ChosenMetric metric;
    const char *unit;
    double confidence;
    uint64_t seed;
};

static const char *const plot_formats[] = {"svg", "png", "pdf", NULL};
static const char *const diagram_formats[] = {"dot", "svg", "png", NULL};

static const char *format_of(const char *path, const char *const *formats) {
    const char *dot = strrchr(path, '.');
    while (*formats && !(dot && strcasecmp(dot + 1, *formats) == 0)) formats++;
    return *formats;
}

static char *check_name(const char *option, const char *path, const char *const *formats,
                        Language language) {
    if (!path || format_of(path, formats)) return NULL;
    return memory_printf(TR(language, "%s: o nome '%s' deve terminar em .%s, .%s ou .%s",
                            "%s: the name '%s' must end in .%s, .%s or .%s"),
                         option, path, formats[0], formats[1], formats[2]);
}

char *pictures_check_names(const PicturePaths *paths, Language language) {
    char *cause = check_name("--plot", paths->plot, plot_formats, language);
    return cause ? cause : check_name("--diagram", paths->diagram, diagram_formats, language);
}

static bool diagram_is_drawn(const PicturePaths *paths) {
    return paths->diagram && format_of(paths->diagram, diagram_formats) != diagram_formats[0];
}

char *pictures_check_programs(const PicturePaths *paths, Language language) {
    char *plots = paths->plot || paths->html ? tool_check(TOOL_GNUPLOT, language) : NULL;
    char *graphs =
        diagram_is_drawn(paths) || paths->html ? tool_check(TOOL_GRAPHVIZ, language) : NULL;
    if (!plots || !graphs) return plots ? plots : graphs;
    char *both = memory_printf("%s; %s", plots, graphs);
    free(plots);
    free(graphs);
    return both;
}

Pictures *pictures_new(const PicturePaths *paths, const ReportOptions *options,
                       size_t scenario_count) {
    Pictures *pictures = memory_zeroed(1, sizeof *pictures);
    *pictures = (Pictures){.paths = paths,
                           .options = options,
                           .scenario_count = scenario_count,
                           .first = {.language = options->language, .html = true}};
    if (scenario_count > 1) pictures->points = memory_zeroed(scenario_count, sizeof(SweepPoint));
    return pictures;
}

static void free_point(SweepPoint *point) {
    free(point->x_text);
    free(point->curve);
}

void pictures_free(Pictures *pictures) {
    if (!pictures) return;
    for (size_t i = 0; pictures->points && i < pictures->scenario_count; i++)
        free_point(&pictures->points[i]);
    free(pictures->points);
    arena_free(&pictures->first.arena);
    free(pictures);
}

/* The column along x, or column_count where nothing is swept. */
static size_t x_column(const ReportOptions *options) {
    size_t column = 0;
    while (column < options->column_count && options->columns[column].sweep != 1) column++;
    return column;
}

static void add_point(Pictures *pictures, size_t scenario, const Report *report) {
    const ReportOptions *options = pictures->options;
    Page page = {.language = options->language};
    ReportValue x = {true, ALGSIM_TYPE_INTEGER, {.integer = (int64_t)scenario + 1}};
    if (x_column(options) < options->column_count) x = report->values[x_column(options)];
    SweepPoint *point = &pictures->points[scenario];
    free_point(point);
    *point = (SweepPoint){
        .x_text = memory_printf("%s", records_value_text(&page.arena, page.language, &x)),
        .curve = memory_printf(
            "%s", word_parameters(&page, options, report->values, COLUMNS_SWEPT_LATER)),
        .x = NAN,
        .estimate =
            metric_choose(&page.arena, report->results, options->metric, page.language).estimate,
        .is_difference = report->results->is_difference,
        .overloaded = findings_has_overload(report->results),
        .too_short = report->results->far_from_steady_state};
    if (x.known && x.type == ALGSIM_TYPE_INTEGER) point->x = (double)x.word.integer;
    if (x.known && x.type == ALGSIM_TYPE_REAL && isfinite(x.word.real)) point->x = x.word.real;
    arena_free(&page.arena);
}

static void add_first(Pictures *pictures, const Report *report) {
    const Results *results = report->results;
    Page *page = &pictures->first;
    arena_reset(&page->arena);
    PageAside aside;
    page_begin_aside(page, &aside);
    pictures->graph_size = diagram_write(page, results);
    pictures->graph = page_end_aside(page, &aside);

    page_begin_aside(page, &aside);
    if (pictures->points)
        narrative_opening_of_sweep(page, pictures->options, report);
    else
        narrative_opening(page, pictures->options, report);
    pictures->opening = page_end_aside(page, &aside);

    if (pictures->points) {
        pictures->metric =
            metric_choose(&page->arena, results, pictures->options->metric, page->language);
        pictures->unit = JOIN(page, "%s", results->unit ? results->unit : "");
        pictures->confidence = results->confidence;
        pictures->seed = results->seed;
        return;
    }
    pictures->panels = plot_panels_of_run(page, results);
    Report whole = *report;
    whole.parts = REPORT_FIGURES_AND_STATES;
    page_begin_aside(page, &aside);
    narrative_figures(page, &whole);
    pictures->figures = page_end_aside(page, &aside);
}

void pictures_add(AlgSim *sim, Pictures *pictures, size_t scenario, const Report *report) {
    if (report->smpl)
        FAIL(sim, 0, "--smpl não faz figuras; tire --plot, --diagram e --html, ou tire --smpl",
             "--smpl makes no pictures; drop --plot, --diagram and --html, or drop --smpl");
    report_check_metric(sim, pictures->options, report->results);
    if (pictures->points) add_point(pictures, scenario, report);
    if (scenario == 0) add_first(pictures, report);
}

static const char *metric_unit(Page *page, const Pictures *pictures) {
    switch (pictures->metric.quantity) {
    case QUANTITY_TIME: return pictures->unit;
    case QUANTITY_RATE: return *pictures->unit ? SAY(page, "por %s", "per %s", pictures->unit) : "";
    case QUANTITY_CUSTOMERS: return SAY(page, "clientes", "customers");
    case QUANTITY_FRACTION: return SAY(page, "de 0 a 1", "0 to 1");
    default: return "";
    }
}

static SweepAxes sweep_axes(Page *page, const Pictures *pictures) {
    const ReportOptions *options = pictures->options;
    const ChosenMetric *metric = &pictures->metric;
    size_t x = x_column(options);
    SweepAxes axes = {.title =
                          JOIN(page, "%s: %s.%s", options->algorithm, metric->owner, metric->word),
                      .x = x < options->column_count ? options->columns[x].name
                                                     : SAY(page, "cenário", "scenario"),
                      .y = plot_with_unit(page, metric->label, metric_unit(page, pictures)),
                      .interval = word_confidence(page, pictures->confidence)};
    if (pictures->points[1].is_difference)
        axes.title = SAY(page, "%s, menos o 1º cenário", "%s, minus the 1st scenario", axes.title);
    return axes;
}

static void list_scenarios(Page *page, const Pictures *pictures) {
    SweepAxes axes = sweep_axes(page, pictures);
    page_heading(page, JOIN(page, "%s: %s", pictures->metric.owner, axes.y));
    Table table = {.titles.cell = {SAY(page, "Cenário", "Scenario"), SAY(page, "Valor", "Value"),
                                   axes.interval, SAY(page, "Exato*", "Exact*")}};
    bool has_exact = false, has_interval = false, too_short = false;
    for (size_t i = 0; i < pictures->scenario_count && i < MOST_SCENARIOS_LISTED; i++) {
        const SweepPoint *point = &pictures->points[i];
        if (!point->curve) continue;
        EstimateWords words =
            word_estimate(page, point->estimate, pictures->metric.quantity == QUANTITY_COUNT,
                          point->is_difference);
        TableRow row = {
            {JOIN(page, "%s = %s%s%s%s", axes.x, point->x_text, *point->curve ? ", " : "",
                  point->curve,
                  point->overloaded ? SAY(page, " (sobrecarregado)", " (overloaded)") : ""),
             words.value, words.interval, words.exact},
            false};
        ARENA_PUSH(&page->arena, table.rows, row);
        has_exact |= *words.exact != '\0';
        too_short |= point->too_short;
        has_interval |= *words.interval != '\0';
    }
    page_table(page, &table);
    if (has_exact) page_note(page, "*", notes_on_exact(page));
    if (has_exact && too_short)
        page_note(page, "!",
                  SAY(page,
                      "Alguns cenários são curtos demais para chegar perto do regime estacionário.",
                      "Some scenarios are too short to come near the steady state."));
    if (!has_interval)
        page_note(page, "-",
                  SAY(page, "Sem intervalos de confiança. %s", "No confidence intervals. %s",
                      notes_on_missing_margin(page)));
    if (pictures->points[1].is_difference) page_note(page, "-", notes_on_difference(page));
    if (pictures->scenario_count > MOST_SCENARIOS_LISTED)
        page_note(page, "-",
                  SAY(page, "Estes são os primeiros %d cenários; --format csv dá todos.",
                      "These are the first %d scenarios; --format csv gives them all.",
                      MOST_SCENARIOS_LISTED));
    page_note(page, "-",
              SAY(page, "O diagrama é o do primeiro cenário, com a semente %" PRIu64 ".",
                  "The diagram is that of the first scenario, with seed %" PRIu64 ".",
                  pictures->seed));
}

/* The files being made, and the first cause of failure. */
typedef struct Studio {
    const Pictures *pictures;
    Page page;
    Panels panels;
    char *cause;
    bool lacks_picture; /* the current file */
    const char *text;
} Studio;

static void refuse(Studio *studio, const char *cause) {
    if (!studio->cause) studio->cause = memory_printf("%s", cause);
}

/* The script holds the figures, so it stands in for a picture that fails. */
static void fall_back(Studio *studio, const char *cause, const char *script) {
    refuse(studio, cause);
    studio->lacks_picture = true;
    fputs(script, studio->page.stream);
}

static bool draw(Studio *studio, Tool tool, const char *format, const char *script) {
    char *cause = tool_draw(tool, format, script, studio->page.stream, studio->page.language);
    bool drawn = !cause;
    if (!drawn) fall_back(studio, cause, script);
    free(cause);
    return drawn;
}

static void make_plot(Studio *studio, const char *path) {
    Page *page = &studio->page;
    const char *format = format_of(path, plot_formats);
    Panels panels = studio->panels.count ? studio->panels : plot_blank_panel(page);
    draw(studio, TOOL_GNUPLOT, format, plot_script(page, &panels, format));
}

static const char *too_large(Page *page) {
    return SAY(page,
               "o diagrama passa do limite de %d caixas ou setas; --diagram rede.dot grava o grafo",
               "the diagram is past the limit of %d boxes or arrows; --diagram network.dot writes "
               "the graph",
               DIAGRAM_MOST_ARROWS);
}

static void make_diagram(Studio *studio, const char *path) {
    const Pictures *pictures = studio->pictures;
    if (!diagram_is_drawn(pictures->paths))
        fputs(pictures->graph, studio->page.stream);
    else if (pictures->graph_size > DIAGRAM_MOST_ARROWS)
        fall_back(studio, too_large(&studio->page), pictures->graph);
    else
        draw(studio, TOOL_GRAPHVIZ, format_of(path, diagram_formats), pictures->graph);
}

static void embed(Studio *studio, Tool tool, const char *script) {
    PageAside aside;
    page_begin_aside(&studio->page, &aside);
    bool drawn = draw(studio, tool, "svg", script);
    const char *svg = page_end_aside(&studio->page, &aside);
    if (!drawn)
        page_note(&studio->page, "!", studio->cause);
    else
        html_figure(&studio->page, tool == TOOL_GRAPHVIZ ? "diagram" : "plot", svg);
}

static void show_text(Page *page, const char *text) {
    if (!*text) return;
    page_heading(page, SAY(page, "O que o programa escreveu", "What the program wrote"));
    size_t size = strnlen(text, PICTURES_MOST_TEXT);
    while (size && (text[size] & 0xc0) == 0x80) size--; /* to the start of a character */
    html_text(page, text, size);
    if (text[size])
        page_note(page, "-",
                  SAY(page, "Estes são os primeiros %d bytes.", "These are the first %d bytes.",
                      PICTURES_MOST_TEXT));
}

static void make_html(Studio *studio, const char *path) {
    (void)path;
    const Pictures *pictures = studio->pictures;
    Page *page = &studio->page;
    html_begin(page, pictures->options->algorithm);
    fputs(pictures->opening, page->stream);
    if (pictures->graph_size > DIAGRAM_MOST_ARROWS)
        page_note(page, "!", too_large(page));
    else if (pictures->graph_size)
        embed(studio, TOOL_GRAPHVIZ, pictures->graph);
    fputs("<main>\n<section>\n", page->stream);
    show_text(page, studio->text);
    if (pictures->points)
        list_scenarios(page, pictures);
    else
        fputs(pictures->figures, page->stream);
    fputs("</section>\n<section>\n", page->stream);
    for (size_t i = 0; i < studio->panels.count; i++)
        embed(studio, TOOL_GNUPLOT,
              plot_script(page, &(Panels){{studio->panels.script[i]}, 1}, "svg"));
    fputs("</section>\n</main>\n", page->stream);
    html_end(page);
}

static void could_not_write(Studio *studio, const char *path) {
    refuse(studio,
           SAY(&studio->page, "não foi possível gravar '%s': %s", "could not write '%s': %s", path,
               language_error(studio->page.language, errno)));
}

static void keep_partial(Studio *studio, OutputFile *file) {
    char *partial = output_file_commit_partial(file, studio->page.language), *cause = studio->cause;
    if (!partial) return;
    studio->cause = memory_printf(TR(studio->page.language, "%s; o que ficou pronto está em '%s'",
                                     "%s; what finished is in '%s'"),
                                  cause, partial);
    free(cause);
    free(partial);
}

static void make_file(Studio *studio, const char *path, void (*make)(Studio *, const char *)) {
    if (!path) return;
    OutputFile file;
    if (!output_file_open(&file, path, false)) {
        could_not_write(studio, path);
        return;
    }
    studio->page.stream = file.stream;
    studio->lacks_picture = false;
    make(studio, path);
    if (studio->lacks_picture && file.target)
        keep_partial(studio, &file);
    else if (!output_file_commit(&file))
        could_not_write(studio, path);
}

void pictures_write(AlgSim *sim, const Pictures *pictures, const char *text) {
    if (!pictures->graph)
        FAIL(sim, 0, "não há o que desenhar: o programa não executou nenhum 'simule'",
             "there is nothing to draw: the program ran no 'simule'");
    Studio studio = {pictures,
                     {.language = pictures->options->language, .html = true},
                     pictures->panels,
                     NULL,
                     false,
                     text};
    if (pictures->points) {
        SweepAxes axes = sweep_axes(&studio.page, pictures);
        studio.panels =
            plot_panels_of_sweep(&studio.page, &axes, pictures->points, pictures->scenario_count);
    }
    make_file(&studio, pictures->paths->plot, make_plot);
    make_file(&studio, pictures->paths->diagram, make_diagram);
    make_file(&studio, pictures->paths->html, make_html);
    arena_free(&studio.page.arena);
    if (!studio.cause) return;
    char cause[2048];
    snprintf(cause, sizeof cause, "%s", studio.cause);
    free(studio.cause);
    context_fail(sim, 0, "%s", cause);
}
