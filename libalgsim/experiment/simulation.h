/* One `simule`: settings go in; the pilot run, the replications and their summary follow; an
 * outcome comes out. */
#ifndef EXPERIMENT_SIMULATION_H
#define EXPERIMENT_SIMULATION_H

#include "experiment/outcome.h"
#include "experiment/shard.h"
#include "stats/periods.h"

typedef struct Simulation {
    AlgSim *main;
    ThreadPool *thread_pool;
    Runner *runner; /* of this thread */
    uint64_t scenario;

    bool states, events_only, per_replication, pictures;
    PeriodSettings periods;
    double response_target; /* or NAN */
    int64_t max_present;
    uint64_t least_replications; /* before a precision may end the run */
    /* Called once the warm-up is settled. */
    void (*before_replications)(struct Scenario *scenario);

    /* --shard: the blocks of this share go to `records`, and the outcome has only those. */
    Share share;
    FILE *records;
    Shards *shards; /* --merge: blocks are read rather than run */

    /* Hears of a replication's failure at once, from any thread; simulation_run may never return.
     */
    void (*on_failure)(struct Scenario *scenario, const char *message);
} Simulation;

/* Both take an outcome whose results hold the settings. With a precision, `replications` is the
 * most to run. */
void simulation_describe(const Simulation *simulation, Outcome *outcome);
void simulation_run(const Simulation *simulation, Outcome *outcome);
/* For whoever runs its own replications of a described outcome. */
Recipe simulation_recipe(const Simulation *simulation, const Outcome *outcome);

#endif
