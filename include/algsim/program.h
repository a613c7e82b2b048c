/* A whole program: its description, its entry point, and what its main part calls. */
#ifndef ALGSIM_PROGRAM_H
#define ALGSIM_PROGRAM_H

#include "algsim/runtime.h"
#include "algsim/tables.h"
#include "algsim/types.h"

typedef enum AlgSimType {
    ALGSIM_TYPE_INTEGER,
    ALGSIM_TYPE_REAL,
    ALGSIM_TYPE_LOGICAL,
    ALGSIM_TYPE_TEXT
} AlgSimType;

/* Every field of these three structures is eight bytes wide, so that a compiler can write them as
 * rows of .quad. */
typedef struct AlgSimParameter {
    const char *name;
    const char *default_text; /* as written in the source, for --help */
    int64_t type;             /* an AlgSimType, plus ALGSIM_ARRAY_OF for an array of numbers */
} AlgSimParameter;
#define ALGSIM_ARRAY_OF 256

/* A program variable that owns memory. */
typedef struct AlgSimOwner {
    int64_t offset;
    int64_t kind; /* an AlgSimWordKind */
} AlgSimOwner;

enum AlgSimProgramFlag {
    /* `describe` draws, assigns or writes, so it runs for every replication rather than once. */
    ALGSIM_MODEL_VARIES = 1,
    /* The model's code assigns program variables, so each replication needs a fresh copy. */
    ALGSIM_MODEL_ASSIGNS = 2,
    /* The program reads states or calls imprimeEstados(), so they must be measured. */
    ALGSIM_USES_STATES = 4,
    /* There is a process somewhere in the program. */
    ALGSIM_USES_PROCESSES = 8,
    /* A process may call desista(). */
    ALGSIM_GIVES_UP = 16,
    /* The program reads some result by period, or some percentile. */
    ALGSIM_READS_PERIODS = 32,
    ALGSIM_READS_PERCENTILES = 64,
    /* It calls imprimeClientes or imprimeEventos, so each simulation must be kept for a replay. */
    ALGSIM_PRINTS_TABLES = 128,
    /* A task may be cancelled, and so give up at any centre that processes use. */
    ALGSIM_CANCELS = 256,
    /* It is written in English, as are the names in its output, and by default its messages. */
    ALGSIM_IN_ENGLISH = 1 << 20,
};

typedef struct AlgSimProgram {
    const char *name;
    const char *file;     /* of the source, for messages */
    AlgSimProcedure main; /* runs once per scenario, on zeroed variables */
    /* Calls algsim_define, the seed first, at each simulation; may be NULL. It is also tried in
     * silence before `main`, on zeroed variables, for the seed of the main program's draws. */
    AlgSimProcedure configure;
    AlgSimProcedure describe; /* describes the model; NULL where there is none */
    int64_t flags;
    int64_t variables_size;
    const AlgSimOwner *owners;
    int64_t owner_count;
    const AlgSimParameter *parameters;
    int64_t parameter_count;
    uint64_t overridable; /* 1 << setting, for each one-queue setting that -D may change */
    uint64_t fingerprint; /* of the source, so that --merge knows its own shards */
    const int64_t
        *releases; /* as AlgSimProcess's, of the network's expressions, actions and stages */
    /* What each site's streams are keyed by, all different; if NULL, its number. */
    const uint64_t *site_keys;
} AlgSimProgram;

/* Reads the command line, runs the program and returns its exit status. After Ctrl-C or a failure,
 * if some thread is still in the program's code, it ends the process with that status instead. */
int algsim_main(const AlgSimProgram *program, int argc, char **argv);

/* The parameter's value in this scenario: that of the command line, or else the default. */
int64_t algsim_parameter_integer(AlgSim *sim, int index, int64_t fallback); /* or logical */
double algsim_parameter_real(AlgSim *sim, int index, double fallback);
/* The result lasts until the scenario ends. */
const char *algsim_parameter_text(AlgSim *sim, int index, const char *fallback);
/* Takes over the default. `length` is the one that it must have, or ALGSIM_WHOLE for any. A program
 * that only indexes the array cannot tell that it has grown. */
AlgSimArray *algsim_parameter_array(AlgSim *sim, int index, AlgSimArray *fallback, int64_t length,
                                    bool is_used_whole, int line);

/* coluna(...): a new array of reals or of integers, with a `length` as above. */
AlgSimArray *algsim_column(AlgSim *sim, const char *file, const char *column, bool integers,
                           int64_t length, int line);
/* The name of a column that is given by its number, from 1. */
AlgSimText algsim_numbered_column(AlgSim *sim, int64_t number, int line);

/* Settings, from `configure`; the command line has the last word. */
void algsim_define(AlgSim *sim, AlgSimSetting setting, double value, int line);
void algsim_define_unit(AlgSim *sim, const char *unit);
void algsim_define_automatic_warmup(AlgSim *sim, int line);
/* From `describe`: a one-queue setting, checked, as the command line or else the program has it. */
double algsim_queue_setting(AlgSim *sim, AlgSimSetting setting, double value, int line);

void algsim_simulate(AlgSim *sim, int line);
void algsim_print_report(AlgSim *sim, int line);
void algsim_print_states(AlgSim *sim, int line);
void algsim_print_customers(AlgSim *sim, int64_t count, int line);
void algsim_print_events(AlgSim *sim, int64_t count, int line);

/* A result of the last simulation or, inside a `resultado`, of this replication. `owner` is a
 * centre, a measure, a result or ALGSIM_NO_NAME for the network; `customers` is a class or
 * ALGSIM_NO_NAME for all. `metric` is an AlgSimMetric, or ALGSIM_METRIC_COUNT + n for estado_n. */
double algsim_metric(AlgSim *sim, AlgSimName owner, int64_t member, AlgSimName class_id,
                     int64_t metric, int line);
double algsim_margin(AlgSim *sim, AlgSimName owner, int64_t member, AlgSimName class_id,
                     int64_t metric, int line);

/* The same two, for whatever else can be asked. Every field is eight bytes wide. */
typedef struct AlgSimReading {
    int64_t owner, member;
    int64_t class_id, class_member; /* the second is ALGSIM_WHOLE outside an array of sources */
    int64_t metric;
    int64_t period; /* from 1, or ALGSIM_WHOLE for the window */
    /* NAN, or the percentile to take in place of the 50 of espera_p50, resposta_p50 or p50. */
    double percent;
} AlgSimReading;
double algsim_read(AlgSim *sim, const AlgSimReading *reading, int line);
double algsim_read_margin(AlgSim *sim, const AlgSimReading *reading, int line);
/* The `metric` of estado[present]. */
int64_t algsim_state_metric(AlgSim *sim, int64_t present, int line);
int64_t algsim_period_count(AlgSim *sim, int line); /* rede.periodos */

#endif
