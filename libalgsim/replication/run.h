/* What a replication is asked to do, whichever algorithm does it. */
#ifndef REPLICATION_RUN_H
#define REPLICATION_RUN_H

#include "random/stream.h"
#include "stats/sample.h"

typedef enum TraceKind {
    TRACE_ARRIVAL,
    TRACE_START,
    TRACE_END,
    TRACE_LOSS,
    TRACE_ABANDON,
    TRACE_PREEMPTION, /* displaced, or the end of a slice */
    TRACE_BLOCK,
    TRACE_UNBLOCK,
    TRACE_FAILURE,
    TRACE_REPAIR,
    TRACE_SHIFT
} TraceKind;

typedef struct TraceEvent {
    double time;
    TraceKind kind;
    size_t centre, class_id;  /* the class may be NO_CLASS */
    int64_t customer, server; /* from 1; 0 for none */
    int64_t present;          /* after the event */

    const struct Customer *visitor; /* the engine's own record of the customer, or NULL */
} TraceEvent;

struct Engine;

typedef struct Run {
    const Model *model;
    StreamKey key; /* of this seed and replication */
    double warmup;
    double horizon, customers; /* INFINITY when not set */
    int64_t max_present;
    const struct Launches *launches; /* the main program's, or NULL */

    /* What an abandoned attempt has learnt. Start each block of replications with coarseness 0. */
    bool events_only;
    int coarseness;

    void (*trace)(void *observer, const Model *model, const TraceEvent *event); /* or NULL */
    /* In a traced run, or NULL. The next event, if there is one, is still in the list. */
    void (*between_events)(void *observer, const struct Engine *engine);
    void *observer;
    _Atomic double *progress; /* 0 to 1 within this replication; or NULL */
} Run;

/* Uses of a stream other than an AlgSimProperty. */
enum { USE_SELECTOR = ALGSIM_PROPERTY_COUNT, USE_ATTRIBUTE, USE_DISCIPLINE };

/* The stream behind one property of a source or centre. It is keyed by names alone, so that a new
 * declaration reseeds no other. `variant` is an attribute's slot; for a property it is 0 where the
 * value is given to all, and otherwise 1 + the first of the classes that share the value. */
StreamKey run_stream_key(const Run *run, AlgSimName declaration, int64_t member, int use,
                         size_t variant);

#endif
