/* What the files of operations/ add to a customer, a centre and a team. */
#ifndef ENGINE_OPERATIONS_JOB_H
#define ENGINE_OPERATIONS_JOB_H

#include "engine/index_set.h"
#include "engine/operations/operations.h"

#define NOT_IN_HEAP UINT32_MAX

/* A place in a list of a centre's teams, or of a team's centres. See teams.c. */
typedef struct Candidate {
    CentreState *who;
    struct Candidates *among;
    struct Candidate *next_dropped;
    HeapNode node;
    uint32_t first_server; /* a centre numbers the servers of its teams one team after another */
} Candidate;

/* Neighbours with the same teams, or the same centres, share one. A centre that has no team is its
 * own only candidate. */
typedef struct Candidates {
    Candidate *items;
    size_t count;
    IndexSet free;     /* the teams that may be, by place */
    Heap ready;        /* the centres that may be */
    bool takes_oldest; /* and not the first */
} Candidates;

typedef enum JobState {
    JOB_QUEUED,
    JOB_RESUMING, /* in CentreState.resumed */
    JOB_SETTING_UP,
    JOB_WORKING,
    JOB_FINISHED
} JobState;

/* One visit. It lies at the end of its Customer. Those served together form a ring, whose leader
 * has the state, the servers, the work and the pending event of them all. */
typedef struct Job {
    Link by_age; /* while it waits */
    Ticks queued;
    Customer *leader, *next, *previous;
    CentreState *staff; /* its latest servers': a team, or else its centre */
    Server *servers;    /* where they are numbered */
    const ValueSampler *drawn_from;
    Ticks demand; /* the whole service, done once */
    int64_t serial;
    int32_t width, working; /* its servers, and those of them that are not under repair */
    uint32_t size;          /* of the ring */
    uint32_t restarts;
    HeapNode by_priority;
    JobState state;
    bool brings_work;
} Job;

typedef struct ClassOperations {
    ValueSampler *setup, *width; /* or NULL */
    size_t parts;                /* in an assembly */
} ClassOperations;

/* Which steps a centre needs. The usual sets have their own copies of the steps: see service.c. */
enum Trait {
    TRAIT_TEAMS = 1 << 0,
    TRAIT_NUMBERED = 1 << 1, /* some of its servers are */
    TRAIT_TOGETHER = 1 << 2, /* lote or monta */
    TRAIT_WIDTHS = 1 << 3,
    TRAIT_RANKS = 1 << 4, /* those who wait may be pushed out, and are kept in `by_priority` */
    TRAIT_JOCKEYING = 1 << 5,
    TRAIT_RARE_FEATURES = 1 << 6 /* it has, or may come to have, one not in USUAL_FEATURES */
};
enum {
    USUAL_FEATURES = FEATURE_OPERATED | FEATURE_ORDERED | FEATURE_CLASSES | FEATURE_PATIENCE |
                     FEATURE_NUMBERED | FEATURES_WATCHED
};

typedef struct Operations {
    unsigned traits;
    void (*dispatch)(Engine *engine, CentreState *centre); /* starts all who can */
    /* Gives a server of this staff to whoever is next at the centre, which is ready. */
    void (*start_next)(Engine *engine, CentreState *centre, CentreState *staff);
    Candidates *candidates;
    Candidate *dropped; /* where it stands among the other side's candidates, and is known to be of
                           no use */
    ValueSampler **
        *services; /* with `com`: by team's place and class; NULL for a team that has none */
    int64_t in_use, completions, batches;
    /* Where the model has a menor_fila: a team's servers on this shift, and whether any of them
     * works, as its centres were last told. A centre has the sums over its teams. */
    int64_t on_shift, working_teams;
    bool tells_centres;
    double duty, away; /* of a team, or of all a centre's teams, in the latest slice */

    bool pushes_out;
    bool leave_at_once; /* all who are served leave the network, and their order does not matter */
    AlgSimInterrupted interrupted;
    ClassOperations *classes;
    Link by_age;                        /* the jobs that wait */
    Heap by_priority;                   /* the first to be pushed out first */
    int64_t in_queues;                  /* of the discipline, with TRAIT_TOGETHER */
    int64_t batch_limit, batch_minimum; /* 0 without lote */
    Ticks batch_wait;                   /* or TICKS_NEVER */
    size_t parts_short;                 /* the classes of an assembly that lack parts */
    ClassAtCentre *first_part;          /* NULL without monta */
    EventSlot review;
    CentreState *reserved; /* one server of this team is kept for a batch that may yet grow */
    LIST(const ValueSampler *) drawn; /* for the batch that is starting */

    struct Jockeying *jockeying; /* shared by an array; or NULL */
    int64_t margin;              /* its troca_de_fila */
} Operations;

static inline Job *job_of(const Engine *engine, const Customer *customer) {
    return (Job *)(void *)((char *)customer + engine->job_offset);
}

static inline Customer *customer_of(const Engine *engine, const void *job) {
    return (Customer *)(void *)((char *)job - engine->job_offset);
}

/* Its teams are most often neighbours. */
static inline size_t team_place(const Engine *engine, const CentreState *centre,
                                const CentreState *team) {
    const Indices *teams = &centre->spec->teams;
    size_t index = (size_t)(team - engine->teams), guess = index - teams->items[0];
    return guess < teams->count && teams->items[guess] == index
               ? guess
               : centre_team_place(centre->spec, index);
}

static inline ClassOperations *class_operations(const ClassAtCentre *visits) {
    return &visits->centre->operations->classes[visits - visits->centre->classes];
}

ALWAYS_INLINE unsigned features_within(const CentreState *centre, unsigned traits) {
    return centre->features & (traits & TRAIT_RARE_FEATURES ? ~0U : (unsigned)USUAL_FEATURES);
}

/* service.c. Once the centre's traits are known. */
void service_choose_steps(CentreState *centre);

#endif
