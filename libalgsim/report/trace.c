/* A trace has tens of millions of rows, so every name is quoted once, and rows are put together in
 * a buffer of our own. */
#include "report/trace.h"

#include "report/decimal.h"
#include "report/quoting.h"

#include <stdlib.h>

/* With 15 digits, a time that is a decimal on paper is that decimal in the trace. */
enum { TIME_DIGITS = 15, BUFFER_SIZE = 1 << 16, SHORT_CELL = 32 };

static const char *const event_names[] = {
    [TRACE_ARRIVAL] = "chegada", [TRACE_START] = "inicio",        [TRACE_END] = "saida",
    [TRACE_LOSS] = "perda",      [TRACE_ABANDON] = "desistencia", [TRACE_PREEMPTION] = "preempcao",
    [TRACE_BLOCK] = "bloqueio",  [TRACE_UNBLOCK] = "desbloqueio", [TRACE_FAILURE] = "falha",
    [TRACE_REPAIR] = "reparo",   [TRACE_SHIFT] = "turno",         [TRACE_JOCKEYING] = "troca"};

/* A name after its comma, readable for at least SHORT_CELL bytes. */
typedef struct NameCell {
    const char *text;
    size_t length;
} NameCell;

struct TraceWriter {
    FILE *stream;
    Language language;
    Arena arena;
    NameCell events[COUNT_OF(event_names)], *centres;
    NameCell *classes; /* from NO_CLASS, at index 0 */
    size_t longest;
    double time; /* of the latest row, and its text: */
    const char *time_text;
    size_t time_length;
    char *buffer, *next; /* past BUFFER_SIZE there is room for one more row */
};

TraceWriter *trace_writer_new(FILE *stream, Language language) {
    TraceWriter *writer = memory_zeroed(1, sizeof *writer);
    writer->stream = stream;
    writer->language = language;
    fputs(spelt(language, "tempo,evento,centro,classe,cliente,servidor,presentes\n"), stream);
    return writer;
}

static NameCell name_cell(TraceWriter *writer, const char *name) {
    const char *quoted = name ? quote_csv(&writer->arena, name) : "";
    size_t length = 1 + strlen(quoted);
    if (length > writer->longest) writer->longest = length;
    return (NameCell){arena_printf(&writer->arena, ",%-*s", SHORT_CELL, quoted), length};
}

static __attribute__((cold)) void learn_names(TraceWriter *writer, const Model *model) {
    for (size_t kind = 0; kind < COUNT_OF(event_names); kind++) {
        const char *label = kind < COUNT_OF(model->event_labels) ? model->event_labels[kind] : NULL;
        writer->events[kind] =
            name_cell(writer, label ? label : spelt(writer->language, event_names[kind]));
    }
    writer->centres = NEW_ARRAY(&writer->arena, NameCell, model->centres.count);
    for (size_t i = 0; i < model->centres.count; i++)
        writer->centres[i] = name_cell(writer, model->centres.items[i].name);
    writer->classes = NEW_ARRAY(&writer->arena, NameCell, model->classes.count + 1);
    writer->classes[0] = name_cell(writer, NULL);
    for (size_t i = 0; i < model->classes.count; i++)
        writer->classes[i + 1] = name_cell(writer, model->classes.items[i].name);
    size_t row = 3 * (writer->longest + SHORT_CELL) + 4 * (size_t)DECIMAL_ROOM;
    writer->buffer = writer->next = arena_raw(&writer->arena, BUFFER_SIZE + row, 1);
}

static void flush(TraceWriter *writer) {
    fwrite(writer->buffer, 1, (size_t)(writer->next - writer->buffer), writer->stream);
    writer->next = writer->buffer;
}

static inline char *put_name(char *next, NameCell cell) {
    /* A copy of constant size needs no call. */
    if (cell.length <= SHORT_CELL)
        memcpy(next, cell.text, SHORT_CELL);
    else
        memcpy(next, cell.text, cell.length);
    return next + cell.length;
}

static inline char *put_count(char *next, int64_t count, bool has_value) {
    *next++ = ',';
    if (count >= 10) return decimal_whole(next, (uint64_t)count);
    *next = (char)('0' + count);
    return next + has_value;
}

/* A third of the rows repeat the time of the one before. */
static inline char *put_time(TraceWriter *writer, double time) {
    char *text = writer->next;
    if (time == writer->time && writer->time_text)
        memmove(text, writer->time_text, SHORT_CELL);
    else
        writer->time_length = (size_t)(decimal_real(text, time, TIME_DIGITS) - text);
    writer->time = time;
    writer->time_text = text;
    return text + writer->time_length;
}

void trace_write(void *observer, const Model *model, const TraceEvent *event) {
    TraceWriter *writer = observer;
    if (!writer->buffer) learn_names(writer, model);
    char *next = put_time(writer, event->time);
    next = put_name(next, writer->events[event->kind]);
    next = put_name(next, writer->centres[event->centre]);
    next = put_name(next, writer->classes[event->class_id + 1]);
    next = put_count(next, event->customer, event->customer > 0);
    next = put_count(next, event->server, event->server > 0);
    next = put_count(next, event->present, true);
    *next++ = '\n';
    writer->next = next;
    if (next - writer->buffer >= BUFFER_SIZE) flush(writer);
}

void trace_writer_finish(TraceWriter *writer) {
    if (writer->buffer) flush(writer);
    arena_free(&writer->arena);
    free(writer);
}

static void *start_listing(FILE *stream, Language language) {
    return trace_writer_new(stream, language);
}
static void finish_listing(void *writer) { trace_writer_finish(writer); }

const Listing trace_listing = {"--trace", start_listing, trace_write, finish_listing};
