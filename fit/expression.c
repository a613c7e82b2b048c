/* Fits and rates go in; expressions to paste into a model come out. */
#include "study.h"

#include <math.h>
#include <string.h>

enum { DIGITS = 4 };

static const char *rounded(FitStudy *study, double number, double scale,
                           double (*to_whole)(double)) {
    if (isinf(number)) return spelt(study->page.language, "infinito");
    if (number == 0) return "0";
    int decimals = DIGITS - 1 - (int)floor(log10(fmin(fabs(number), scale)));
    if (decimals < 0) decimals = 0;
    double power = pow(10, decimals), shifted = number * power;
    /* A bound that the search left a hair from a round number is that number. */
    shifted = fabs(shifted - round(shifted)) < 1e-4 ? round(shifted) : to_whole(shifted);
    return JOIN(&study->page, "%.15g", shifted / power);
}

const char *expression_number(FitStudy *study, double number, double scale) {
    return rounded(study, number, scale, round);
}

const char *expression_of_fit(FitStudy *study, const Fit *fit) {
    Page *page = &study->page;
    const Ranking *ranking = &study->ranking;
    const Family *family = fit->member.family;
    const char *text = JOIN(page, "%s(", spelt(page->language, family->word));
    for (size_t i = 0; family->arguments[i]; i++) {
        char role = family->arguments[i];
        /* Bounds move outwards, so that they still hold the data and the mode. */
        text = JOIN(page, "%s%s%s", text, i ? ", " : "",
                    rounded(study, fit->member.arguments[i],
                            role == 'n' ? INFINITY : 10 * ranking->sample.deviation,
                            role == 'l'   ? floor
                            : role == 'u' ? ceil
                                          : round));
    }
    return JOIN(page, "%s)", text);
}

static const char *with_zeros(Page *page, const Ranking *ranking, const char *others) {
    if (!ranking->has_zeros_apart) return others;
    double share = (double)ranking->zeros / (double)ranking->count;
    int decimals = DIGITS - 1 - (int)floor(log10(fmin(share, 1 - share)));
    share = round(share * pow(10, decimals)) / pow(10, decimals);
    return JOIN(page, spelt(page->language, "discreta([0, 1], [%.12g, %.12g]) * %s"), share,
                1 - share, others);
}

static const char *quoted(Page *page, const char *text) {
    char *literal = arena_zeroed(&page->arena, 2, strlen(text) + 2), *end = literal;
    *end++ = '"';
    for (; *text; text++) {
        if (strchr("\"\\\n", *text)) *end++ = '\\';
        *end++ = *text == '\n' ? 'n' : *text;
    }
    *end = '"';
    return literal;
}

/* For values that are in no column. Each is the mean of its share of the data, so the mean is kept;
 * the shares shrink towards the top, where the long times are. */
static const char *as_discrete(FitStudy *study) {
    static const int per_thousand[] = {50, 50, 50, 50, 50, 50, 50, 50, 50, 50, 50, 50, 50,
                                       50, 50, 50, 50, 50, 30, 25, 20, 12, 7,  4,  2};
    Page *page = &study->page;
    const Ranking *ranking = &study->ranking;
    const char *values = "", *shares = "";
    double count = (double)ranking->count, from = 0;
    for (size_t k = 0; k < COUNT_OF(per_thousand); k++) {
        double size = per_thousand[k] * count / 1000, sum = 0;
        for (size_t i = (size_t)from; (double)i < from + size && i < ranking->count; i++)
            sum += ranking->sorted[i] * (fmin((double)i + 1, from + size) - fmax((double)i, from));
        from += size;
        values = JOIN(page, "%s%s%s", values, k ? ", " : "",
                      expression_number(study, sum / size, 10 * ranking->deviation));
        shares = JOIN(page, "%s%s%g", shares, k ? ", " : "", per_thousand[k] / 1000.0);
    }
    return JOIN(page, spelt(page->language, "discreta([%s], [%s])"), values, shares);
}

const char *expression_recommended(FitStudy *study) {
    Page *page = &study->page;
    const FitOptions *options = &study->options;
    const Ranking *ranking = &study->ranking;
    if (ranking->is_accepted)
        return with_zeros(page, ranking, expression_of_fit(study, ranking->favourite));
    if (ranking->deviation <= 1e-9 * fabs(ranking->mean))
        return JOIN(page, spelt(page->language, "constante(%.10g)"), ranking->mean);
    if (study->are_gaps || options->minus) return as_discrete(study);
    const char *file = quoted(page, options->file);
    if (!options->column) return JOIN(page, spelt(page->language, "empirica(%s)"), file);
    return JOIN(page, spelt(page->language, "empirica(%s, %s)"), file,
                fit_column_number(options->column) ? options->column
                                                   : quoted(page, options->column));
}

const char *expression_of_rates(FitStudy *study) {
    PageAside aside;
    page_begin_aside(&study->page, &aside);
    fprintf(study->page.stream, spelt(study->page.language, "por_periodo(%.15g, ["),
            study->request.period);
    for (size_t i = 0; i < study->rates.periods; i++)
        fprintf(study->page.stream, "%s%s", i ? ", " : "",
                expression_number(study, study->rates.rates[i], INFINITY));
    fputs("])", study->page.stream);
    return page_end_aside(&study->page, &aside);
}
