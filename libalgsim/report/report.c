/* Puts reports in order into one document. What a report holds is up to records.c (CSV and JSON),
 * narrative.c (text) and sweep_table.c (the text of a sweep). */
#include "report/report.h"

#include "report/decimal.h"
#include "report/designs.h"
#include "report/metrics.h"
#include "report/narrative.h"
#include "report/notes.h"
#include "report/quoting.h"
#include "report/records.h"
#include "report/sweep_table.h"
#include "report/wording.h"

#include <stdlib.h>

struct ReportWriter {
    const ReportOptions *options;
    FILE *stream;
    uint64_t reports;
    char *titles; /* those that the sweep's last line stands under, or NULL */
    SweepSummary summary;
};

struct ReportDraft {
    MemoryFile body;
    bool continues; /* the report before it */
    bool has_states;
    char *opening, *titles; /* of a sweep's line; else NULL */
    SweepSummary summary;
};

ReportWriter *report_writer_new(const ReportOptions *options, FILE *stream) {
    ReportWriter *writer = memory_zeroed(1, sizeof *writer);
    writer->options = options;
    writer->stream = stream;
    return writer;
}

void report_writer_abandon(ReportWriter *writer) {
    if (writer) free(writer->titles);
    free(writer);
}

void report_writer_finish(ReportWriter *writer) {
    if (writer->options->format != REPORT_TEXT) {
        if (!writer->reports) records_open(writer->stream, writer->options);
        records_close(writer->stream, writer->options, writer->reports);
    } else if (writer->summary.lines) {
        Page page = {.stream = writer->stream, .language = writer->options->language};
        sweep_foot(&page, &writer->summary);
        arena_free(&page.arena);
    }
    report_writer_abandon(writer);
}

static void render_text(ReportDraft *draft, const ReportOptions *options, const Report *report) {
    Page page = {.stream = draft->body.stream, .language = options->language};
    draft->continues = report->parts == REPORT_STATES;
    if (!draft->continues && options->compact) {
        SweepLine line = sweep_line(&page, options, report);
        draft->opening = memory_printf("%s", line.opening);
        draft->titles = memory_printf("%s", line.titles);
        draft->summary = line.summary;
        fputs(line.text, page.stream);
        if (report->results->optimum) designs_tell_briefly(&page, report->results->optimum);
    } else if (!draft->continues) {
        narrative_opening(&page, options, report);
        narrative_figures(&page, report);
    }
    draft->has_states = report->parts != REPORT_FIGURES && !report->smpl;
    if (draft->has_states && (draft->continues || options->compact))
        narrative_states(&page, report->results);
    arena_free(&page.arena);
}

ReportDraft *report_render(const ReportOptions *options, const Report *report) {
    ReportDraft *draft = memory_zeroed(1, sizeof *draft);
    memory_file_open(&draft->body);
    if (options->format == REPORT_TEXT) {
        render_text(draft, options, report);
    } else {
        draft->continues = report->replication > 1;
        records_write(draft->body.stream, options, report, 0);
    }
    memory_file_close(&draft->body);
    return draft;
}

size_t report_draft_size(const ReportDraft *draft) { return sizeof *draft + draft->body.size; }

void report_draft_free(ReportDraft *draft) {
    if (!draft) return;
    free(draft->body.bytes);
    free(draft->opening);
    free(draft->titles);
    free(draft);
}

static void begin_records(ReportWriter *writer, bool continues) {
    if (continues) return;
    if (!writer->reports) records_open(writer->stream, writer->options);
    records_begin_report(writer->stream, writer->options, writer->reports++);
}

static void print_numbered(ReportWriter *writer, const MemoryFile *body) {
    char number[DECIMAL_ROOM];
    size_t length = (size_t)(decimal_whole(number, writer->reports) - number);
    const char *next = body->bytes, *end = next + body->size;
    flockfile(writer->stream);
    for (const char *mark; (mark = memchr(next, RECORDS_NUMBER_MARK, (size_t)(end - next)));) {
        fwrite_unlocked(next, 1, (size_t)(mark - next), writer->stream);
        fwrite_unlocked(number, 1, length, writer->stream);
        next = mark + 1;
    }
    fwrite_unlocked(next, 1, (size_t)(end - next), writer->stream);
    funlockfile(writer->stream);
}

static void begin_sweep_line(ReportWriter *writer, const ReportDraft *draft) {
    if (!writer->summary.lines) fputs(draft->opening, writer->stream);
    sweep_summary_add(&writer->summary, &draft->summary);
    if (writer->titles && strcmp(writer->titles, draft->titles) == 0) return;
    fprintf(writer->stream, "\n%s", draft->titles);
    free(writer->titles);
    writer->titles = memory_printf("%s", draft->titles);
}

static void print_text(ReportWriter *writer, const ReportDraft *draft) {
    if (draft->titles)
        begin_sweep_line(writer, draft);
    else if (!draft->continues && writer->reports)
        fputc('\n', writer->stream);
    writer->reports++;
    fputs(draft->body.bytes, writer->stream);
    if (draft->has_states) {
        free(writer->titles);
        writer->titles = NULL;
    }
}

void report_print_draft(ReportWriter *writer, const ReportDraft *draft) {
    if (writer->options->format == REPORT_TEXT) {
        print_text(writer, draft);
        return;
    }
    begin_records(writer, draft->continues);
    print_numbered(writer, &draft->body);
}

void report_print(ReportWriter *writer, const Report *report) {
    if (writer->options->format == REPORT_TEXT) {
        /* Text shows long arrays in brief, so it is never too large to hold. */
        ReportDraft *draft = report_render(writer->options, report);
        print_text(writer, draft);
        report_draft_free(draft);
        return;
    }
    begin_records(writer, report->replication > 1);
    records_write(writer->stream, writer->options, report, writer->reports);
}

void report_check_metric(AlgSim *sim, const ReportOptions *options, const Results *results) {
    if (!options->metric) return;
    Arena arena = {0};
    char cause[2048] = "";
    if (!metric_choose(&arena, results, options->metric, options->language).found)
        snprintf(cause, sizeof cause, "%s",
                 metric_complaint(&arena, results, options->metric, options->language));
    arena_free(&arena);
    if (*cause) context_fail(sim, 0, "%s", cause);
}

typedef struct Warned {
    const ReportOptions *options;
    const Report *report;
} Warned;

static void write_warning(Page *page, const char *clause, const void *context) {
    const Warned *warned = context;
    const char *scenario =
        word_parameters(page, warned->options, warned->report->values, COLUMNS_SWEPT);
    const char *start = *scenario ? SAY(page, "aviso: com %s, ", "warning: with %s, ", scenario)
                                  : SAY(page, "aviso: ", "warning: ");
    fprintf(page->stream, "%s\n", quote_plain(&page->arena, JOIN(page, "%s%s", start, clause)));
}

char *report_warnings(const ReportOptions *options, const Report *report) {
    if (report->smpl) return NULL;
    MemoryFile warnings;
    Page page = {.stream = memory_file_open(&warnings), .language = options->language};
    notes_each_warning(&page, report->results, write_warning, &(Warned){options, report});
    arena_free(&page.arena);
    char *text = memory_file_close(&warnings);
    if (*text) return text;
    free(text);
    return NULL;
}
