/* The tables of the full report: results in, rows on a page out. */
#ifndef REPORT_FIGURES_H
#define REPORT_FIGURES_H

#include "report/page.h"
#include "stats/results.h"

/* A metric per row, with its interval and exact value, and its classes beneath it. */
void figures_of_queue(Page *page, const Results *results);
void figures_of_centre(Page *page, const Results *results, const Centre *centre);
void figures_of_network(Page *page, const Results *results);
void figures_of_teams(Page *page, const Results *results);
void figures_of_passive_queues(Page *page, const Results *results);
void figures_of_measures(Page *page, const Results *results);
/* A centre per row. */
void figures_overview(Page *page, const Results *results, bool with_margins);
void figures_of_states(Page *page, const Results *results, size_t centre);
/* Their sum. Intervals do not add up, so a range of several states has none. */
Estimate figures_range_of_states(const Estimate *states, size_t count);

#endif
