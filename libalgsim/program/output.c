#include "program/output.h"

#include "base/memory_file.h"
#include "experiment/codec.h"
#include "program/options.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum { SCENARIOS_AHEAD = 4096 };

void output_refuse(AlgSim *sim, const char *path) {
    if (!path)
        FAIL(sim, 0, "não foi possível escrever na saída padrão: %s",
             "cannot write to standard output: %s", language_error(sim->language, errno));
    FAIL(sim, 0, "não foi possível gravar '%s': %s", "cannot write '%s': %s", path,
         language_error(sim->language, errno));
}

static void open_copy(AlgSim *sim, Output *output) {
    const char *path = options_csv_copy();
    if (!path) return;
    output->copy.path = path;
    if (!output_file_open(&output->copy.file, path, false)) output_refuse(sim, path);
    output->copy.options = *output->options;
    output->copy.options.format = REPORT_CSV;
    output->copy.writer = report_writer_new(&output->copy.options, output->copy.file.stream);
}

static void complete_copy(AlgSim *sim, Output *output) {
    if (!output->copy.writer) return;
    report_writer_finish(output->copy.writer);
    output->copy.writer = NULL;
    if (!output_file_commit(&output->copy.file)) output_refuse(sim, output->copy.path);
}

void output_open(AlgSim *sim, Output *output, const ReportOptions *options, const char *path,
                 uint64_t scenario_count, bool is_shard) {
    *output = (Output){.options = options,
                       .path = path,
                       .checksum = CHECKSUM_START,
                       .scenario_count = scenario_count};
    /* A closed standard output would lend its descriptor to the next file opened. */
    if (path ? !output_file_open(&output->file, path, false) : fcntl(STDOUT_FILENO, F_GETFD) < 0)
        output_refuse(sim, path);
    output->stream = path ? output->file.stream : stdout;
    output->ended = eventfd(0, EFD_CLOEXEC);
    if (output->ended < 0) output_refuse(sim, path);
    if (!is_shard) output->writer = report_writer_new(options, output->stream);
    output->ordered = ordered_output_new(scenario_count, SCENARIOS_AHEAD, output);
    progress_init(&output->progress);
    if (!is_shard) open_copy(sim, output);
}

void output_close(Output *output) {
    if (output->writer) report_writer_abandon(output->writer);
    if (output->copy.writer) report_writer_abandon(output->copy.writer);
    output_file_discard(&output->file);
    output_file_discard(&output->copy.file);
    free(output->text.items);
    if (!output->ordered) return;
    ordered_output_free(output->ordered);
    close(output->ended);
    free(output->failure);
    free(output->if_interrupted);
}

/* Each delivery ends here. */
static bool carry_on(Output *output) {
    if (ferror(output->stream)) output->write_error = errno ? errno : EIO;
    bool going = !output->write_error && !output->failure;
    if (!going || output->finished == output->scenario_count) eventfd_write(output->ended, 1);
    return going;
}

static void write_to(Output *output, FILE *stream, const Parcel *parcel) {
    progress_pause(&output->progress);
    /* Both streams may be one file. */
    if (stream == stderr) fflush(output->stream);
    fwrite(parcel->data, 1, parcel->size, stream);
    progress_resume(&output->progress);
}

static bool deliver_note(void *output, const Parcel *parcel) {
    write_to(output, stderr, parcel);
    return carry_on(output);
}

static bool deliver_text(void *receiver, const Parcel *parcel) {
    Output *output = receiver;
    if (output->keeps_text && output->text.count <= PICTURES_MOST_TEXT)
        LIST_APPEND(output->text, parcel->data, parcel->size);
    write_to(output, output->options->format == REPORT_TEXT ? output->stream : stderr, parcel);
    return carry_on(output);
}

static bool deliver_record(void *receiver, const Parcel *parcel) {
    Output *output = receiver;
    output->checksum = checksum_add(output->checksum, parcel->data, parcel->size);
    write_to(output, output->stream, parcel);
    return carry_on(output);
}

static bool deliver_draft(void *receiver, const Parcel *parcel) {
    Output *output = receiver;
    progress_pause(&output->progress);
    report_print_draft(output->writer, parcel->data);
    output->has_output = true;
    progress_resume(&output->progress);
    return carry_on(output);
}

static bool deliver_report(void *receiver, const Parcel *parcel) {
    Output *output = receiver;
    progress_pause(&output->progress);
    report_print(output->writer, parcel->data);
    output->has_output = true;
    progress_resume(&output->progress);
    return carry_on(output);
}

static bool deliver_copy(void *receiver, const Parcel *parcel) {
    report_print_draft(((Output *)receiver)->copy.writer, parcel->data);
    return true;
}

static bool deliver_flush(void *receiver, const Parcel *parcel) {
    (void)parcel;
    Output *output = receiver;
    if (!output->file.target) fflush(output->stream);
    return carry_on(output);
}

static bool deliver_end(void *receiver, const Parcel *parcel) {
    Output *output = receiver;
    output->finished++;
    output->has_output = true;
    return deliver_flush(output, parcel);
}

static bool deliver_failure(void *receiver, const Parcel *parcel) {
    ((Output *)receiver)->failure = memory_printf("%s", (const char *)parcel->data);
    return carry_on(receiver);
}

void output_text(Output *output, uint64_t scenario, const char *bytes, size_t size) {
    ordered_output_send(output->ordered, scenario, parcel_of_bytes(deliver_text, bytes, size));
}

void output_record(Output *output, uint64_t scenario, const char *bytes, size_t size) {
    ordered_output_send(output->ordered, scenario, parcel_of_bytes(deliver_record, bytes, size));
}

static void release_draft(void *draft) { report_draft_free(draft); }

void output_report(Output *output, uint64_t scenario, const Report *report) {
    /* A lone scenario always has the turn, so its report need not be held whole in memory. */
    if (output->scenario_count == 1) {
        ordered_output_send(output->ordered, scenario,
                            (Parcel){deliver_report, NULL, (void *)report, 0});
        return;
    }
    ReportDraft *draft = report_render(output->options, report);
    ordered_output_send(output->ordered, scenario,
                        (Parcel){deliver_draft, release_draft, draft, report_draft_size(draft)});
}

void output_copy(Output *output, uint64_t scenario, const Report *report) {
    if (!output->copy.path) return;
    ReportDraft *draft = report_render(&output->copy.options, report);
    ordered_output_send(output->ordered, scenario,
                        (Parcel){deliver_copy, release_draft, draft, report_draft_size(draft)});
}

void output_note(Output *output, uint64_t scenario, char *message) {
    if (message)
        ordered_output_send(output->ordered, scenario,
                            (Parcel){deliver_note, free, message, strlen(message)});
}

void output_failure(Output *output, uint64_t scenario, char *message) {
    ordered_output_send(output->ordered, scenario, (Parcel){deliver_failure, free, message, 0});
}

static bool deliver_if_interrupted(void *receiver, const Parcel *parcel) {
    Output *output = receiver;
    free(output->if_interrupted);
    output->if_interrupted = parcel->data ? memory_printf("%s", (const char *)parcel->data) : NULL;
    return true;
}

void output_if_interrupted(Output *output, uint64_t scenario, char *message) {
    ordered_output_send(output->ordered, scenario,
                        (Parcel){deliver_if_interrupted, free, message, 0});
}

void output_flush(Output *output, uint64_t scenario) {
    ordered_output_send(output->ordered, scenario, (Parcel){.deliver = deliver_flush});
}

void output_end_scenario(Output *output, uint64_t scenario) {
    ordered_output_send(output->ordered, scenario, (Parcel){.deliver = deliver_end});
    ordered_output_close(output->ordered, scenario);
}

static void finish_document(Output *output) {
    if (output->writer) report_writer_finish(output->writer);
    output->writer = NULL;
}

/* Closes the document of the reports so far. Returns the end of a sentence, to be freed: how far
 * the run went, and where they are. */
static char *keep_finished(Output *output, Language language) {
    bool keeps = output->writer && output->has_output;
    if (keeps) finish_document(output);
    fflush(output->stream);
    MemoryFile note;
    FILE *text = memory_file_open(&note);
    if (output->scenario_count > 1)
        fprintf(text,
                TR(language, " com %" PRIu64 " de %" PRIu64 " cenários prontos",
                   " with %" PRIu64 " of %" PRIu64 " scenarios finished"),
                output->finished, output->scenario_count);
    if (output->file.target)
        fprintf(text, TR(language, "; '%s' não foi gravado", "; '%s' was not written"),
                output->path);
    char *partial = output->file.target && keeps && !output->write_error
                        ? output_file_commit_partial(&output->file, language)
                        : NULL;
    if (partial)
        fprintf(text,
                TR(language, ", e o que ficou pronto está em '%s'", "; what finished is in '%s'"),
                partial);
    free(partial);
    return memory_file_close(&note);
}

static _Noreturn void fail_after_keeping(AlgSim *sim, Output *output) {
    bool tells = output->file.target && output->has_output;
    char *kept = keep_finished(output, sim->language);
    sim->failure = tells ? memory_printf(TR(sim->language, "%s\nnota: a execução parou%s",
                                            "%s\nnote: the run stopped%s"),
                                         output->failure, kept)
                         : memory_printf("%s", output->failure);
    free(kept);
    context_rethrow(sim);
}

void output_complete(AlgSim *sim, Output *output) {
    if (output->failure) fail_after_keeping(sim, output);
    if (!output->writer) fwrite(&output->checksum, sizeof output->checksum, 1, output->stream);
    finish_document(output);
    bool written = !output->write_error && (output->path ? output_file_commit(&output->file)
                                                         : !fflush(stdout) && !ferror(stdout));
    if (output->write_error) errno = output->write_error;
    if (!written) output_refuse(sim, output->path);
    complete_copy(sim, output);
}

void output_interrupt(AlgSim *sim, Output *output) {
    if (!output->file.target) finish_document(output);
    char *kept = keep_finished(output, sim->language);
    fprintf(stderr, TR(sim->language, "%s: interrompido%s\n", "%s: interrupted%s\n"),
            sim->program->file, kept);
    if (output->if_interrupted) fputs(output->if_interrupted, stderr);
    free(kept);
}
