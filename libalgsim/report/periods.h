/* Results by period in; their labels, tables and notes out. Periods count from 1. */
#ifndef REPORT_PERIODS_H
#define REPORT_PERIODS_H

#include "report/page.h"
#include "stats/results.h"

/* Such as 08:30; NULL where the model has no hour of the day. */
const char *periods_clock_time(Arena *arena, const Results *results, double time);
/* The bottleneck, or else the first centre; there must be one. */
size_t periods_leading_centre(const Results *results);
/* The mean number on duty; NAN where they are infinite, and in a difference. */
double periods_servers(const Results *results, size_t centre, size_t period);

void periods_table_of_centre(Page *page, const Results *results, size_t centre);
void periods_table_of_network(Page *page, const Results *results);
/* With its heading, if the model has a medida. */
void periods_table_of_measures(Page *page, const Results *results);
void periods_notes(Page *page, const Results *results);

#endif
