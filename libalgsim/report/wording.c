#include "report/wording.h"

#include "report/decimal.h"
#include "report/records.h"

#include <math.h>

enum { LEAST_DIGITS = 4, MOST_DIGITS = 7 };

const char *word_given(Page *page, double number) {
    if (isinf(number)) return TR(page->language, "infinito", "infinite");
    char text[DECIMAL_ROOM];
    *decimal_real(text, number, fabs(number) >= 1e5 && fabs(number) < 1e12 ? 12 : 6) = '\0';
    return JOIN(page, "%s", text);
}

const char *word_time(Page *page, const Results *results, double time) {
    const char *unit = results->unit ? results->unit : "";
    return JOIN(page, "%s%s%s", word_given(page, time), *unit ? " " : "", unit);
}

const char *word_load(Page *page, double load) {
    return SAY(page, "%s por servidor", "%s per server",
               isinf(load) ? "∞" : JOIN(page, "%.4g", load));
}

const char *word_machine_time(Page *page, double seconds) {
    return SAY(page, "Tempo de máquina: %.*f s.", "Machine time: %.*f s.", seconds < 0.01 ? 5 : 3,
               seconds);
}

const char *word_percent(Page *page, double fraction) {
    return JOIN(page, "%s%%", word_given(page, 100 * fraction));
}

const char *word_confidence(Page *page, double confidence) {
    return SAY(page, "IC de %s", "%s interval", word_percent(page, confidence));
}

static int magnitude(double number) { return number == 0 ? 0 : (int)floor(log10(fabs(number))); }

static const char *with_decimals(Page *page, double number, int decimals, bool with_sign) {
    if (!isfinite(number)) return "";
    if (number == 0) return "0";
    const char *sign = with_sign && number > 0 ? "+" : "";
    if (fabs(number) >= 1e12 || decimals > 8) return JOIN(page, "%s%.3e", sign, number);
    return JOIN(page, "%s%.*f", sign, decimals > 0 ? decimals : 0, number);
}

static int decimals_for(Estimate estimate, bool is_count) {
    double margin = (estimate.high - estimate.low) / 2;
    if (!isfinite(margin)) margin = 0;
    double leading = isfinite(estimate.value) ? estimate.value : 0;
    if (is_count && leading == floor(leading) && (margin == 0 || margin >= 2)) return 0;
    /* A value that is lost in its own margin, as a difference may be, needs no finer digits. */
    if (margin > fabs(leading)) return 2 - magnitude(margin);
    int least = LEAST_DIGITS - 1 - magnitude(leading);
    if (!(margin > 1e-12 * fabs(leading))) return least;
    int wanted = -magnitude(margin), most = least + MOST_DIGITS - LEAST_DIGITS;
    return wanted < least ? least : wanted > most ? most : wanted;
}

const char *word_measured(Page *page, double number) {
    return word_estimate(page, (Estimate){number, NAN, NAN, NAN}, false, false).value;
}

/* With the value's decimals, unless they would show too little of it. */
static const char *word_exact(Page *page, Estimate estimate, int decimals, bool is_difference) {
    if (!isfinite(estimate.exact)) return estimate.exact > 0 ? "∞" : "";
    int own = LEAST_DIGITS - 1 - magnitude(estimate.exact);
    bool stands_alone = own > decimals + 1 || !(fabs(estimate.value) > 0);
    return with_decimals(page, estimate.exact, stands_alone ? own : decimals, is_difference);
}

static EstimateWords words_with(Page *page, Estimate estimate, int decimals, bool is_difference) {
    EstimateWords words = {with_decimals(page, estimate.value, decimals, is_difference), "", "",
                           ""};
    if (!*words.value) words.value = "-";
    if (!isfinite(estimate.low) || !isfinite(estimate.high)) return words;
    words.interval =
        SAY(page, "%s a %s", "%s to %s", with_decimals(page, estimate.low, decimals, is_difference),
            with_decimals(page, estimate.high, decimals, is_difference));
    double margin = fmax(estimate.high - estimate.value, estimate.value - estimate.low);
    words.margin = with_decimals(page, margin, decimals, false);
    return words;
}

EstimateWords word_estimate(Page *page, Estimate estimate, bool is_count, bool is_difference) {
    int decimals = decimals_for(estimate, is_count);
    EstimateWords words = words_with(page, estimate, decimals, is_difference);
    words.exact = word_exact(page, estimate, decimals, is_difference);
    return words;
}

EstimateWords word_share(Page *page, Estimate estimate, bool is_difference) {
    enum { DECIMALS = 6 };
    EstimateWords words = words_with(page, estimate, DECIMALS, is_difference);
    words.exact = with_decimals(page, estimate.exact, DECIMALS, is_difference);
    return words;
}

const char *word_parameters(Page *page, const ReportOptions *options, const ReportValue *values,
                            ColumnChoice choice) {
    PageAside aside;
    page_begin_aside(page, &aside);
    const char *separator = "";
    for (size_t i = 0; i < options->column_count; i++) {
        int sweep = options->columns[i].sweep;
        ColumnChoice kind = sweep > 1 ? COLUMNS_SWEPT_LATER
                            : sweep   ? COLUMNS_SWEPT_FIRST
                                      : COLUMNS_FIXED;
        const char *name = options->columns[i].name;
        bool is_told_anyway = !sweep && (strcmp(name, spelt(page->language, "replicacoes")) == 0 ||
                                         strcmp(name, spelt(page->language, "semente")) == 0);
        if (choice == COLUMNS_SWEPT_LATER && options->columns[i].is_labelled) continue;
        if (!values[i].known || !(choice & kind) || is_told_anyway) continue;
        fprintf(page->stream, "%s%s = %s", separator, name,
                records_value_text(&page->arena, page->language, &values[i]));
        separator = ", ";
    }
    return page_end_aside(page, &aside);
}
