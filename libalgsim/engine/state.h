/* The state of a running replication. A CentreState is a centre at work, a ClassAtCentre one class
 * at a centre, an SourceState a source, and a ClassTotals one class end to end. All of it lives in
 * the engine's arena. */
#ifndef ENGINE_STATE_H
#define ENGINE_STATE_H

#include "engine/engine.h"
#include "engine/events.h"
#include "engine/integral.h"
#include "replication/heap.h"
#include "replication/selector.h"
#include "replication/window.h"

typedef struct CentreState CentreState;
typedef struct Customer Customer;
typedef struct Process Process;

/* Whose expression it is. A source has no centre. */
typedef struct Owner {
    AlgSimName declaration;
    int64_t member;
    const CentreState *centre;
} Owner;

/* Tells whether the tick was fine enough for durations whose mean only the run reveals. */
typedef struct Resolution {
    double ticks;
    int64_t count;
    int line;
} Resolution;

/* A property's value as one owner draws it. */
typedef struct ValueSampler {
    Stream stream;      /* opened at the first use */
    Ticks fixed;        /* a constant duration; else -1 */
    const Value *value; /* NULL where the property was left out */
    StreamKey key;
    AlgSimProperty property;
    Resolution resolution;
} ValueSampler;

/* Arrivals in the window, not yet in the sample. */
typedef struct Arrivals {
    int64_t count;
    Ticks latest, mark; /* gaps are counted from the mark */
    int64_t gapless;    /* 1 while the window's first arrival is among them */
} Arrivals;

enum { PRIORITY_QUEUE_RECENT_BITS = 5 };

/* See priority queue.h. A zeroed one is empty. */
typedef struct PriorityQueue {
    Heap heap;
    struct RecentRun {
        int64_t rank;
        Customer *last;
    } * recent;
} PriorityQueue;

/* Those who wait, in whichever of these the discipline uses. */
typedef struct WaitQueue {
    Link list;
    size_t count;
    union {
        PriorityQueue ranked;
        LIST(Customer *) bag;
    };
    /* Under preemption: those in service, the next to be displaced first. One server needs no heap.
     */
    PriorityQueue running;
    bool has_one_server;
    Customer *running_alone;
    int64_t rank_alone;
} WaitQueue;

enum { VISIT_BUFFER_SIZE = 64 };

/* Finished visits or trips on their way into the sample: see visit_buffer.h. */
typedef struct VisitBuffer {
    Tally *tally; /* where the sums are bound; never NULL */
    int64_t waited;
    Ticks wait, rest, blocked;
    size_t count, summed; /* entries on the page, and those already in a tally */
    struct Page {
        Ticks waits[VISIT_BUFFER_SIZE], responses[VISIT_BUFFER_SIZE];
    } * page;
    Histogram *responses;
    Histogram *waits; /* NULL for trips */
} VisitBuffer;

typedef struct ClassAtCentre {
    CentreState *centre;
    Tally *tally; /* of the current batch; NULL outside the window */
    int64_t completions;
    TimeIntegral present, busy;
    Arrivals arrivals;
    VisitBuffer buffer;
    ValueSampler own_service, *service; /* which may be that of an earlier class */
    ValueSampler *patience;             /* or NULL */
    WaitQueue *queue;
    TimeIntegral blocked,
        stranded; /* finished, and keeping a server that works, or one under repair */
} ClassAtCentre;

/* A centre without features is a FIFO queue of one class, and runs code that has no test for any
 * of them. */
enum Feature {
    FEATURE_ORDERED = 1 << 0, /* its queue is not a single FIFO list */
    FEATURE_SIZED = 1 << 1,   /* work is drawn on arrival */
    FEATURE_PREEMPTS = 1 << 2,
    FEATURE_SLICED = 1 << 3,
    FEATURE_SHARED = 1 << 4,
    FEATURE_PATIENCE = 1 << 5,
    FEATURE_TARGET = 1 << 6,
    FEATURE_NUMBERED = 1 << 7, /* it matters which server serves whom */
    FEATURE_TRACED = 1 << 8,
    FEATURE_HOLDS = 1 << 9, /* a finished customer keeps its server until it has moved */
    FEATURE_BLOCKS = 1 << 10,
    FEATURE_HELD = 1 << 11, /* processes take its servers, or ask how far a visit has come */
    FEATURE_CLASSES = 1 << 12,
    /* Who must hear of each change in its counts. */
    FEATURE_STATES = 1 << 13,
    FEATURE_SHIFTS = 1 << 14,
    FEATURE_COMPARED = 1 << 15, /* by menor_fila */
    FEATURE_AWAITED = 1 << 16,
    FEATURE_SOME = 1 << 17, /* in no centre: it tells the steps that there are features */
    FEATURES_WATCHED = FEATURE_STATES | FEATURE_SHIFTS | FEATURE_COMPARED | FEATURE_AWAITED
};

#define INFINITE_SERVERS (INT64_C(1) << 40)

struct CentreState {
    unsigned features;
    bool lets_go_at_once; /* it has no ao_sair, and holds nobody after service */
    int64_t present, capacity;
    int64_t allowed;            /* servers on this shift */
    NextHop *next_hop, own_hop; /* for those served */
    /* The only queue and the only class, where there is just one, are here to be reached at once.
     */
    WaitQueue queue;
    ClassAtCentre visits;

    /* Kept only where there are features: a plain centre needs nothing but `present`. */
    const struct Steps *steps;
    int64_t serving;        /* customers at a server, finished or not */
    int64_t free;           /* how many more may start; below 0 during overtime */
    ClassAtCentre *classes; /* as Centre.visits */
    WaitQueue *queues;      /* one for each of several filas */
    size_t class_count, queue_count;
    size_t classes_in_order; /* the first classes whose index is their class */
    Owner owner;
    const Centre *spec;
    const struct Discipline *discipline;
    Stream random_order; /* for ALEATORIA */

    Link resumed;  /* interrupted by a failure: they go before the queue */
    Link leavers;  /* finished or gave up in this instant, and yet to move */
    Link entrants; /* waiting for a place here; from a process, they have no `visits` */
    HeapNode among_movers;
    int64_t leaving;   /* the leavers that hold a server */
    int64_t blocked;   /* those that hold one while they wait for a place */
    int64_t impatient; /* those whose patience is running */
    Ticks quantum, switch_time, wait_target;

    TimeIntegral duty, repair;
    struct ServerPool *pool; /* servers.c: shifts, failures and numbers */
    struct Sharing *sharing; /* sharing.c */
    Memberships memberships;

    Arrivals arrivals; /* of all classes, where there are several */
    int64_t state;
    Ticks state_since;
};

typedef enum Role {
    ROLE_CUSTOMER,
    ROLE_COPY,    /* one branch of todos */
    ROLE_VISITOR, /* a process in visite */
    ROLE_HOLDER   /* a process in requisite, or after it */
} Role;

struct Customer {
    Link link;
    union {
        ClassAtCentre *visits;
        const Target *fork; /* while its copies are out */
    };
    Tally *tally; /* of this visit; NULL if it began outside the window */
    Ticks arrived, work;
    Ticks waited;   /* in all its visits */
    EventSlot slot; /* of the end of its service, or of its patience */
    uint8_t role;
    union {
        uint8_t outlet; /* once it has to move */
        uint8_t recent; /* while it is in a PriorityQueue */
    };
    bool begun, holding;

    Ticks entered;
    Tally *trip;       /* as `tally`, end to end */
    uint32_t class_id; /* its class; UINT32_MAX for none */
    HeapNode node;
    Ticks remaining;
    Ticks since; /* when it last started, or finished */
    double priority;
    union {
        Customer *parent;
        Process *process;
    };
    uint32_t server; /* from 0, at a numbered centre */
    union {
        uint32_t copies; /* still out */
        int line;        /* of a holder's requisite */
    };
    double attributes[]; /* and then its number, in a traced run */
};

typedef struct ClassTotals {
    Tally *tally;
    int64_t entries, completions;
    TimeIntegral present;
    VisitBuffer buffer;
    struct SourceState *population; /* to which its customers return; or NULL */
} ClassTotals;

/* A medida: the level of one no_tempo, or the observations yet to be put in the sample. */
typedef struct Gathered {
    bool over_time;
    bool of_customers, of_tasks; /* it has observations that those left unfinished would add to */
    size_t count;
    double *page;
    double level;
    Ticks since;
} Gathered;

typedef enum Phase { PHASE_WARMUP, PHASE_WINDOW, PHASE_FOLLOWING } Phase;

/* What the main loop may take for granted. It is compiled once for each. */
typedef enum Shape {
    SHAPE_ANY,
    SHAPE_ONE_QUEUE /* a simple source, a centre without features, and trips that are visits */
} Shape;

/* The members of a declaration: a member minus `base` counts from `first`. */
typedef struct Span {
    uint64_t base, count;
    size_t first;
} Span;

/* On whose behalf the program's own code is running. */
typedef struct Caller {
    Customer *customer;
    const CentreState *centre;
} Caller;

struct Engine {
    Ticks now;
    Ticks unchecked_until; /* up to this time, an event needs no look at the window */
    int64_t until_checks;
    double scale, unit; /* ticks per unit of time, and its inverse */
    /* Arrivals and departures. Those of the window are added only when a batch ends. */
    int64_t moves;
    int64_t followed; /* past the window: its visits and trips that have not ended */
    int64_t steps;    /* of processes, shifts and failures, which could go on for ever too */
    EventList events;
    /* Where one open source has no ties to settle with other arrivals or with processes, its next
     * arrival is kept here rather than in the list. Otherwise TICKS_NEVER. */
    Ticks lone_arrival;
    Link ready; /* processes woken in this instant */
    Process *running;
    const Caller *caller; /* NULL but in an expression or action of the model */

    AlgSim *sim;
    const Model *model;
    Run *run;
    Sample *sample;
    Arena arena;
    SimdLevel simd;

    bool trips_are_visits; /* as the model's */
    bool outgrows_cache;
    Tally unused; /* what a VisitBuffer starts with */
    CentreState *centres;
    struct SourceState *sources;
    ClassTotals *class_totals;
    struct SelectorState *selectors;
    struct Processes *processes; /* NULL until the first is needed */
    struct PassiveState *passive_queues;
    Gathered *measures; /* by measure */
    Pool customers;
    size_t customer_size;
    int64_t customer_serial, order_serial;
    Span *spans; /* by declaration */

    Heap movers; /* centres with leavers, in the order declared */
    bool move_is_pending, settling;

    WindowPlan plan;
    Phase phase;
    Batch *batch;
    Ticks batch_start, edge;
    int64_t entries; /* in the window */
    int64_t entry_edge;
    int64_t move_limit, step_limit;
    bool closed_by_program;
    AlgSim *at_close; /* the variables as the window left them, where a resultado may read them */

    size_t background; /* pending shifts, failures and repairs */
    int64_t blocked;   /* customers, at all centres */
    int64_t stalled;   /* events since the clock last moved, roughly */
    Ticks checked_at;
    bool *stuck; /* stall.c: by centre */
    LIST(Resolution *) resolutions;
    bool abandoned;
};

static inline double engine_time(const Engine *engine, Ticks ticks) {
    return (double)ticks / engine->scale;
}

static inline size_t customer_class(const Customer *customer) {
    return customer->class_id == UINT32_MAX ? NO_CLASS : customer->class_id;
}

static inline size_t centre_index(const Engine *engine, const CentreState *centre) {
    return (size_t)(centre - engine->centres);
}

static inline int64_t centre_serving(const CentreState *centre) {
    if (centre->features) return centre->serving;
    return centre->present < centre->allowed ? centre->present : centre->allowed;
}

/* Whoever finishes in this instant has left, as far as anybody else can tell. */
static inline int64_t centre_seen_present(const CentreState *centre) {
    return centre->present - centre->leaving;
}

#endif
