/* --customers: the events of a replication in, a CSV row for each visit out, in order of arrival. A
 * visit is held until it and all before it have ended. */
#include "report/decimal.h"
#include "report/quoting.h"
#include "report/trace.h"

#include <math.h>
#include <search.h>
#include <stdlib.h>

enum { TIME_DIGITS = 15, TIME_CELLS = 6 };

typedef struct VisitRow {
    struct VisitRow *next;
    TraceEvent arrival;
    double start, end, departure; /* NAN until they come */
    double wait, service, since;
    int64_t server;
    bool is_in_service;
    const char *fate; /* NULL while it is present */
} VisitRow;

typedef struct VisitWriter {
    FILE *stream;
    Language language;
    Arena arena;
    const char **centres, **classes; /* quoted; the second from NO_CLASS, at index 0 */
    bool *shares;                    /* by centre: PS, whose events do not tell the wait */
    VisitRow *first, **end;
    void *present;   /* a tsearch tree */
    VisitRow *ended; /* by the latest event: the next may say that it is blocked */
} VisitWriter;

static void *start(FILE *stream, Language language) {
    VisitWriter *writer = memory_zeroed(1, sizeof *writer);
    *writer = (VisitWriter){.stream = stream, .language = language, .end = &writer->first};
    fputs(
        spelt(language,
              "cliente,classe,centro,chegada,inicio,fim,saida,espera,servico,servidor,desfecho\n"),
        stream);
    return writer;
}

static void learn_names(VisitWriter *writer, const Model *model) {
    Arena *arena = &writer->arena;
    writer->centres = NEW_ARRAY(arena, const char *, model->centres.count);
    writer->shares = NEW_ARRAY(arena, bool, model->centres.count);
    for (size_t i = 0; i < model->centres.count; i++) {
        writer->centres[i] =
            arena_printf(arena, "%s", quote_csv(arena, model->centres.items[i].name));
        writer->shares[i] = model->centres.items[i].discipline == ALGSIM_DISCIPLINE_PS;
    }
    writer->classes = NEW_ARRAY(arena, const char *, model->classes.count + 1);
    for (size_t i = 0; i <= model->classes.count; i++) {
        const char *name = i ? model->classes.items[i - 1].name : NULL;
        writer->classes[i] = arena_printf(arena, "%s", name ? quote_csv(arena, name) : "");
    }
}

/* A sum of differences of times has no more good digits than the latest of those times. */
static double rounded_as(double duration, double time) {
    if (!(duration > 0)) return duration;
    double scale = pow(10, TIME_DIGITS - 2 - floor(log10(time)));
    return round(duration * scale) / scale;
}

static void put_row(const VisitWriter *writer, const VisitRow *row) {
    const TraceEvent *arrival = &row->arrival;
    bool has_durations = row->fate && !writer->shares[arrival->centre];
    double times[TIME_CELLS] = {arrival->time,
                                row->start,
                                row->end,
                                row->departure,
                                has_durations ? rounded_as(row->wait, row->departure) : NAN,
                                has_durations ? rounded_as(row->service, row->departure) : NAN};
    char cells[(TIME_CELLS + 1) * (DECIMAL_ROOM + 1)], *next = cells;
    for (size_t i = 0; i < TIME_CELLS; i++) {
        if (isfinite(times[i])) next = decimal_real(next, times[i], TIME_DIGITS);
        *next++ = ',';
    }
    if (row->server) next = decimal_whole(next, (uint64_t)row->server);
    *next = '\0';
    fprintf(writer->stream, "%lld,%s,%s,%s,%s\n", (long long)arrival->customer,
            writer->classes[arrival->class_id + 1], writer->centres[arrival->centre], cells,
            spelt(writer->language, row->fate ? row->fate : "incompleto"));
}

static void put_rows(VisitWriter *writer, bool all) {
    for (VisitRow *row; (row = writer->first) && (row->fate || all); free(row)) {
        put_row(writer, row);
        writer->first = row->next;
    }
    if (!writer->first) writer->end = &writer->first;
}

static int compare_visits(const void *first, const void *second) {
    const TraceEvent *a = &((const VisitRow *)first)->arrival,
                     *b = &((const VisitRow *)second)->arrival;
    if (a->visitor != b->visitor) return (uintptr_t)a->visitor < (uintptr_t)b->visitor ? -1 : 1;
    return (a->centre > b->centre) - (a->centre < b->centre);
}

static void keep_row(void *row) { (void)row; }

static void enter(VisitWriter *writer, VisitRow *row) {
    VisitRow **place = tsearch(row, &writer->present, compare_visits);
    if (!place) memory_exhausted();
    *place = row;
}

static void arrive(VisitWriter *writer, const TraceEvent *event) {
    VisitRow *row = memory_zeroed(1, sizeof *row);
    *row = (VisitRow){NULL, *event, NAN, NAN, NAN, .since = event->time};
    *writer->end = row;
    writer->end = &row->next;
    enter(writer, row);
}

static void leave(VisitWriter *writer, VisitRow *row, const char *fate, double time) {
    row->fate = fate;
    row->departure = time;
    tdelete(row, &writer->present, compare_visits);
}

static void follow(VisitWriter *writer, VisitRow *row, const TraceEvent *event) {
    if (isnan(row->end))
        *(row->is_in_service ? &row->service : &row->wait) += event->time - row->since;
    row->since = event->time;
    row->is_in_service = event->kind == TRACE_START;
    if (event->kind == TRACE_START) {
        row->start = fmin(row->start, event->time);
        row->server = event->server;
    }
    if (event->kind == TRACE_END) {
        /* A set-up, a switch or work that was thrown away is waiting, though on a server. */
        row->wait = fmax(0, row->wait + row->service - event->work);
        row->service = event->work;
        (writer->ended = row)->end = event->time;
    }
    if (event->kind == TRACE_END || event->kind == TRACE_UNBLOCK)
        leave(writer, row, "atendido", event->time);
    if (event->kind == TRACE_LOSS) leave(writer, row, "perdido", event->time);
    if (event->kind == TRACE_JOCKEYING) leave(writer, row, "trocou", event->time);
    if (event->kind == TRACE_ABANDON) leave(writer, row, "desistiu", event->time);
}

static void take_event(void *observer, const Model *model, const TraceEvent *event) {
    VisitWriter *writer = observer;
    if (!writer->centres) learn_names(writer, model);
    VisitRow *ended = writer->ended;
    writer->ended = NULL;
    if (event->kind == TRACE_BLOCK && ended) {
        ended->fate = NULL;
        ended->departure = NAN;
        enter(writer, ended);
        return;
    }
    put_rows(writer, false);
    if (event->kind == TRACE_ARRIVAL) {
        if (!event->is_past_window) arrive(writer, event);
        return;
    }
    VisitRow **found = tfind(&(VisitRow){.arrival = *event}, &writer->present, compare_visits);
    if (found) follow(writer, *found, event);
}

static void finish(void *observer) {
    VisitWriter *writer = observer;
    tdestroy(writer->present, keep_row);
    put_rows(writer, true);
    arena_free(&writer->arena);
    free(writer);
}

const Listing visit_listing = {"--customers", start, take_event, finish};
