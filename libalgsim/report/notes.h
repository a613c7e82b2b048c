/* The notes under a report: results in; what a reader must know to trust them, and what to do. */
#ifndef REPORT_NOTES_H
#define REPORT_NOTES_H

#include "report/page.h"
#include "stats/results.h"

/* Calls `take` with each finding that makes the figures misleading, as a clause without a capital
 * or a full stop. These go to standard error too. */
void notes_each_warning(Page *page, const Results *results,
                        void (*take)(Page *page, const char *clause, const void *context),
                        const void *context);
void notes_write(Page *page, const Results *results);

/* Sentences that a sweep's table needs too. */
const char *notes_on_exact(Page *page);
const char *notes_on_difference(Page *page);
const char *notes_on_missing_margin(Page *page);

#endif
