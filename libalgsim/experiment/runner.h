/* One thread's means of running replications: a context of its own and the engines' memory. A range
 * of replications goes in; their sums, and what they write, come out. */
#ifndef EXPERIMENT_RUNNER_H
#define EXPERIMENT_RUNNER_H

#include "replication/run.h"
#include "stats/metrics.h"

/* The parts of a seed. A replication's is its number from 0. */
#define SEED_PART_PILOT UINT64_C(0xFFFFFFFFFFFFFFFE)
#define SEED_PART_MAIN UINT64_C(0xFFFFFFFFFFFFFFFF)

/* What the replications of one simulation have in common. Threads only read it. */
typedef struct Recipe {
    const AlgSim *main;
    Run run; /* all but the key */
    uint64_t seed;
    bool states;
} Recipe;

typedef struct ReplicationBlock {
    uint64_t first, count;
    Sample *sample; /* empty */
    /* Gets what escreva writes. NULL for a silent run, which is silent and has no `resultado`s. */
    void (*write)(void *reader, const char *bytes, size_t size);
    void *reader;
    double weight; /* of one replication, in the progress of its scenario */
} ReplicationBlock;

typedef struct Runner Runner;
Runner *runner_new(char *stack_limit);
void runner_free(Runner *runner);
char *runner_stack_limit(const Runner *runner);

/* Comes before the runner's first block of each simulation. */
void runner_take(Runner *runner, const Recipe *recipe);
/* Both return NULL, or the failure to be freed. The first describes the model, in silence, as the
 * first replication will. */
char *runner_describe(Runner *runner, Model *model);
char *runner_run(Runner *runner, const ReplicationBlock *block);
/* The coarseness that the last block ended with. */
int runner_coarseness(const Runner *runner);
/* The event engine, while a replication runs on it. */
const struct Engine *runner_engine(const Runner *runner);

/* For the context of a replication: its model inside a `resultado`, else NULL; and there, its own
 * value of a metric. */
const Model *runner_finished_model(const AlgSim *replication);
size_t runner_own_period_count(const AlgSim *replication);
double runner_own_metric(AlgSim *replication, const Subject *subject, Metric metric);

/* Progress is counted in scenarios: the part of its own that this thread has seen folded in, plus
 * the part of the replication at hand. Any thread may set the one and read the sum. */
void runner_set_progress(Runner *runner, double folded);
_Atomic double *runner_progress_cell(Runner *runner); /* for work that sets it by itself */
double runner_progress(const Runner *runner);

#endif
