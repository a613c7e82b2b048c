/* A study goes in; its report, its table as CSV, or just its expression comes out. */
#include "study.h"

#include <math.h>
#include <string.h>

enum { FEW_VALUES = 30 };

/* Where the output is for a program to read, notes go to standard error. */
static void note(FitStudy *study, const char *text) {
    Page *page = &study->page;
    if (study->options.best || study->options.csv)
        fprintf(stderr, "algsim-fit: %s: %s\n", TR(page->language, "nota", "note"), text);
    else
        page_note(page, "*", text);
}

static const char *figure(FitStudy *study, double number) {
    return expression_number(
        study, number, study->ranking.deviation != 0 ? 10 * study->ranking.deviation : INFINITY);
}

static void note_dependence(FitStudy *study) {
    Page *page = &study->page;
    const Dependence *found = &study->dependence;
    if (found->is_sorted)
        note(study, SAY(page,
                        "Os valores estão em ordem, o que esconde tendência e autocorrelação. Se "
                        "são instantes de chegada, use --gaps ou --period.",
                        "The values are sorted, which hides drift and autocorrelation. If they are "
                        "arrival times, use --gaps or --period."));
    if (found->drifts)
        note(study,
             SAY(page,
                 "Os dados têm tendência: a média varia de %s a %s entre %zu trechos do arquivo. "
                 "Uma só distribuição esconde os piores momentos; %s.",
                 "The data drift: their mean varies from %s to %s among %zu stretches of the file. "
                 "One distribution hides the worst times; %s.",
                 figure(study, found->lowest_mean), figure(study, found->highest_mean),
                 found->stretches,
                 study->are_gaps ? TR(page->language, "use --period", "use --period")
                                 : TR(page->language, "ajuste cada trecho à parte, ou use traco",
                                      "fit each stretch apart, or use traco")));
    if (found->is_autocorrelated)
        note(study,
             SAY(page,
                 "Os dados têm autocorrelação (%.2f entre vizinhos). Sorteios independentes darão "
                 "filas %s que as reais, e o valor-p não é confiável; %s.",
                 "The data have autocorrelation (%.2f between neighbours). Independent draws will "
                 "give %s queues than the real ones, and the p-value is not reliable; %s.",
                 found->correlation,
                 found->correlation > 0 ? TR(page->language, "menores", "shorter")
                                        : TR(page->language, "maiores", "longer"),
                 study->are_gaps
                     ? TR(page->language, "use --period, ou instantes traco(...)",
                          "use --period, or instantes traco(...)")
                     : TR(page->language, "traco mantém a ordem", "traco keeps the order")));
}

/* Of the sum, and over the next largest value. */
static const double OUTLYING_SHARE = 0.05, OUTLYING_RATIO = 10;

static void note_values(FitStudy *study) {
    Page *page = &study->page;
    const Ranking *ranking = &study->ranking;
    if (ranking->zeros)
        note(study,
             SAY(page, "Há zeros: %zu de %zu valores (%.3g%%). %s %s",
                 "There are zeros: %zu of %zu values (%.3g%%). %s %s", ranking->zeros,
                 ranking->count, 100.0 * (double)ranking->zeros / (double)ranking->count,
                 ranking->has_zeros_apart
                     ? TR(page->language,
                          "O ajuste é dos outros valores, e a expressão sorteia os zeros à parte.",
                          "The fit is of the other values, and the expression draws the zeros "
                          "apart.")
                     : TR(page->language, "Entram no ajuste como valores pequenos, arredondados.",
                          "They enter the fit as small values that were rounded."),
                 study->are_gaps
                     ? TR(page->language, "Se são clientes que chegam juntos, use lote.",
                          "If they are customers who arrive together, use lote.")
                     : TR(page->language, "Se são falhas do registro, apague-os.",
                          "If they are faults of the log, delete them.")));
    if (ranking->sorted[0] < 0)
        note(study, SAY(page, "Há valores negativos, que uma duração não pode ter.",
                        "There are negative values, which a duration cannot have."));
    double largest = ranking->sorted[ranking->count - 1];
    double share = largest / (ranking->mean * (double)ranking->count);
    if (ranking->sorted[0] >= 0 && ranking->count >= FEW_VALUES && share > OUTLYING_SHARE &&
        largest > OUTLYING_RATIO * ranking->sorted[ranking->count - 2])
        note(study,
             SAY(page,
                 "O maior valor, %s, faz sozinho %.0f%% da média. Se é uma falha do registro, "
                 "apague-o; se não, os dados são poucos para uma cauda tão pesada.",
                 "The largest value, %s, alone makes %.0f%% of the mean. If it is a fault of "
                 "the log, delete it; if not, the data are too few for so heavy a tail.",
                 figure(study, largest), 100 * share));
    if (study->tick > 0)
        note(study,
             SAY(page,
                 "Muitos instantes coincidem, pois são múltiplos de %.4g; cada um foi posto ao "
                 "acaso dentro do seu intervalo. O ajuste não vê o que se passa em menos tempo.",
                 "Many instants coincide, since they are multiples of %.4g; each was placed at "
                 "random within its interval. The fit cannot see what happens in less time.",
                 study->tick));
    if (study->nights)
        note(study,
             SAY(page,
                 "Intervalos deixados de fora, por irem de um dia de atividade ao seguinte: %zu.",
                 "Gaps left out, since they run from one working day to the next: %zu.",
                 study->nights));
    if (ranking->count < FEW_VALUES)
        note(study, SAY(page,
                        "Com só %zu valores, os dados mal distinguem as famílias, e a própria "
                        "média é incerta.",
                        "With only %zu values, the data hardly tell the families apart, and even "
                        "the mean is uncertain.",
                        ranking->count));
}

static const char *verdict(FitStudy *study) {
    Page *page = &study->page;
    const Ranking *ranking = &study->ranking;
    if (!ranking->favourite)
        return SAY(page, "Há poucos valores diferentes para ajustar uma distribuição. Use:",
                   "There are too few different values to fit a distribution. Use:");
    const char *word = spelt(page->language, ranking->favourite->member.family->word);
    if (!ranking->is_accepted)
        return SAY(page,
                   "Nenhuma distribuição se ajusta: o teste de Anderson-Darling rejeita até a "
                   "melhor, %s (p < %g). Use os próprios dados:",
                   "No distribution fits: the Anderson-Darling test rejects even the best, %s (p < "
                   "%g). Use the data themselves:",
                   word, LEAST_P_VALUE);
    const char *choice = ranking->favourite == ranking->fits.items
                             ? ""
                             : SAY(page, "O que a primeira ganha não justifica mais parâmetros. ",
                                   "What the first gains does not justify more parameters. ");
    if (ranking->p_value <= LEAST_P_VALUE)
        return SAY(page,
                   "%sCom tantos valores, o teste de Anderson-Darling rejeita %s (p < %g), mas a "
                   "diferença é pequena. Recomendada:",
                   "%sWith so many values, the Anderson-Darling test rejects %s (p < %g), but the "
                   "difference is small. Recommended:",
                   choice, word, LEAST_P_VALUE);
    return SAY(page,
               "%sO teste de Anderson-Darling dá a %s p = %.2g, levando em conta que os parâmetros "
               "foram estimados. Recomendada:",
               "%sThe Anderson-Darling test gives %s p = %.2g, allowing for the parameters having "
               "been estimated. Recommended:",
               choice, word, ranking->p_value);
}

static void print_fit_table(FitStudy *study) {
    Page *page = &study->page;
    const Ranking *ranking = &study->ranking;
    Table table = {.titles.cell = {TR(page->language, "Distribuição", "Distribution"), "AIC",
                                   "ΔAIC", "K-S", "A-D"}};
    LIST_EACH (fit, ranking->fits)
        ARENA_PUSH(
            &page->arena, table.rows,
            (TableRow){.cell = {expression_of_fit(study, fit), JOIN(page, "%.1f", fit->aic),
                                JOIN(page, "%.1f", fmax(fit->aic - ranking->fits.items->aic, 0)),
                                JOIN(page, "%.4f", fit->distances.kolmogorov_smirnov),
                                JOIN(page, "%.2f", fit->distances.anderson_darling)}});
    page_table(page, &table);
}

static void print_fit_records(FitStudy *study) {
    const Ranking *ranking = &study->ranking;
    Language language = study->page.language;
    puts(TR(
        language,
        "distribuicao,expressao,aic,ks,ad,valor_p,argumento_1,argumento_2,argumento_3,argumento_4",
        "distribution,expression,aic,ks,ad,p_value,argument_1,argument_2,argument_3,argument_4"));
    LIST_EACH (fit, ranking->fits) {
        const Family *family = fit->member.family;
        printf("%s,%s,%.12g,%.10g,%.10g,", spelt(language, family->word),
               quote_csv(&study->page.arena, expression_of_fit(study, fit)), fit->aic,
               fit->distances.kolmogorov_smirnov, fit->distances.anderson_darling);
        if (fit == ranking->favourite) printf("%.3g", ranking->p_value);
        for (size_t i = 0; i < MOST_ARGUMENTS; i++) {
            putchar(',');
            if (i < strlen(family->arguments)) printf("%.10g", fit->member.arguments[i]);
        }
        putchar('\n');
    }
}

/* On one line however long, so that it can be copied. */
static void print_expression(FitStudy *study, const char *expression) {
    printf(study->options.best ? "%s\n" : "\n    %s\n\n", expression);
}

static void print_fit_report(FitStudy *study) {
    Page *page = &study->page;
    const Ranking *ranking = &study->ranking;
    page_title(page, study->title);
    page_paragraph(
        page,
        SAY(page, "%zu valores%s%s, de %s a %s, com média %s e desvio %s.%s",
            "%zu values%s%s, from %s to %s, with mean %s and deviation %s.%s", ranking->count,
            study->has_times ? TR(page->language, " em ", " in ") : "",
            study->has_times ? study->options.unit : "", figure(study, ranking->sorted[0]),
            figure(study, ranking->sorted[ranking->count - 1]), figure(study, ranking->mean),
            figure(study, ranking->deviation),
            ranking->sample.is_coarse && ranking->favourite
                ? SAY(page, " São múltiplos de %.4g, e o ajuste leva em conta o arredondamento.",
                      " They are multiples of %.4g, and the fit allows for the rounding.",
                      ranking->sample.step)
                : ""));
    page_blank_line(page);
    print_fit_table(study);
    if (ranking->fits.count) page_blank_line(page);
    page_paragraph(page, verdict(study));
}

void print_fits(FitStudy *study) {
    if (study->options.csv) {
        print_fit_records(study);
    } else {
        if (!study->options.best) print_fit_report(study);
        print_expression(study, expression_recommended(study));
    }
    note_dependence(study);
    note_values(study);
}

static void print_rate_records(const FitStudy *study) {
    const Rates *rates = &study->rates;
    double period = study->request.period;
    puts(TR(study->page.language, "periodo,inicio,fim,chegadas,taxa",
            "period,start,end,arrivals,rate"));
    for (size_t i = 0; i < rates->periods; i++)
        printf("%zu,%.10g,%.10g,%.0f,%.10g\n", i + 1, (double)i * period, (double)(i + 1) * period,
               rates->arrivals[i], rates->rates[i]);
}

static const char *period_start(FitStudy *study, size_t period) {
    double time = study->rates.start + (double)period * study->request.period;
    if (study->request.hour == 0) return JOIN(&study->page, "%.10g", time);
    long seconds = lround(time / study->request.hour * 3600) % (24L * 3600);
    return JOIN(&study->page, seconds % 60 ? "%02ld:%02ld:%02ld" : "%02ld:%02ld", seconds / 3600,
                seconds / 60 % 60, seconds % 60);
}

static void print_rate_report(FitStudy *study) {
    Page *page = &study->page;
    const Rates *rates = &study->rates;
    page_title(page, study->title);
    page_paragraph(page, SAY(page, "Taxas por %s. %s com chegadas: %zu.",
                             "Rates per %s. %s with arrivals: %zu.", study->options.unit,
                             study->request.is_whole ? TR(page->language, "Ciclos", "Cycles")
                                                     : TR(page->language, "Dias", "Days"),
                             rates->days));
    page_blank_line(page);
    Table table = {.titles.cell = {TR(page->language, "Início", "Start"),
                                   TR(page->language, "Chegadas", "Arrivals"),
                                   TR(page->language, "Taxa", "Rate"),
                                   TR(page->language, "Erro padrão", "Standard error")}};
    for (size_t i = 0; i < rates->periods; i++)
        ARENA_PUSH(
            &page->arena, table.rows,
            (TableRow){.cell = {period_start(study, i), JOIN(page, "%.0f", rates->arrivals[i]),
                                JOIN(page, "%#.4g", rates->rates[i]),
                                rates->arrivals[i] > 0
                                    ? JOIN(page, "%.1f%%", 100 / sqrt(rates->arrivals[i]))
                                    : ""}});
    page_table(page, &table);
}

void print_rates(FitStudy *study) {
    Page *page = &study->page;
    const Rates *rates = &study->rates;
    if (study->options.csv) {
        print_rate_records(study);
    } else {
        if (!study->options.best) print_rate_report(study);
        print_expression(study, expression_of_rates(study));
    }
    if (rates->start != 0 && isnan(study->options.start_hour))
        note(study,
             SAY(page,
                 "O primeiro período começa às %s; escreva defina hora_inicial %.10g; no modelo.",
                 "The first period starts at %s; write defina hora_inicial %.10g; in the model.",
                 period_start(study, 0), rates->start / study->request.hour));
    if (rates->starts_late || rates->ends_early)
        note(study, SAY(page,
                        "O registro não cobre todo o primeiro ou o último dia; só o tempo coberto "
                        "conta nas taxas.",
                        "The log does not cover all of its first or last day; only the time "
                        "covered counts in the rates."));
    if (rates->days_differ)
        note(study, SAY(page,
                        "Os dias diferem mais que por acaso, de %.0f a %.0f chegadas. A média "
                        "esconde os piores; simule-os também, multiplicando as taxas.",
                        "The days differ by more than chance, from %.0f to %.0f arrivals. The mean "
                        "hides the worst; simulate those too, by scaling the rates.",
                        rates->fewest, rates->most));
}
