/* Numbers and parameters in, words for a reader out. The texts are in the page's arena. */
#ifndef REPORT_WORDING_H
#define REPORT_WORDING_H

#include "report/page.h"
#include "report/report.h"

/* A number that the user gave: up to six digits, or all of a whole one. */
const char *word_given(Page *page, double number);
const char *word_time(Page *page, const Results *results, double time);
const char *word_load(Page *page, double load);
const char *word_machine_time(Page *page, double seconds);
const char *word_percent(Page *page, double fraction);
const char *word_confidence(Page *page, double confidence); /* the title of an interval */

/* A measured number has four significant digits, or as many more as its interval warrants. */
typedef struct EstimateWords {
    const char *value;                     /* a dash where there is none */
    const char *interval, *margin, *exact; /* empty where there is none */
} EstimateWords;
EstimateWords word_estimate(Page *page, Estimate estimate, bool is_count, bool is_difference);
/* With fixed decimals, for a column of shares that add up to 1. */
EstimateWords word_share(Page *page, Estimate estimate, bool is_difference);
const char *word_measured(Page *page, double number);

/* "carga = 0.5, k = 2", for the columns chosen. A fixed seed or count of replications is left to
 * the line about the run. */
typedef enum ColumnChoice {
    COLUMNS_FIXED = 1,
    COLUMNS_SWEPT_FIRST = 2,
    COLUMNS_SWEPT_LATER = 4,
    COLUMNS_SWEPT = COLUMNS_SWEPT_FIRST | COLUMNS_SWEPT_LATER,
    COLUMNS_ALL = COLUMNS_FIXED | COLUMNS_SWEPT
} ColumnChoice;
const char *word_parameters(Page *page, const ReportOptions *options, const ReportValue *values,
                            ColumnChoice choice);

#endif
