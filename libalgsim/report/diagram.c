/* A long array is one box, so the many edges between its members and others merge into few. */
#include "report/diagram.h"

#include "base/checksum.h"
#include "model/rules.h"
#include "report/findings.h"
#include "report/model_words.h"
#include "report/quoting.h"
#include "report/wording.h"

#include <inttypes.h>
#include <math.h>
#include <search.h>

enum { LONGEST_NAME = 32, BAR_WIDTH = 96, MOST_CLASSES = 4, MOST_BOXES_SPELLED_OUT = 40 };

typedef struct Diagram {
    Page *page;
    const Results *results;
    const Model *model;
    size_t bottleneck, most_members;
    size_t next_member; /* the centre after the one whose routes are being drawn */
    const char **centre_nodes;
    bool *selector_drawn;
    void *statements; /* a tsearch tree of those already written */
    size_t edges, boxes;
} Diagram;

static const char *shown_name(Page *page, const char *name) {
    name = text_fitted(&page->arena, name, LONGEST_NAME);
    return quote_graphviz(&page->arena, name);
}

static int compare_texts(const void *a, const void *b) { return strcmp(a, b); }
static void keep_text(void *text) { (void)text; }

static bool put_once(Diagram *diagram, const char *statement) {
    const char **found = tsearch(statement, &diagram->statements, compare_texts);
    if (!found) memory_exhausted();
    if (*found == statement) fprintf(diagram->page->stream, "  %s;\n", statement);
    return *found == statement;
}

static void put_arrow(Diagram *diagram, const char *from, const char *to, const char *label,
                      const char *style) {
    Page *page = diagram->page;
    if (*label) style = JOIN(page, "label=< %s >%s%s", label, *style ? ", " : "", style);
    diagram->edges += put_once(diagram, *style ? JOIN(page, "%s -> %s [%s]", from, to, style)
                                               : JOIN(page, "%s -> %s", from, to));
}

static const char *joined_lines(Page *page, const char *above, const char *below) {
    return JOIN(page, "%s%s%s", above, *above && *below ? "<br/>" : "", below);
}

static const char *exit_node(Diagram *diagram, bool lost) {
    Page *page = diagram->page;
    put_once(diagram, lost ? SAY(page, "loss [label=\"perda\", shape=oval, fillcolor=\"#fbe3e0\"]",
                                 "loss [label=\"loss\", shape=oval, fillcolor=\"#fbe3e0\"]")
                           : SAY(page, "exit [label=\"saída\", shape=oval, fillcolor=\"#eceff2\"]",
                                 "exit [label=\"exit\", shape=oval, fillcolor=\"#eceff2\"]"));
    return lost ? "loss" : "exit";
}

static void put_arrows(Diagram *diagram, const char *from, const RouteEdges *edges,
                       const char *label, const char *style);
static void put_route(Diagram *diagram, const char *from, const Target *target, const char *label,
                      const char *style);

static void put_junction(Diagram *diagram, const char *node, const char *label) {
    put_once(diagram, JOIN(diagram->page,
                           "%s [label=\"%s\", shape=hexagon, fontsize=10, fillcolor=\"#fff6d9\", "
                           "height=0.3, margin=\"0.02,0.02\"]",
                           node, label));
}

static const char *selector_node(Diagram *diagram, const Target *selector) {
#define AS_WORD(id, word, english) word,
    static const char *const words[] = {ALGSIM_SELECTORS(AS_WORD)};
    Page *page = diagram->page;
    const char *node = JOIN(page, "selector%zu", selector->index);
    if (diagram->selector_drawn[selector->index]) return node;
    diagram->selector_drawn[selector->index] = true;
    put_junction(diagram, node, spelt(page->language, words[selector->selector]));
    LIST_EACH (option, selector->options) put_route(diagram, node, option->target, "", "");
    if (selector->selector != ALGSIM_SELECTOR_ALL) return node;

    const char *join = JOIN(page, "join%zu", selector->index);
    put_junction(diagram, join, SAY(page, "junção", "join"));
    LIST_EACH (member, selector->centres)
        put_arrow(diagram, diagram->centre_nodes[(*member)->index], join, "", "");
    put_arrows(diagram, join, &selector->onward, "", "");
    if (!selector->onward.count) put_arrow(diagram, join, exit_node(diagram, false), "", "");
    return node;
}

static void put_route(Diagram *diagram, const char *from, const Target *target, const char *label,
                      const char *style) {
    Page *page = diagram->page;
    if (target->kind == TARGET_SELECTOR && target->selector == ALGSIM_SELECTOR_CHOICE) {
        LIST_EACH (option, target->options)
            put_route(diagram, from, option->target,
                      joined_lines(page, label,
                                   word_percent(page, round(option->probability * 1e4) / 1e4)),
                      style);
        return;
    }
    const char *to = target->kind == TARGET_SELECTOR ? selector_node(diagram, target)
                     : target->kind == TARGET_CENTRE ? diagram->centre_nodes[target->index]
                     : target->kind == TARGET_STAGE
                         ? JOIN(page, "stage%zu", target->index)
                         : exit_node(diagram, target->kind == TARGET_LOSS);
    if (target->kind == TARGET_CENTRE && target->index == diagram->next_member &&
        strcmp(from, to) == 0)
        label = joined_lines(page, label, "[i] → [i+1]");
    put_arrow(diagram, from, to, label, style);
}

static const char *arrow_label(Diagram *diagram, const RouteEdge *edge, const char *label) {
    Page *page = diagram->page;
    for (size_t i = 0; i < edge->classes.count && i <= MOST_CLASSES; i++) {
        const char *name = diagram->model->classes.items[edge->classes.items[i]].name;
        label =
            joined_lines(page, label, i == MOST_CLASSES || !name ? "…" : shown_name(page, name));
    }
    if (edge->after_step)
        return joined_lines(page, label,
                            SAY(page, "plano (linha %d)", "plan (line %d)", edge->line));
    if (!edge->condition) return label;
    return joined_lines(page, label, SAY(page, "se (linha %d)", "if (line %d)", edge->line));
}

static void put_arrows(Diagram *diagram, const char *from, const RouteEdges *edges,
                       const char *label, const char *style) {
    LIST_EACH (edge, *edges)
        put_route(diagram, from, edge->target, arrow_label(diagram, edge, label), style);
}

static void put_source(Diagram *diagram, const Source *source) {
    Page *page = diagram->page;
    const char *node = JOIN(page, "source%td", source - diagram->model->sources.items);
    const char *name = diagram->model->single_queue ? SAY(page, "chegadas", "arrivals")
                                                    : shown_name(page, source->name);
    const char *unit = diagram->results->unit;
    double rate = source->closed ? NAN : source_rate(source);
    const char *detail = "";
    if (source->closed)
        detail = SAY(page, "população de %s", "population of %s",
                     word_given(page, value_number(source->property[ALGSIM_PROPERTY_SIZE], 0)));
    else if (isfinite(rate) && unit && *unit)
        detail = SAY(page, "%.4g por %s", "%.4g per %s", rate, shown_name(page, unit));
    put_once(diagram, JOIN(page, "%s [label=<%s>, shape=oval, fillcolor=\"#e1f3e6\"]", node,
                           joined_lines(page, JOIN(page, "<b>%s</b>", name), detail)));
    diagram->boxes++;
    put_arrows(diagram, node, &source->edges, "", "");
    if (!edges_always_route(&source->edges, source->first_class))
        put_arrow(diagram, node, exit_node(diagram, false), "", "");
    if (source->closed)
        put_arrow(diagram, exit_node(diagram, false), node, "", "style=dotted, constraint=false");
}

static const char *utilisation_bar(Page *page, double utilisation, const char *colour) {
    int full = (int)fmax(1, fmin(BAR_WIDTH - 1, round(BAR_WIDTH * utilisation)));
    const char *cell = "<td height=\"7\" fixedsize=\"true\"";
    return JOIN(page,
                "<tr><td><table border=\"0\" cellspacing=\"0\" cellpadding=\"0\" "
                "fixedsize=\"true\" width=\"%d\" height=\"7\"><tr>"
                "%s width=\"%d\" bgcolor=\"%s\"></td>%s width=\"%d\" bgcolor=\"#d5dbe1\"></td>"
                "</tr></table></td></tr>",
                BAR_WIDTH, cell, full, colour, cell, BAR_WIDTH - full);
}

static const char *with_row(Page *page, const char *rows, const char *text) {
    return JOIN(page, "%s<tr><td>%s</td></tr>", rows, text);
}

static const char *describing_rows(Page *page, const Centre *centre, const char *name,
                                   bool several) {
    const char *rows = with_row(
        page, "", JOIN(page, "<font point-size=\"14\"><b>%s</b></font>", shown_name(page, name)));
    const char *servers = word_servers(page, centre);
    if (several) servers = SAY(page, "%s cada", "%s each", servers);
    if (isfinite(centre->servers))
        servers = JOIN(page, "%s, %s", servers,
                       spelt(page->language, discipline_words[centre->discipline]));
    rows = with_row(page, rows, servers);
    if (isinf(centre->capacity)) return rows;
    return with_row(page, rows,
                    SAY(page, "capacidade %.0f%s", "capacity %.0f%s", centre->capacity,
                        centre->blocks ? SAY(page, ", bloqueia", ", blocks") : ""));
}

/* `array` is NULL for a box of one centre; otherwise `index` is its busiest member. */
static void put_box(Diagram *diagram, size_t index, const Declaration *array) {
    Page *page = diagram->page;
    const Results *results = diagram->results;
    const Centre *centre = &diagram->model->centres.items[index];
    const char *rows = describing_rows(
        page, centre, array ? findings_declared_name(page, array) : centre->name, array);
    bool overloaded = results->centres[index].overloaded,
         is_bottleneck = index == diagram->bottleneck && !centre->teams.count;
    const char *colour = overloaded ? "#c62828" : is_bottleneck ? "#d55e00" : "#0072b2";
    double highest = findings_metric(results, index, ALGSIM_METRIC_UTILISATION).value;
    double mean = array ? findings_mean(results, array, ALGSIM_METRIC_UTILISATION) : highest;
    if (!isnan(mean)) {
        rows = JOIN(page, "%s%s", rows, utilisation_bar(page, mean, colour));
        rows =
            with_row(page, rows, SAY(page, "utilização %.1f%%", "utilisation %.1f%%", 100 * mean));
        if (array)
            rows = with_row(page, rows,
                            SAY(page, "(a maior: %.1f%%)", "(highest: %.1f%%)", 100 * highest));
    }
    if (overloaded || is_bottleneck)
        rows = with_row(page, rows,
                        JOIN(page, "<font color=\"%s\">%s</font>", colour,
                             overloaded ? SAY(page, "sobrecarregado", "overloaded")
                                        : SAY(page, "gargalo", "bottleneck")));
    fprintf(page->stream,
            "  %s [%s, color=\"%s\", label=<<table border=\"0\" cellspacing=\"0\" "
            "cellpadding=\"1\">%s</table>>];\n",
            diagram->centre_nodes[index],
            array ? "shape=box3d, margin=0.14" : "style=\"filled,rounded\"", colour, rows);
    diagram->boxes++;
}

static const char *process_box(Page *page, const char *node, const char *name) {
    return JOIN(page, "%s [label=<%s<br/><b>%s</b>>, shape=component]", node,
                SAY(page, "processo", "process"), shown_name(page, name));
}

static void put_boxes(Diagram *diagram, const Declaration *declared) {
    Page *page = diagram->page;
    if (declared->kind == DECLARED_STAGE) {
        put_once(diagram,
                 process_box(page, JOIN(page, "stage%zu", declared->first), declared->name));
        diagram->boxes++;
    }
    if (declared->kind != DECLARED_CENTRE) return;
    bool as_one = declared->count > diagram->most_members;
    for (size_t i = declared->first; i < declared->first + declared->count; i++) {
        diagram->centre_nodes[i] = JOIN(page, "centre%zu", as_one ? declared->first : i);
        if (!as_one) put_box(diagram, i, NULL);
    }
    if (as_one)
        put_box(diagram, findings_busiest(diagram->results, declared->first, declared->count),
                declared);
}

static void put_routes_of_centre(Diagram *diagram, const Centre *centre, const char *node) {
    Page *page = diagram->page;
    diagram->next_member = (size_t)(centre - diagram->model->centres.items) + 1;
    const RouteEdges *onward = &centre->edges[ALGSIM_OUTLET_SERVED];
    put_arrows(diagram, node, onward, "", "");
    put_arrows(diagram, node, &centre->edges[ALGSIM_OUTLET_LOST],
               TR(page->language, "perdidos", "lost"), "style=dashed");
    put_arrows(diagram, node, &centre->edges[ALGSIM_OUTLET_ABANDONED],
               TR(page->language, "desistências", "gave up"), "style=dashed");
    /* Copies go on to their join, and processes to their next statement. */
    if (centre->forked || centre->held || centre->visited) return;
    LIST_EACH (visit, centre->visits)
        if (!edges_always_route(onward, visit->class_id))
            put_arrow(diagram, node, exit_node(diagram, false), "", "");
}

/* That of its stage or, for a process outside the routes, one of its own. */
static const char *process_node(Diagram *diagram, const char *name) {
    Page *page = diagram->page;
    for (size_t i = 0; i < diagram->model->stages.count; i++)
        if (strcmp(diagram->model->stages.items[i].process->name, name) == 0)
            return JOIN(page, "stage%zu", i);
    const char *node =
        JOIN(page, "process%016" PRIx64, checksum_add(CHECKSUM_START, name, strlen(name)));
    diagram->boxes += put_once(diagram, process_box(page, node, name));
    return node;
}

static void put_uses(Diagram *diagram, const Declaration *centres) {
    LIST_EACH (user, centres->users) {
        const char *node = process_node(diagram, *user);
        for (size_t i = centres->first; i < centres->first + centres->count; i++)
            put_arrow(diagram, node, diagram->centre_nodes[i],
                      TR(diagram->page->language, "usa", "uses"), "style=dotted, arrowhead=odot");
    }
}

/* A long array is one box, with the utilisation of its busiest member. */
static void put_teams(Diagram *diagram, const Declaration *declared) {
    Page *page = diagram->page;
    const Results *results = diagram->results;
    size_t centre = findings_bottleneck(results),
           step = declared->count > diagram->most_members ? declared->count : 1;
    const Centre *bottleneck = centre == NO_CENTRE ? NULL : findings_busiest_team(results, centre);
    for (size_t i = declared->first; i < declared->first + declared->count; i += step) {
        const Centre *first = &diagram->model->teams.items[i];
        const char *node = JOIN(page, "team%zu", i);
        bool is_bottleneck = bottleneck && bottleneck >= first && bottleneck < first + step;
        double highest = 0;
        for (const Centre *team = first; team < first + step; team++) {
            highest = fmax(highest, findings_of_team(results, team, ALGSIM_METRIC_UTILISATION));
            LIST_EACH (served, team->served)
                put_arrow(diagram, node, diagram->centre_nodes[*served],
                          TR(page->language, "atende", "serves"), "style=dotted, arrowhead=odot");
        }
        const char *colour = is_bottleneck ? "#d55e00" : "#0072b2";
        const char *rows = with_row(
            page, "",
            SAY(page, "equipe <b>%s</b>", "team <b>%s</b>",
                shown_name(page, step > 1 ? findings_declared_name(page, declared) : first->name)));
        rows = JOIN(page, "%s%s", with_row(page, rows, word_servers(page, first)),
                    utilisation_bar(page, highest, colour));
        rows = with_row(page, rows,
                        SAY(page, "utilização %.1f%%", "utilisation %.1f%%", 100 * highest));
        if (is_bottleneck)
            rows = with_row(page, rows,
                            SAY(page, "<font color=\"%s\">gargalo</font>",
                                "<font color=\"%s\">bottleneck</font>", colour));
        fprintf(page->stream,
                "  %s [shape=tab, color=\"%s\", label=<<table border=\"0\" cellspacing=\"0\" "
                "cellpadding=\"1\">%s</table>>];\n",
                node, colour, rows);
        diagram->boxes++;
    }
}

static size_t most_members_spelled_out(const Model *model) {
    size_t boxes = 0;
    LIST_EACH (declared, model->declarations)
        if (declared->kind == DECLARED_CENTRE)
            boxes += declared->count > FINDINGS_MOST_MEMBERS ? 1 : declared->count;
    return boxes > MOST_BOXES_SPELLED_OUT ? 1 : FINDINGS_MOST_MEMBERS;
}

size_t diagram_write(Page *page, const Results *results) {
    const Model *model = results->model;
    Diagram diagram = {.page = page,
                       .results = results,
                       .model = model,
                       .bottleneck =
                           model->centres.count > 1 ? findings_bottleneck(results) : NO_CENTRE,
                       .most_members = most_members_spelled_out(model),
                       .centre_nodes = NEW_ARRAY(&page->arena, const char *, model->centres.count),
                       .selector_drawn = NEW_ARRAY(&page->arena, bool, model->selectors.count)};
    fputs("digraph algsim {\n"
          "  graph [rankdir=LR, pad=0.2, nodesep=0.3, ranksep=0.4];\n"
          "  node [fontname=Arial, fontsize=11, shape=box, style=filled, fillcolor=\"#f7f9fb\", "
          "color=\"#7b8794\"];\n"
          "  edge [fontname=Arial, fontsize=10, color=\"#52606d\", arrowsize=0.8];\n",
          page->stream);
    LIST_EACH (declared, model->declarations) put_boxes(&diagram, declared);
    LIST_EACH (source, model->sources) put_source(&diagram, source);
    for (size_t i = 0; i < model->centres.count; i++)
        put_routes_of_centre(&diagram, &model->centres.items[i], diagram.centre_nodes[i]);
    for (size_t i = 0; i < model->stages.count; i++) {
        const RouteEdges *onward = &model->stages.items[i].edges;
        const char *node = JOIN(page, "stage%zu", i);
        put_arrows(&diagram, node, onward, "", "");
        if (!onward->count) put_arrow(&diagram, node, exit_node(&diagram, false), "", "");
    }
    LIST_EACH (declared, model->declarations) put_uses(&diagram, declared);
    LIST_EACH (declared, model->declarations)
        if (declared->kind == DECLARED_TEAM) put_teams(&diagram, declared);
    fputs("}\n", page->stream);
    tdestroy(diagram.statements, keep_text);
    return diagram.edges > diagram.boxes ? diagram.edges : diagram.boxes;
}
