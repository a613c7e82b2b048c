/* Results in, bytes out: the text report, CSV and JSON.
 *
 * One ReportWriter owns the output and numbers the reports. Whoever has the turn prints straight
 * through it; a thread that is ahead of its turn renders a ReportDraft to be printed later. Both
 * give the same bytes. Errors of the stream are left for its owner to find with ferror. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "base/context.h"
#include "stats/results.h"

typedef enum ReportFormat { REPORT_TEXT, REPORT_CSV, REPORT_JSON } ReportFormat;

/* A program's parameter, or another name given with -D, --sweep or --scenarios. */
typedef struct ReportColumn {
    const char *name;
    int sweep;        /* from 1, its place among the names that vary between scenarios; else 0 */
    bool is_labelled; /* a column of labels stands for it in a plot */
} ReportColumn;

/* The same for a whole run, and shared by its threads. */
typedef struct ReportOptions {
    ReportFormat format;
    Language language;
    const char *algorithm;
    const ReportColumn *columns;
    size_t column_count;
    bool per_replication;
    bool periods;       /* CSV and JSON have the rows of periods, and their columns */
    bool compact;       /* text: one line of a table per report, for a sweep */
    const char *metric; /* --metric, which leads that table and is plotted; or NULL */
} ReportOptions;

/* A column's value in one scenario. Zeroed, it has none. */
typedef struct ReportValue {
    bool known;
    AlgSimType type;
    AlgSimWord word; /* integer (also for a logical), real, or pointer to a C string */
} ReportValue;

/* What the text shows. CSV and JSON always hold all that the results have, states included. */
typedef enum ReportParts {
    REPORT_FIGURES, /* imprimeRelatorio() */
    REPORT_STATES,  /* imprimeEstados() */
    REPORT_FIGURES_AND_STATES
} ReportParts;

typedef struct Report {
    const Results *results;
    const ReportValue *values; /* one per column */
    ReportParts parts;
    /* Under per_replication, from 1: replication 1 opens a report, and the others continue it. */
    uint64_t replication;
    /* Under --smpl, what replaces the figures; of `results` only the model is read then. */
    const SmplFigures *smpl;
} Report;

typedef struct ReportWriter ReportWriter;
/* Writes nothing yet. The options must outlive the writer. */
ReportWriter *report_writer_new(const ReportOptions *options, FILE *stream);
/* Completes the document, however few reports it got (after Ctrl-C too), and frees the writer. */
void report_writer_finish(ReportWriter *writer);
/* Frees the writer and writes no more, for a run that failed. */
void report_writer_abandon(ReportWriter *writer);

void report_print(ReportWriter *writer, const Report *report);

/* Holds bytes only, so the results may be freed. Any thread may render. */
typedef struct ReportDraft ReportDraft;
ReportDraft *report_render(const ReportOptions *options, const Report *report);
size_t report_draft_size(const ReportDraft *draft);
void report_print_draft(ReportWriter *writer, const ReportDraft *draft);
void report_draft_free(ReportDraft *draft);

/* Fails, with the names that would do, unless options->metric is NULL or is in these results. */
void report_check_metric(AlgSim *sim, const ReportOptions *options, const Results *results);
/* One "aviso: ..." line for each overload or empty window, for standard error, in any format.
 * NULL when there is none; to be freed. */
char *report_warnings(const ReportOptions *options, const Report *report);

#endif
