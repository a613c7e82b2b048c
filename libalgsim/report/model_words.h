/* A model's sources and centres in, words for a reader out. The texts are in the page's arena. */
#ifndef REPORT_MODEL_WORDS_H
#define REPORT_MODEL_WORDS_H

#include "report/page.h"
#include "stats/results.h"

const char *word_kendall(Page *page, const Model *model);
const char *word_arrivals(Page *page, const Results *results, const Source *source);
const char *word_servers(Page *page, const Centre *centre);
/* A definition for each property that the centre has. */
void word_centre(Page *page, const Results *results, const Centre *centre);

#endif
