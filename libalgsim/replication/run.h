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
    TRACE_SHIFT,
    TRACE_JOCKEYING /* it leaves for another line, where its arrival comes next */
} TraceKind;

typedef struct TraceEvent {
    double time;
    TraceKind kind;
    size_t centre, class_id;  /* the class may be NO_CLASS */
    int64_t customer, server; /* from 1; 0 for none */
    int64_t present;          /* after the event */

    const struct Customer *visitor; /* the engine's own record of the customer, or NULL */
    double work;                    /* with TRACE_END: the service that it received */
    bool is_past_window;
    size_t team; /* whose server or shift it is, from 1; 0 for none */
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
    double
        scale; /* what clock_scale gave an earlier replication of this model and coarseness; or 0 */

    void (*trace)(void *observer, const Model *model, const TraceEvent *event); /* or NULL */
    /* In a traced run, or NULL. The next event, if there is one, is still in the list. */
    void (*between_events)(void *observer, const struct Engine *engine);
    /* Likewise: a trip ends in a loss or in giving up. Not called where trips are visits. */
    void (*leaves_unserved)(void *observer, int64_t customer);
    void *observer;
    _Atomic double *progress; /* 0 to 1 within this replication; or NULL */
} Run;

/* As a count. */
#define INFINITE_SERVERS (INT64_C(1) << 40)

static inline int64_t centre_server_count(const Centre *centre) {
    return centre->servers < (double)INFINITE_SERVERS ? (int64_t)centre->servers : INFINITE_SERVERS;
}
static inline int64_t centre_place_count(const Centre *centre) {
    return centre->capacity < 0x1p62 ? (int64_t)centre->capacity : INT64_MAX;
}

/* Uses of a stream other than an AlgSimProperty. They have the numbers of some that never draw. */
enum { USE_SELECTOR = ALGSIM_PROPERTY_BATCH_LIMIT, USE_ATTRIBUTE, USE_DISCIPLINE };
_Static_assert(USE_SELECTOR == 20 && (int)USE_DISCIPLINE == ALGSIM_PROPERTY_BATCH_WAIT,
               "seeds keep their results");

/* The stream behind one property of a source or centre. It is keyed by names alone, so that a new
 * declaration reseeds no other. `variant` is an attribute's slot; for a property it is 0 where the
 * value is given to all, and otherwise 1 + the first of the classes that share the value. */
StreamKey run_stream_key(const Run *run, AlgSimName declaration, int64_t member, int use,
                         size_t variant);

static inline const Value *visit_value(const Visit *visit, AlgSimProperty property) {
    return property == ALGSIM_PROPERTY_SERVICE ? visit->service : visit->patience;
}

/* Whether its samples are drawn, and one can be passed over without changing what the others mean.
 */
static inline bool value_is_independent(const Value *value) {
    return value->kind == VALUE_EXPRESSION ||
           (value->kind == VALUE_DISTRIBUTION && distribution_is_independent(&value->distribution));
}

/* Whether each member of a population draws its next pause as it enters, rather than as it leaves.
 * The recurrence then needs no order of departure. */
static inline bool source_draws_pause_on_entry(const Source *source) {
    const Value *pause = source->property[ALGSIM_PROPERTY_PAUSE];
    return !pause || pause->kind == VALUE_NUMBER || value_is_independent(pause);
}

/* One servico or paciencia is one stream, however many classes it serves. Gives, for each of the
 * centre's visits, the first with the same value. */
const size_t *run_first_sharers(Arena *arena, const Centre *centre, AlgSimProperty property);
/* The variant of that first visit's stream. */
static inline size_t run_variant(const Centre *centre, const Visit *visit,
                                 AlgSimProperty property) {
    return visit_value(visit, property) == centre->property[property] ? 0 : 1 + visit->class_id;
}

#endif
