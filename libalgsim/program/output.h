/* All that scenarios write, from any thread, put in their order and sent where the options say. */
#ifndef PROGRAM_OUTPUT_H
#define PROGRAM_OUTPUT_H

#include "base/output_file.h"
#include "experiment/ordered_output.h"
#include "program/progress.h"
#include "report/report.h"

typedef struct Output {
    const ReportOptions *options;
    const char *path; /* of -o, or NULL */
    OutputFile file;
    FILE *stream;
    ReportWriter *writer; /* NULL for a shard */
    uint64_t checksum;    /* of a shard's bytes */
    Progress progress;

    /* ALGSIM_CSV_COPY: the same reports as CSV, whatever the format. */
    struct {
        const char *path; /* NULL where there is no copy */
        ReportOptions options;
        OutputFile file;
        ReportWriter *writer;
    } copy;

    OrderedOutput *ordered; /* a producer per scenario */
    uint64_t scenario_count;
    int ended; /* an eventfd, raised once all is delivered or something has failed */

    bool keeps_text; /* the start of what escreva writes, for the HTML report */

    /* Written only by deliveries. */
    LIST(char) text;
    uint64_t finished;
    bool has_output; /* a report, or a finished scenario */
    char *failure;
    char *if_interrupted; /* or NULL */
    int write_error;      /* an errno */
} Output;

/* Fails where the file cannot be written. A zeroed Output, or one that failed, may be closed. */
void output_open(AlgSim *sim, Output *output, const ReportOptions *options, const char *path,
                 uint64_t scenario_count, bool is_shard);
void output_close(Output *output);

/* From the threads of a scenario. */
void output_text(Output *output, uint64_t scenario, const char *bytes, size_t size);   /* escreva */
void output_record(Output *output, uint64_t scenario, const char *bytes, size_t size); /* --shard */
void output_report(Output *output, uint64_t scenario, const Report *report);
void output_copy(Output *output, uint64_t scenario, const Report *report);
/* These two take over the message. A note ends in a newline, and may be NULL. */
void output_note(Output *output, uint64_t scenario, char *message);
void output_failure(Output *output, uint64_t scenario, char *message);
/* A note that Ctrl-C would print, in place of the last one; taken over, and NULL for none. */
void output_if_interrupted(Output *output, uint64_t scenario, char *message);
/* For before long work, so that whoever reads a pipe sees what came earlier. */
void output_flush(Output *output, uint64_t scenario);
void output_end_scenario(Output *output, uint64_t scenario);

/* One of these follows, once the output has stopped. The first fails if a scenario or a write did.
 * A run that ends early keeps the reports so far, and says where. */
void output_complete(AlgSim *sim, Output *output);
void output_interrupt(AlgSim *sim, Output *output);

/* Fails with errno as the cause. */
_Noreturn void output_refuse(AlgSim *sim, const char *path);

#endif
