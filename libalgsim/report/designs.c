#include "report/designs.h"

#include "report/wording.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_NAMED = 3, MOST_CHANGES = 4 };
/* A slack this small, beside its value, is the allowance for rounding. */
static const double NO_SLACK = 1e-10;

void designs_free(Optimum *optimum) {
    if (optimum) arena_free(&optimum->arena);
    free(optimum);
}

static const char *array_at(const Optimum *optimum, size_t index) {
    return index < optimum->variables.count ? optimum->variables.items[index].array : NULL;
}

static const char *values_text(Arena *arena, const Optimum *optimum, const double *values) {
    MemoryFile text;
    FILE *stream = memory_file_open(&text);
    for (size_t i = 0; i < optimum->variables.count; i++) {
        const char *array = array_at(optimum, i);
        if (i) fputs(", ", stream);
        if (!array)
            fprintf(stream, "%s = ", optimum->variables.items[i].name);
        else if (array != array_at(optimum, i - 1))
            fprintf(stream, "%s = [", array);
        fprintf(stream, "%.15g%s", values[i],
                array && array != array_at(optimum, i + 1) ? "]" : "");
    }
    const char *kept = arena_printf(arena, "%s", memory_file_close(&text));
    free(text.bytes);
    return kept;
}

const char *designs_text(Arena *arena, const Optimum *optimum) {
    return values_text(arena, optimum, optimum->values);
}

static const char *with_margin(Page *page, Estimate estimate, bool is_difference) {
    if (isnan(estimate.value)) return "-";
    if (isnan(estimate.low))
        return JOIN(page, "%s%.10g", is_difference && estimate.value > 0 ? "+" : "",
                    estimate.value);
    EstimateWords words = word_estimate(page, estimate, false, is_difference);
    return JOIN(page, "%s ± %s", words.value, words.margin);
}

static const char *value_text(Page *page, const Requirement *requirement) {
    double value = requirement->value, margin = requirement->slack.high - requirement->slack.value;
    return with_margin(page, (Estimate){value, value - margin, value + margin, NAN}, false);
}

static bool is_missed(const Requirement *requirement) { return requirement->slack.value < 0; }
static bool is_marginal(const Requirement *requirement) { return requirement->slack.low < 0; }

/* A line for each of the first few; empty where there is none. */
static const char *list_requirements(Page *page, const Optimum *optimum,
                                     bool (*is_listed)(const Requirement *)) {
    const char *text = "";
    size_t count = 0;
    LIST_EACH (requirement, optimum->requirements)
        if (is_listed(requirement) && count++ < MOST_NAMED)
            text = SAY(page, "%s\n  %s: dá %s", "%s\n  %s: gives %s", text,
                       quote_plain(&page->arena, requirement->text), value_text(page, requirement));
    if (count <= MOST_NAMED) return text;
    return SAY(page, "%s\n  e mais %zu", "%s\n  and %zu more", text, count - MOST_NAMED);
}

const char *designs_nearest(Arena *arena, const Optimum *optimum, Language language) {
    Page page = {.language = language};
    const char *missed = list_requirements(&page, optimum, is_missed);
    if (!*missed) missed = list_requirements(&page, optimum, is_marginal);
    const char *text = arena_printf(arena, "%s%s", designs_text(arena, optimum), missed);
    arena_free(&page.arena);
    return text;
}

static const char *cut_short_note(Page *page) {
    return SAY(page, "a busca parou no seu limite de soluções, e pode haver uma melhor",
               "the search stopped at its limit of designs, and there may be a better one");
}

char *designs_warnings(const Optimum *optimum, Language language) {
    Page page = {.language = language};
    const char *marginal = list_requirements(&page, optimum, is_marginal), *text = "";
    if (*marginal)
        text = SAY(&page, "aviso: com %s, há requisitos atendidos só dentro da margem:%s\n",
                   "warning: with %s, some requirements are met only within their margin:%s\n",
                   designs_text(&page.arena, optimum), marginal);
    if (optimum->was_cut_short)
        text = SAY(&page, "%saviso: %s\n", "%swarning: %s\n", text, cut_short_note(&page));
    char *warnings = *text ? memory_printf("%s", text) : NULL;
    arena_free(&page.arena);
    return warnings;
}

static void tell_requirements(Page *page, const Optimum *optimum) {
    Table table = {.titles.cell = {SAY(page, "Requisito", "Requirement"),
                                   SAY(page, "Valor", "Value"), SAY(page, "Folga", "Slack")}};
    bool has_marginal = false;
    LIST_EACH (requirement, optimum->requirements) {
        double slack = requirement->slack.value;
        if (fabs(slack) < NO_SLACK * fmax(fabs(requirement->value), NO_SLACK)) slack = 0;
        has_marginal |= is_marginal(requirement);
        ARENA_PUSH(&page->arena, table.rows,
                   (TableRow){{requirement->text, value_text(page, requirement),
                               isnan(slack) ? "-" : JOIN(page, "%.3g", slack),
                               is_marginal(requirement) ? "!" : NULL},
                              false});
    }
    page_blank_line(page);
    page_table(page, &table);
    if (!has_marginal) return;
    page_blank_line(page);
    page_note(page, "!",
              SAY(page,
                  "Atendido só dentro da margem: o valor verdadeiro pode ficar aquém. Para "
                  "decidir, aumente replicacoes; para ter folga, exija um pouco mais.",
                  "Met only within its margin: the true value may fall short. To settle it, raise "
                  "replicacoes; to be safe, require a little more."));
}

/* Where it differs from the chosen design, unless that is nearly everywhere. */
static const char *changes_text(Page *page, const Optimum *optimum, const double *values) {
    const char *text = "";
    size_t count = 0;
    for (size_t i = 0; i < optimum->variables.count; i++)
        if (values[i] != optimum->values[i] && count++ < MOST_CHANGES)
            text = JOIN(page, "%s%s%s = %.15g", text, count > 1 ? ", " : "",
                        optimum->variables.items[i].name, values[i]);
    if (!count) return SAY(page, "a escolhida", "the one chosen");
    if (count > MOST_CHANGES) return values_text(&page->arena, optimum, values);
    return count == optimum->variables.count
               ? text
               : SAY(page, "a escolhida, mas com %s", "the one chosen, but with %s", text);
}

static void tell_alternatives(Page *page, const Optimum *optimum) {
    page_heading(page, SAY(page, "As melhores soluções, como a busca as viu",
                           "The best designs, as the search saw them"));
    Table table = {.titles.cell = {SAY(page, "Solução", "Design"),
                                   SAY(page, "Objetivo", "Objective"),
                                   SAY(page, "Diferença", "Difference"),
                                   SAY(page, "Menor folga", "Least slack"),
                                   SAY(page, "Replicações", "Replications")}};
    for (size_t i = 0; i < optimum->alternatives.count; i++) {
        const Alternative *each = &optimum->alternatives.items[i];
        ARENA_PUSH(
            &page->arena, table.rows,
            (TableRow){
                {JOIN(page, "%zu", i + 1), with_margin(page, each->objective, false),
                 i ? with_margin(page, each->difference, true) : NULL,
                 isnan(each->least_slack.value) ? NULL : with_margin(page, each->least_slack, true),
                 JOIN(page, "%" PRIu64, each->replications)},
                false});
    }
    page_table(page, &table);
    page_blank_line(page);
    for (size_t i = 0; i < optimum->alternatives.count; i++) {
        const Alternative *each = &optimum->alternatives.items[i];
        page_note(
            page, JOIN(page, "%zu", i + 1),
            JOIN(page, "%s%s", changes_text(page, optimum, each->values),
                 each->least_slack.value < 0 ? SAY(page, " (inviável)", " (infeasible)") : ""));
    }
}

void designs_tell(Page *page, const Optimum *optimum) {
    page_heading(page, SAY(page, "Otimização", "Optimisation"));
    page_definition(page, SAY(page, "Solução", "Design"), designs_text(&page->arena, optimum));
    page_definition(
        page, optimum->maximises ? SAY(page, "Máximo", "Maximum") : SAY(page, "Mínimo", "Minimum"),
        JOIN(page, "%s = %s", optimum->goal, with_margin(page, optimum->objective, false)));
    page_definition(
        page, SAY(page, "Busca", "Search"),
        SAY(page,
            "soluções simuladas: %zu, em %" PRIu64 " replicações; descartadas por sobrecarga: %zu",
            "designs simulated: %zu, in %" PRIu64 " replications; dropped as overloaded: %zu",
            optimum->simulated, optimum->search_replications, optimum->overloaded));
    page_definition(page, SAY(page, "Confirmação", "Confirmed"),
                    SAY(page, "%" PRIu64 " replicações, com números aleatórios novos",
                        "on %" PRIu64 " replications, with fresh random numbers",
                        optimum->confirming_replications));
    if (optimum->was_cut_short)
        page_definition(page, SAY(page, "Aviso", "Warning"), cut_short_note(page));
    if (optimum->requirements.count) tell_requirements(page, optimum);
    tell_alternatives(page, optimum);
}

void designs_tell_briefly(Page *page, const Optimum *optimum) {
    page_note(page, "->",
              SAY(page, "%s; objetivo %s", "%s; objective %s", designs_text(&page->arena, optimum),
                  with_margin(page, optimum->objective, false)));
}
