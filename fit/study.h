/* One run of algsim-fit: what it found, and the ways of showing that. */
#ifndef FIT_STUDY_H
#define FIT_STUDY_H

#include "dependence.h"
#include "options.h"
#include "ranking.h"
#include "rates.h"
#include "report/page.h"

typedef struct FitStudy {
    AlgSim sim; /* first, so that the context leads back here */
    FitOptions options;
    Page page;
    const char *title;
    bool has_times; /* so its figures are in the unit */

    /* Of a distribution. */
    bool are_gaps;
    size_t nights; /* gaps left out */
    double tick;   /* within which the instants were spread; or 0 */
    Ranking ranking;
    Dependence dependence;

    /* Of --period. */
    RatesRequest request;
    Rates rates;
} FitStudy;

/* In the page's arena. Sets the study's nights and tick. */
const double *gaps_between(FitStudy *study, const DataColumn *instants, size_t *count);

/* These are text of the language, in the page's arena. */
const char *expression_of_fit(FitStudy *study, const Fit *fit);
/* The favourite if it fits, and otherwise the data themselves. */
const char *expression_recommended(FitStudy *study);
const char *expression_of_rates(FitStudy *study);
/* To the fourth digit of `scale`, or of the number itself where that is smaller. */
const char *expression_number(FitStudy *study, double number, double scale);

void print_fits(FitStudy *study);
void print_rates(FitStudy *study);

/* Scripts for gnuplot. */
const char *plot_of_fit(FitStudy *study);
const char *plot_of_rates(FitStudy *study);

#endif
