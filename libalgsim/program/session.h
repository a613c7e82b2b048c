/* One run of the program from the command line, and each of its scenarios. */
#ifndef PROGRAM_SESSION_H
#define PROGRAM_SESSION_H

#include "experiment/simulation.h"
#include "program/output.h"
#include "program/plan.h"
#include "smpl/smpl.h"

typedef struct Session {
    const AlgSimProgram *program;
    Options options;
    Plan plan;
    ReportOptions report_options;
    struct DataStore *data;
    Shards shards;

    Output output;
    OutputFile trace, customers, animation;
    _Atomic bool views_are_whole; /* those files, whatever happens next */
    Pictures *pictures;           /* or NULL */

    ThreadPool *thread_pool;
    Task task;
    _Atomic uint64_t scenarios_run;
    Outcome *_Atomic baseline; /* --compare: that of the first report */
} Session;

/* Its replications' contexts point here too, and only read it. */
typedef struct Scenario {
    AlgSim sim; /* of the main program */
    Session *session;
    Runner *runner;
    uint64_t index;
    Arena arena;
    const ReportValue *given; /* by input: what the command line says */
    ReportValue *values;      /* the same, with the defaults that the program has worked out */
    FILE *records;            /* --shard */

    Outcome *next;                         /* while it is being set up and run */
    double settings[ALGSIM_SETTING_COUNT]; /* the numbers, as `settings_made` has them */
    int setting_lines[ALGSIM_SETTING_COUNT];
    uint64_t settings_made; /* 1 << setting */
    const char *early_unit; /* as far as it is known before the program starts; or NULL */
    double unit_of_data;    /* the length of that in which the main program has read times; or 0 */
    LIST(const DataColumn *) read_from_midnight; /* by coluna, since the last simule */

    /* optimise/: where the clauses of an otimize go and, in its copies of the scenario, what gives
     * the metrics of `next`. Else NULL. */
    struct Clauses *clauses;
    double (*read_metric)(AlgSim *sim, const Subject *subject, Metric metric);

    Outcome *last;
    AlgSim start; /* the variables and launches that it began with, for the tables; or zeroed */
    SmplFigures smpl;
    bool was_reported, states_were_reported; /* of the last */
    bool has_reported, has_made_views, has_read_results, has_launched;
} Scenario;

/* The work of the session's task: runs scenarios for as long as there are some. */
void scenario_run_all(Runner *runner, void *session);

/* One `simule`, with at least so many replications. */
void scenario_simulate(Scenario *scenario, uint64_t least_replications, int line);
Simulation scenario_simulation(Scenario *scenario);
/* Fails where the model has things to measure, and nothing would ever happen to them. */
void scenario_require_activity(Scenario *scenario, const Model *model, int line);

/* Fills the settings of scenario->next, from the program and then from the command line. */
void settings_gather(Scenario *scenario, int line);
/* A number that settings_gather found, or NAN where it is not set. */
double settings_number(const Scenario *scenario, AlgSimSetting setting);
/* From those that settings_gather found, and from the options. */
PeriodSettings settings_of_periods(const Scenario *scenario);
/* For data_store_set_clock. */
DataClock settings_data_clock(AlgSim *sim);
/* The seed of the main program's own draws, which may come before any `simule`. */
uint64_t settings_early_seed(Scenario *scenario);

/* Warns of the instants that the main program has read, where the model counts them otherwise. */
void lists_check_time_zero(Scenario *scenario, const Model *model, int line);

/* Prints what the options call for and the program has not printed, once it has ended. */
void reports_conclude(Scenario *scenario);
/* Frees the last outcome, after any remarks on it that no report has made. */
void reports_retire_outcome(Scenario *scenario);
void reports_warn(Scenario *scenario);
/* Fails unless the main program is the caller, and has results to print. */
Scenario *reports_printing_scenario(AlgSim *sim, const char *call, int line);

/* Does its work once, for the run's first simulation, and before it, since that may fail. */
void views_make_for_options(Scenario *scenario);
/* From the first thread, once the output has stopped. */
void views_commit(AlgSim *sim, Session *session);
/* After a simulation whose plot is wanted. */
void views_add_staircase(Scenario *scenario);
/* After a simulation: keeps what a later imprimeClientes or imprimeEventos needs to replay it. */
void views_keep_start(Scenario *scenario);
void views_forget_start(Scenario *scenario);

#endif
