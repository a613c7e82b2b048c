/* The state of a running replication. A CentreState is a centre at work, a ClassAtCentre one class
 * at a centre, a SourceState a source, and a ClassTotals one class end to end. All of it lives in
 * the engine's arena. */
#ifndef ENGINE_STATE_H
#define ENGINE_STATE_H

#include "engine/engine.h"
#include "engine/events.h"
#include "engine/integral.h"
#include "replication/heap.h"
#include "replication/selector.h"
#include "replication/states.h"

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

enum { PRIORITY_QUEUE_RECENT_BITS = 5 };

/* See priority_queue.h. A zeroed one is empty. */
typedef struct PriorityQueue {
    Heap heap;
    Customer *front; /* by size: a few that go before all of the heap, in order, by link.next */
    size_t front_count;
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

typedef struct ClassAtCentre {
    CentreState *centre;
    Recorder recorder;
    ValueSampler own_service, *service; /* which may be that of an earlier class */
    ValueSampler *patience;             /* or NULL */
    bool always_draws_patience; /* so that a customer's sample does not depend on who waits */
    WaitQueue *queue;
    /* With FEATURE_IN_PIECES: those in service, and those who have finished and keep a server that
     * works, or one under repair. */
    TimeIntegral busy, blocked, stranded;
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
    FEATURE_IN_PIECES = 1 << 6, /* a service may be interrupted or shared */
    FEATURE_NUMBERED = 1 << 7,  /* it matters which server serves whom */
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
    FEATURE_JOCKEYING = 1 << 17,

    FEATURE_OPERATED = 1 << 18, /* its steps are those of operations/ */
    FEATURE_TEAM = 1 << 19,
    FEATURE_BY_SIZE = 1 << 21, /* its queue is in order of remaining work */
    FEATURE_RESERVES_ROWS = 1 << 24,
    FEATURE_ONE_SERVER = 1 << 22, /* in no centre: it tells the steps that one serves one queue */
    FEATURE_SOME = 1 << 20,       /* in no centre: it tells the steps that there are features */
    FEATURES_WATCHED =
        FEATURE_STATES | FEATURE_SHIFTS | FEATURE_COMPARED | FEATURE_AWAITED | FEATURE_JOCKEYING
};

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
    Ticks quantum, switch_time;

    TimeIntegral duty, repair;
    struct ServerPool *pool;       /* servers.c: shifts, failures and numbers */
    struct Sharing *sharing;       /* sharing.c */
    struct Operations *operations; /* operations/ */
    Memberships memberships;

    State state;
} __attribute__((aligned(CACHE_LINE)));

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
    Ticks arrived, started, work; /* `started` is its first start, and TICKS_NEVER until then */
    uint32_t batch;               /* of the window, in which this visit began */
    EventSlot slot;               /* of the end of its service, or of its patience */
    uint8_t role;
    union {
        uint8_t outlet; /* once it has to move */
        uint8_t recent; /* while it is in a PriorityQueue */
    };
    bool begun, holding, is_at_centre, is_on_trip;

    Ticks entered;
    Ticks waited; /* in all its visits */
    Ticks pause;  /* its next, where that is drawn on entry */
    uint32_t trip_batch;
    uint32_t class_id; /* its class; UINT32_MAX for none */
    HeapNode node;
    uint32_t trip_class; /* the class that it entered with */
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
    int64_t present;                /* on a trip that is recorded */
    struct SourceState *population; /* to which its customers return; or NULL */
} ClassTotals;

/* A medida: its observations or, with no_tempo, its levels, that are yet to be put in the sample.
 */
typedef struct Gathered {
    bool over_time;
    bool of_customers, of_tasks; /* it has observations that those left unfinished would add to */
    size_t count;
    double *page, *lengths; /* the second for levels */
    double level;
    Ticks since;
    PeriodSpan period; /* of the page */
} Gathered;

/* What the main loop may take for granted. It is compiled once for each. */
typedef enum Shape {
    SHAPE_ANY,
    SHAPE_ONE_CENTRE, /* a simple source, one centre that holds nobody, and trips that are visits */
    SHAPE_ONE_QUEUE   /* the same, and the centre has no features */
} Shape;

/* The members of a declaration: a member minus `base` counts from `first`. */
typedef struct MemberRange {
    uint64_t base, count;
    size_t first;
} MemberRange;

/* On whose behalf the program's own code is running. */
typedef struct Caller {
    Customer *customer;
    const CentreState *centre;
} Caller;

/* All that centres and routes know of processes, which are built on top of them. */
/* An arrival's row in the files that its source replays. */
typedef struct OwnRow {
    const struct SourceState *source; /* NULL for none */
    size_t row;
} OwnRow;

typedef struct ProcessCalls {
    void (*grant_server)(Engine *engine, Customer *holder);
    /* A visitor was served, or it or a holder left unserved. */
    void (*end_visit)(Engine *engine, Customer *customer);
    void (*run_stage)(Engine *engine, const Target *stage, Customer *customer, AlgSimOutlet fate);
    /* At a centre whose state some aguarde has read. */
    void (*note_change)(Engine *engine, const CentreState *centre);
    /* On whose behalf a process runs, or NULL; and what it has waited, in waits that have ended. */
    Customer *(*customer)(const Process *process);
    Ticks (*waited)(const Process *process);
    OwnRow (*inherited_row)(const Process *process);
} ProcessCalls;

struct Engine {
    Ticks now;
    Ticks unchecked_until; /* up to this time, an event needs no look at the window */
    PeriodSpan period;     /* the current one, within the window */
    int64_t until_checks;
    double scale, unit; /* ticks per unit of time, and its inverse */
    /* Arrivals and departures. Those of the window are added only when it closes. */
    int64_t moves;
    int64_t followed; /* past the window: its visits and trips that have not ended */
    int64_t steps;    /* of processes, shifts and failures, which could go on for ever too */
    /* Whoever arrived by this time may be followed, or have come in the instant of a cut by count.
     */
    Ticks careful_until;
    Phase phase; /* its window's */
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
    Shape shape;
    CentreState *centres, *teams;
    struct SourceState *sources;
    ClassTotals *class_totals;
    struct SelectorState *selectors;
    struct Processes *processes;       /* NULL until the first is needed */
    const ProcessCalls *process_calls; /* with `processes` */
    const struct OperationCalls *operation_calls;
    int64_t tasks_to_follow; /* live tasks that stand for the window's customers */
    struct PassiveState *passive_queues;
    Gathered *measures; /* by measure */
    Pool customers;
    LIST(Customer *) all_customers;   /* of that pool, in use or not */
    size_t customer_size, job_offset; /* a Job comes after the attributes */
    int64_t customer_serial, order_serial;
    bool has_read_customer; /* set by any reading of cliente.NAME */
    MemberRange *spans;     /* by declaration */

    Heap movers; /* centres with leavers, in the order declared */
    bool move_is_pending, settling, is_reviewing;
    Owner fork_origin; /* of the customer last sent to a todos, for its indices */

    Accumulator accumulator;
    int64_t entries; /* in the window */
    int64_t move_limit, step_limit;
    bool closed_by_program;
    bool awaits_arrivals; /* everybody has been followed, and it goes on only for the last gaps */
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

static inline bool engine_is_following(const Engine *engine) {
    return engine->phase == PHASE_FOLLOWING;
}

static inline Slice engine_slice(const Engine *engine) {
    return (Slice){engine->accumulator.window.batch, engine->now, engine->now,
                   engine->period.period};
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
