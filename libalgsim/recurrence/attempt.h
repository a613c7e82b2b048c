/* One replication under way on the recurrence: what all its parts share. */
#ifndef RECURRENCE_ATTEMPT_H
#define RECURRENCE_ATTEMPT_H

#include "recurrence/passes.h"
#include "replication/accumulator.h"
#include "replication/selector.h"

typedef LIST(struct Engine *) Engines;

typedef struct Attempt {
    AlgSim *sim;
    const Run *run;
    const Model *model;
    Arena *arena;
    SimdLevel level;
    const Passes *passes;
    double scale;
    Accumulator accumulator;
    SelectorState *selectors;
    struct Arrivals *arrivals;
    struct Queue **queues; /* by centre; NULL for one that nobody reaches */
    double shift_rate;     /* changes of shift, failures and repairs per tick, at all centres */
    Engines *engines;      /* for by_events.c, kept from one replication to the next */
    size_t engines_used;
    /* Those present are at most those who entered less those gone. By next_gone_at, next_gone will
     * be. */
    int64_t gone, next_gone;
    Ticks next_gone_at;
    bool needs_restart; /* only the event engine can finish this replication */
} Attempt;

/* TICKS_FAR where the window lasts until everybody has left. */
static inline Ticks attempt_close(const Attempt *attempt) {
    return attempt->accumulator.window.close;
}

static inline bool attempt_has_failed(const Attempt *attempt) {
    return attempt->needs_restart || attempt->accumulator.is_out_of_range;
}

/* A compiler would turn these two choices into unpredictable branches. */
ALWAYS_INLINE Ticks choose(bool condition, Ticks taken, Ticks otherwise) {
    __asm__("test %[condition], %[condition]\n\tcmovnz %[taken], %[result]"
            : [result] "+r"(otherwise)
            : [condition] "r"(condition), [taken] "r"(taken)
            : "cc");
    return otherwise;
}

ALWAYS_INLINE Ticks choose_below(Ticks a, Ticks b, Ticks below, Ticks otherwise) {
    __asm__("cmp %[b], %[a]\n\tcmovl %[below], %[result]"
            : [result] "+r"(otherwise)
            : [a] "r"(a), [b] "r"(b), [below] "r"(below)
            : "cc");
    return otherwise;
}

/* The stream that the event engine would read for a value that is no function: of durations, or
 * with a scale of 0, of reals. */
void attempt_open_stream(const Attempt *attempt, Stream *stream, StreamKey key, const Value *value,
                         double scale);
/* For durations of a centre that are the same for all classes. */
void attempt_open_property(const Attempt *attempt, Stream *stream, const Centre *centre,
                           AlgSimProperty property);
void attempt_open_pauses(const Attempt *attempt, Stream *stream, const Source *population);
/* Asks for a restart unless the event engine would surely follow customers for so many arrivals and
 * departures past the window, and up to this time. */
void attempt_check_following(Attempt *attempt, double moves, Ticks until);
/* Given that no customer is yet to enter before `now`. */
void attempt_note_departures(Attempt *attempt, Ticks now);
/* Asks for a restart unless those present are surely within --max-present. */
void attempt_check_present(Attempt *attempt, int64_t entered);
void attempt_show_progress(const Attempt *attempt, Ticks now);

/* Where a class goes by these edges; NULL where none applies. */
static inline const Target *attempt_target(const RouteEdges *edges, size_t class_id) {
    const RouteEdge *first = edges_next(edges, NULL, class_id);
    return first ? first->target : NULL;
}

static inline const Target *attempt_entrance(const Model *model, size_t class_id) {
    return attempt_target(&model->sources.items[model->classes.items[class_id].source].edges,
                          class_id);
}

/* Leaving the network is three destinations here, one for each way in which a trip may end. */
enum { TO_GIVING_UP = TO_NOWHERE };
static inline Destination attempt_destination(const Target *target, Fate fate) {
    if (target) return target->destination;
    return fate == FATE_SERVED ? TO_EXIT : fate == FATE_LOST ? TO_LOSS : TO_GIVING_UP;
}
static inline Fate attempt_fate(Destination exit) {
    return exit == TO_EXIT ? FATE_SERVED : exit == TO_LOSS ? FATE_LOST : FATE_ABANDONED;
}

#endif
