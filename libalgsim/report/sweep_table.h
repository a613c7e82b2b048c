/* The compact table of a sweep: one report in, one line out. Lines are printed before the later
 * ones are known, so their columns have fixed widths. */
#ifndef REPORT_SWEEP_TABLE_H
#define REPORT_SWEEP_TABLE_H

#include "report/page.h"
#include "report/report.h"

/* What the foot of the table tells about all its lines. Zeroed, it has none. */
typedef struct SweepSummary {
    uint64_t lines;
    unsigned remarks;
    uint64_t seed, fewest_replications, most_replications;
    double confidence, machine_seconds;
} SweepSummary;

/* Its texts are laid out for the terminal, and last as long as the page's arena. */
typedef struct SweepLine {
    const char *opening; /* of the whole table, should this line be its first */
    const char *titles;  /* of the columns, which may differ from the line before's */
    const char *text;
    SweepSummary summary;
} SweepLine;

SweepLine sweep_line(Page *page, const ReportOptions *options, const Report *report);
void sweep_summary_add(SweepSummary *total, const SweepSummary *line);
void sweep_foot(Page *page, const SweepSummary *summary);

#endif
