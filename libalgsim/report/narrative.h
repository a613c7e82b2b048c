/* The full report of one simulation, for a reader: results in, a page out. */
#ifndef REPORT_NARRATIVE_H
#define REPORT_NARRATIVE_H

#include "report/page.h"
#include "report/report.h"

/* The title, the model and the run; then the figures and notes. A page puts its pictures between.
 */
void narrative_opening(Page *page, const ReportOptions *options, const Report *report);
void narrative_opening_of_sweep(Page *page, const ReportOptions *options, const Report *first);
void narrative_figures(Page *page, const Report *report);
/* The states alone, with their own notes. */
void narrative_states(Page *page, const Results *results);

/* A sentence that a sweep's table needs too. */
const char *narrative_smpl_run(Page *page, uint64_t stream);

#endif
