/* The outcome of one simulation: all that reports, pictures and the program read. */
#ifndef STATS_RESULTS_H
#define STATS_RESULTS_H

#include "stats/sample.h"

/* NAN stands for no value. */
typedef struct Estimate {
    double value, low, high, exact;
} Estimate;

typedef struct Figures {
    bool applies[ALGSIM_METRIC_COUNT]; /* reported here, with or without a value */
    Estimate metric[ALGSIM_METRIC_COUNT];
} Figures;

/* Which intervals of a centre or of the network are withheld. Each level adds to those before. */
typedef enum Withheld {
    WITHHELD_NONE,
    WITHHELD_CONGESTION, /* mean waits, responses and numbers present, and the means of measures */
    WITHHELD_TIMES,      /* all else that depends on how the servers' time is spent */
    WITHHELD_WORK,       /* the mean service */
    WITHHELD_ALL         /* the arrivals too */
} Withheld;

typedef struct IntervalCheck {
    Withheld withheld;
    double bias; /* of the mean wait, from events too rare to expect; in standard errors */
} IntervalCheck;

typedef struct EventCause {
    enum {
        EVENTS_NONE,
        EVENTS_SERVICES,
        EVENTS_FAILURES,
        EVENTS_BATCHES,
        EVENTS_GAPS,
        EVENTS_OF_CODE
    } kind;
    const char *place, *class_name; /* a centre or a source; the class may be NULL */
    int line;                       /* of the draw, for EVENTS_OF_CODE */
} EventCause;

/* The rare events that the experiment is furthest from having seen enough of. */
typedef struct Shortfall {
    EventCause cause;
    double factor; /* how many times longer it must be; 0 if not at all, INFINITY past any use */
} Shortfall;

typedef struct CentreResults {
    double load; /* work offered per server in the window, from theory or else measured; NAN where
                    unknown */
    bool overloaded;
    IntervalCheck check;
    double
        late_share; /* of the window's customers, about how many reach it only after the window */
    LIST(Estimate) states; /* the share of time with 0, 1, ... present; empty unless wanted */
} CentreResults;

typedef enum IntervalSource {
    INTERVALS_OVER_REPLICATIONS,
    INTERVALS_OVER_BATCHES,
    INTERVALS_SOME_WITHHELD, /* a single run, too short or too correlated for some metrics */
    INTERVALS_WITHHELD
} IntervalSource;

/* From this time on, so many wait at this centre. */
typedef struct QueueStep {
    double time;
    size_t centre;
    int64_t length;
} QueueStep;
typedef LIST(QueueStep) QueueSteps;

typedef struct Results {
    const Model *model; /* of the first replication */
    bool model_varies;
    Figures *rows;          /* Model.row_count; a class and its total may be the same row */
    Figures *measures;      /* Model.measures.count */
    CentreResults *centres; /* Model.centres.count */

    /* Periods and other percentiles are worked out from these when read: see summary_read. */
    const struct ReplicationPool *pool;
    const struct Results *later, *first; /* of a difference */

    /* The settings, as used. */
    double warmup, horizon, customers; /* the last two are INFINITY when not set */
    double confidence, precision;      /* precision is NAN when not set */
    uint64_t seed, replications;
    const char *unit;
    bool warmup_is_automatic, precision_reached;
    bool window_is_moved;    /* by the automatic warm-up, past the horizon that was asked for */
    bool never_settles;      /* the pilot of the automatic warm-up found no steady state */
    double precision_factor; /* the replications that the precision needs, over those run; or NAN */

    IntervalSource intervals;
    IntervalCheck network_check; /* holds for measures too */
    bool queues_are_correlated;  /* a single run is too short for some semaphore or channel */
    Shortfall shortfall;
    double
        factor_for_batches; /* how many times longer a single run must be for its queues' memory */
    bool tasks_pile_up;     /* on conditions, in most replications */
    bool network_is_overloaded;           /* its backlog grows, though no centre is overloaded */
    const PassiveQueue *overloaded_queue; /* the semaphore or channel where it grows, or NULL */
    bool closed_by_program;               /* encerre() cut the window short */
    bool event_is_unseen;                 /* some metric never left 0 or 1, though it might */
    bool far_from_steady_state; /* the window is too short for the exact values to apply */
    bool is_difference;         /* --compare: values are paired differences from scenario 1 */
    double clock, machine_seconds;

    struct Optimum *optimum; /* report/: what the otimize that chose this design found; or NULL */

    /* For pictures; NULL unless one was asked for. */
    const Sample *pooled;   /* every replication, with the totals' histograms filled */
    const Sample *timeline; /* the first replication in batches, totals filled */
    QueueSteps queue_steps; /* of that replication, in order; empty unless it is short */
} Results;

/* What replaces Results under --smpl. SMPL prints UTIL. with 4 decimals and the other reals with 3.
 */
typedef struct SmplFigures {
    double time, utilisation, busy_period, queue_length;
    int64_t releases, preemptions, dequeued;
} SmplFigures;

#endif
