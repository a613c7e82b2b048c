/* --trace and --customers: the events of a replication in, CSV rows out. */
#ifndef REPORT_TRACE_H
#define REPORT_TRACE_H

#include "base/language.h"
#include "replication/run.h"

#include <stdio.h>

typedef struct TraceWriter TraceWriter;
/* Starts with the header. Errors of the stream are left for its owner to find with ferror. */
TraceWriter *trace_writer_new(FILE *stream, Language language);
/* For Run.trace, with the writer as Run.observer. A writer serves one model, on one thread at a
 * time; after an abandoned attempt, finish it, empty the file and start another. */
void trace_write(void *writer, const Model *model, const TraceEvent *event);
/* Hands the last rows to the stream, and frees the writer. The model may be gone by then. */
void trace_writer_finish(TraceWriter *writer);

/* A file made from those events, with the same three steps. */
typedef struct Listing {
    const char *option;
    void *(*start)(FILE *stream, Language language);
    void (*write)(void *writer, const Model *model, const TraceEvent *event);
    void (*finish)(void *writer);
} Listing;
extern const Listing trace_listing, visit_listing;

#endif
