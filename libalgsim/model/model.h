/* A queueing network, as `describe` built it and model_describe checked it. It never changes
 * afterwards, so threads may share one. Times are in the model's own unit. */
#ifndef MODEL_MODEL_H
#define MODEL_MODEL_H

#include "algsim/model.h"
#include "algsim/process.h"
#include "base/arena.h"
#include "model/expression.h"
#include "model/property_set.h"

#include <float.h>

typedef struct Schedule {
    const double *lengths, *levels; /* it repeats, unless the last length is INFINITY */
    size_t count;
} Schedule;

typedef enum ValueKind {
    VALUE_NUMBER,
    VALUE_DISTRIBUTION,
    VALUE_FUNCTION,
    VALUE_SCHEDULE,
    VALUE_EXPRESSION /* independent samples of `tree`; `distribution` has the moments */
} ValueKind;

/* constante(v) arrives as a number. */
typedef struct AlgSimValue {
    ValueKind kind;
    int line;
    double number;
    Distribution distribution;
    AlgSimFunction function;
    Schedule schedule;
    /* Of an EXPRESSION, and of a FUNCTION that stands in for one that could fail; else NULL. */
    const Expression *tree;
    int row_site;               /* after algsim_take_rows_on_arrival, its site + 1; else 0 */
    bool is_duration;           /* some property takes it as one */
    const DataColumn *instants; /* where it is the trace of the gaps between them; else NULL */
} Value;

typedef LIST(size_t) Indices;
int indices_compare(const void *a, const void *b); /* for qsort */
typedef enum TargetKind {
    TARGET_EXIT,
    TARGET_LOSS,
    TARGET_CENTRE,
    TARGET_STAGE,
    TARGET_SELECTOR
} TargetKind;

/* A target in brief: the index of a centre, one of these, or below them one of Model.waypoints. */
typedef int32_t Destination;
enum {
    TO_NOWHERE = -1, /* no edge applies */
    TO_EXIT = -2,
    TO_LOSS = -3,
    TO_BE_ASKED = -4, /* it depends on the customer, or on a condition */
    TO_FIRST_WAYPOINT = -5
};

typedef struct Option {
    struct AlgSimTarget *target;
    double probability; /* CHOICE and RANDOM; NAN for COMPUTED */
} Option;

typedef struct RouteEdge {
    const struct AlgSimTarget *target;
    AlgSimFunction condition; /* or NULL */
    Indices classes;          /* rising; empty for all */
    /* From 1: only for those who carry a plan, and are at this step of it. It then has a condition.
     */
    uint32_t after_step;
    int line;
} RouteEdge;
/* The first edge that applies is taken; where none does, the customer leaves. */
typedef struct RouteEdges {
    RouteEdge *items;
    size_t count, room;
    const struct EdgeIndex *index; /* NULL where they are few */
} RouteEdges;

/* Arrays are spelled out as options, and serie(...) as edges, so no edge leads to a SERIES. */
typedef struct AlgSimTarget {
    TargetKind kind;
    size_t index; /* of the centre, the stage, or the selector in Model.selectors */
    size_t count; /* of centres: above 1 only for a whole array, on its way into a selector */
    AlgSimSelector selector;
    LIST(Option) options;
    AlgSimFunction choose; /* COMPUTED: gives the option, from 1 */
    bool is_computed;      /* it is COMPUTED, or is SHORTEST or ALL with an option that is */
    LIST(const struct AlgSimTarget *) centres; /* ALL: each that a copy may visit */
    RouteEdges onward; /* ALL: where the customer goes once its last copy ends */
    Destination destination;
    uint32_t step; /* from 1, where it is a step of a plan that the customer carries */
    bool is_placed;
    int line;
} Target;

/* One serie(...). */
typedef struct RoutePlan {
    uint32_t first_step, end_step;
    Indices classes;   /* those that can be on it, rising; empty for all */
    bool is_by_source; /* they are known only from the sources that the route leaves */
    bool shares_places;
} RoutePlan;

typedef struct PlanStep {
    RoutePlan *plan;
    Target *target;
    const Target *next; /* NULL where the route ends */
} PlanStep;

/* The classes that a place may give to its customers. */
typedef struct ClassChanges {
    Indices classes;
    bool is_certain; /* nobody leaves without one of them */
} ClassChanges;

typedef struct Attribute {
    int slot;
    const Value *value;
} Attribute;

typedef struct Source {
    const char *name;
    int line;
    /* A member of an array has a declaration to itself, so that it is a source like any other. */
    AlgSimName declaration, written_as;
    const DataColumn *instants; /* of which its intervalo is the trace of the gaps; or NULL */
    double instants_delay;      /* from time 0 to their own */
    bool closed;
    bool may_end;                                 /* it reads a trace */
    const Value *property[ALGSIM_PROPERTY_COUNT]; /* NULL where not given */
    LIST(Attribute) attributes;
    size_t first_class, class_count; /* several only in the one-queue form */
    RouteEdges edges;
} Source;

typedef struct CustomerClass {
    const char *name; /* NULL for the single, unnamed line of the one-queue form */
    size_t
        source; /* for one declared with `classe`, some source whose arrivals last, if any does */
    bool is_sourceless, is_assigned;
    double share;   /* of its source's arrivals */
    size_t row;     /* of its results end to end */
    bool can_leave; /* some route lets it out of the network once served */
} CustomerClass;

/* The class of a process that entered through no source. */
#define NO_CLASS SIZE_MAX

/* A class that can arrive at a centre, and what it meets there. */
typedef struct Visit {
    size_t class_id;
    const Value *service, *patience; /* or NULL */
    size_t row;
} Visit;

typedef struct ClassValue {
    AlgSimProperty property;
    size_t class_id; /* NO_CLASS for all, with a team */
    const Value *value;
    size_t team; /* from 1, for a servico with `com`; else 0 */
} ClassValue;

static inline bool class_value_is_in_visit(const ClassValue *given) {
    return !given->team && (given->property == ALGSIM_PROPERTY_SERVICE ||
                            given->property == ALGSIM_PROPERTY_PATIENCE);
}

/* Or a team, which has only the properties of servers. */

typedef struct Centre {
    const char *name; /* with its index: disco[2] */
    int line;
    AlgSimName declaration;
    int64_t member;                               /* from 1; 0 outside an array */
    const Value *property[ALGSIM_PROPERTY_COUNT]; /* NULL where not given */
    LIST(ClassValue) class_values;
    AlgSimProcedure on_leaving;
    ClassChanges changes;
    Indices served; /* by a team, in the order of its atende */
    RouteEdges edges[ALGSIM_OUTLET_COUNT];
    bool held, visited; /* by processes */
    bool needs_service; /* some visite does not bring its own */
    AlgSimCentreUse use;
    bool reserves_rows;     /* on arrival, for a servico that is evaluated later */
    bool serves_as_arrived; /* its servico reads a trace, so it is evaluated on arrival */

    /* Worked out by model_describe. */
    AlgSimDiscipline discipline;
    double servers;  /* the most on any shift; may be INFINITY */
    double capacity; /* may be INFINITY */
    bool blocks;     /* when full */
    /* Its servidores is a FUNCTION or has an infinite shift, so `servers` is a mere bound. */
    bool servers_unknown;
    bool has_patience, can_be_blocked, forked;
    LIST(Visit) visits; /* by rising class; empty when nothing reaches it */
    size_t row;         /* of its totals: that of its visit when it has just one */

    PropertySet given; /* for all or for some class; as rule_centre_features takes it */
    Indices teams;     /* rising. With any, `servers` is their sum. */
    double widest;     /* the most servers that it or any one of its teams has */
    bool wears;        /* its UPTIME was given as WEAR */
    bool team_fails, serves_by_team, pushes_out, loses_interrupted;
    bool numbers_servers; /* they remember their last class */
    bool is_operated;     /* see engine/operations/ */
    size_t batch_row;     /* with lote: a row whose completions are its batches */
} Centre;

static inline bool centre_has(const Centre *centre, AlgSimProperty property) {
    return centre->given & PROPERTY_BIT(property);
}

static inline bool centre_can_lose(const Centre *centre) {
    return centre->capacity <= DBL_MAX || centre->loses_interrupted;
}

typedef struct Stage {
    const AlgSimProcess *process;
    RouteEdges edges;
    ClassChanges changes;
    Destination destination; /* of every target that is this stage; 0 before the first */
} Stage;

typedef enum MeasureKind { MEASURE_OBSERVED, MEASURE_OVER_TIME, MEASURE_RESULT } MeasureKind;
typedef struct Measure {
    const char *name;
    MeasureKind kind;
    AlgSimFunction result;
    int64_t member; /* from 1; 0 outside an array */
} Measure;

typedef enum DeclarationKind {
    DECLARED_SOURCE,
    DECLARED_LINE, /* or a classe; `first` is its class */
    DECLARED_CENTRE,
    DECLARED_STAGE,
    DECLARED_MEASURE,
    DECLARED_SEMAPHORE,
    DECLARED_CHANNEL,
    DECLARED_TEAM
} DeclarationKind;

/* What an AlgSimName stands for: `count` items from `first` in the list of its kind. */
typedef struct Declaration {
    DeclarationKind kind;
    const char *name;
    uint64_t checksum; /* of the name, which keys its streams */
    size_t first, count;
    bool is_array;
    double level;             /* a semaphore's first value, a channel's capacity */
    LIST(const char *) users; /* of centres: the processes that hold or visit them */
    size_t first_queue;       /* theirs, in Model.passive_queues */
    int64_t member;           /* from 1 where it is one source of an array; else 0 */
    int line;
} Declaration;

/* What has a row of results without being a centre: the processes at a semaphore, the messages in
 * a channel, or a team. */
typedef struct PassiveQueue {
    const char *name; /* with its index */
    AlgSimName declaration;
    size_t row;
    const Centre *team; /* or NULL */
} PassiveQueue;

/* How results are cut by time, from 0. A period holds its first instant, and not its last. */
typedef struct PeriodPlan {
    enum { PERIODS_NONE, PERIODS_TOO_MANY, PERIODS_MEASURED } state;
    double length;                   /* of each, but for a cycle's last; unless there are `ends` */
    const double *lengths, *ends;    /* NULL where they are equal; the last may be INFINITY */
    size_t in_cycle;                 /* how many there can be */
    double cycle;                    /* after which they start again; or INFINITY */
    size_t count;                    /* those that the window is known to reach */
    size_t batches;                  /* of each period, in a single run */
    double start_hour;               /* of the day at time 0; or NAN */
    bool has_histograms, has_maxima; /* they cost time, and are kept only if wanted */
} PeriodPlan;

typedef struct Model {
    Arena arena;
    LIST(Declaration) declarations;
    LIST(Source) sources;
    LIST(CustomerClass) classes;
    LIST(Centre) centres, teams;
    LIST(PlanStep) steps;
    LIST(Stage) stages;
    LIST(Target *) selectors;
    LIST(const Target *) waypoints; /* the targets that are stages or selectors */
    LIST(Measure) measures;
    LIST(const char *) attribute_names; /* by slot */
    size_t semaphore_count, channel_count;
    LIST(PassiveQueue) passive_queues; /* their rows follow the network's */

    const char *single_queue;    /* the modelo's name in the one-queue form, else NULL */
    const char *event_labels[3]; /* arrival, start, end; NULL where not given */

    /* Results come in rows: one per visit and per class, and one for each total of several. */
    size_t row_count, network_row;
    /* Only the event engine can run it: some value, condition, action or process is the program's
     * own code, a trace follows the customers, or a shift has infinite servers. */
    bool calls_program;

    /* Every trip is one visit to the only centre, so trips need no accounts of their own. */
    bool trips_are_visits;
    bool can_lose, can_abandon; /* a customer may leave the network in that way */
    /* Traces are read by the row of a customer or by a shared cursor, rather than as streams. */
    bool replays_traces;
    bool reserves_rows; /* some centre does, in the attribute after row_slot */
    size_t row_slot;    /* then, the unnamed attribute that holds a customer's row */
    Indices following_sources, following_centres; /* whose taxa or servidores is a function */
    Indices following_teams;
    bool is_outline;     /* the compiler's, which judges the centres' features itself */
    bool has_operations; /* some centre is operated */
    bool changes_classes, carries_plans;
    ClassChanges changes_anywhere;
    size_t step_slot; /* with plans: the unnamed attribute that holds a customer's latest step */
    bool may_close;   /* the program calls encerre() */
    /* Among the durations whose mean is known, above 0 and finite; both 0 where there is none. */
    double shortest_mean, longest_mean;
    int shortest_line;

    const Schedule *first_schedule; /* as written, for the default periods; or NULL */
    double start_hour;         /* of the day at time 0, where instantes are clock times; else NAN */
    const Source *first_dated; /* whose instantes have the earliest day; or NULL */
    LIST(const DataColumn *) reordered; /* the instantes whose files' rows were out of order */

    LIST(Value *) traces; /* until they are in the order of arrival */
    LIST(const Value *) drawn_by_code, drawn_once;
    double longest_hold; /* the mean of a random espere; 0 for none */
    int longest_hold_line;

    /* From the settings, once the model is described. */
    PeriodPlan periods;
    bool has_response_target, keeps_trip_waits; /* the second, for their percentiles */
    double response_target;

    double single_queue_population;
    struct RouteDraft *route; /* the statement being described */
} Model;

/* Empties the model (a zeroed one will do), runs the program's `describe` and checks the result. */
void model_describe(AlgSim *sim, Model *model);
void model_free(Model *model);
/* Whether two descriptions have the same centres and rows, so that their results add up. */
bool model_same_shape(const Model *a, const Model *b);

/* The index of a centre, semaphore, channel or measure in the list of its kind. */
size_t model_member(AlgSim *sim, const Model *model, AlgSimName name, int64_t member, int line);
/* The name of one source of an array; with ALGSIM_WHOLE, the name given. */
AlgSimName model_class_name(AlgSim *sim, const Model *model, AlgSimName name, int64_t member,
                            int line);
/* The column with its rows in the order of arrival, where instantes reads the same file. */
const DataColumn *model_in_arrival_order(AlgSim *sim, const Model *model, const DataColumn *column,
                                         int line);
/* The column counted from time 0, where it holds timestamps or clock times and that has an hour. */
const DataColumn *model_from_time_zero(AlgSim *sim, const Model *model, const DataColumn *column,
                                       int line);
/* Fails where the column holds instants; `duration` names what it was given to. */
void model_refuse_instants(AlgSim *sim, const DataColumn *data, const char *duration, int line);
/* The hour of the day at time 0, or NAN. */
double model_start_hour(AlgSim *sim, const Model *model);
/* end - start, without the rounding errors of two late times. */
double instants_difference(double end, double start);
size_t model_class(const Model *model, AlgSimName name);
/* False for the parts of an assembly that end there. */
bool centre_goes_on(const Centre *centre, size_t class_id);
/* The team's place among the centre's, or SIZE_MAX. */
size_t centre_team_place(const Centre *centre, size_t team);

static inline PlanStep *model_step(const Model *model, uint32_t step) {
    return &model->steps.items[step - 1];
}

/* The step that a customer is at, from its latest: the nearest one back that leads to this place,
 * else the next that does, else 0. */
uint32_t model_step_at(const Model *model, uint32_t step, Destination place);

/* NULL where the class cannot arrive. */
const Visit *centre_visit(const Centre *centre, size_t class_id);
/* The position of the first edge from this one on that serves the class, or else their count. */
size_t edges_seek(const RouteEdges *edges, size_t position, size_t class_id);
/* The same from the edge after `last`, or from the start if that is NULL; NULL at the end. */
const RouteEdge *edges_next(const RouteEdges *edges, const RouteEdge *last, size_t class_id);
#define EDGES_EACH(edge, edges, class_id)                                                          \
    for (const RouteEdge *edge = NULL; ((edge) = edges_next((edges), edge, (class_id)));)

static inline const Target *model_waypoint(const Model *model, Destination destination) {
    return model->waypoints.items[TO_FIRST_WAYPOINT - destination];
}

/* Where the edges send everybody; NULL if there are none, or if that depends on the customer. */
const Target *edges_sole_target(const RouteEdges *edges);
/* Whether some edge takes every customer of the class. */
bool edges_always_route(const RouteEdges *edges, size_t class_id);
/* A centre that the customers of an endless source can reach, and from which no way leads out. */
typedef struct Trap {
    const Source *source; /* NULL where there is none */
    const Centre *centre;
} Trap;
Trap model_find_trap(const Model *model);
/* Whether the centre, or with NULL the network, could have this metric above 0. */
bool model_can_happen(const Model *model, const Centre *centre, AlgSimMetric metric);

/* The number given, or the fallback for a property left out. */
double value_number(const Value *value, double fallback);
bool value_is_trace(const Value *value);
/* Whether infinito means that what would follow it is never scheduled. */
bool property_ends_at_infinity(AlgSimProperty property);
/* The long-run mean, over time for a schedule; NAN for a function, and for some expressions. */
double value_mean(const Value *value);
/* Customers per time unit while an open source lasts; NAN where that is unknown. */
double source_rate(const Source *source);
/* Whether it ever stops: by fim, limite, a trace, or a last rate of 0. */
bool source_ends(const Source *source);

#endif
