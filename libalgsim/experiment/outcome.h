/* What a simulation leaves behind, for reports and for the program to read. */
#ifndef EXPERIMENT_OUTCOME_H
#define EXPERIMENT_OUTCOME_H

#include "stats/pool.h"
#include "stats/results.h"

#include <stdio.h>

typedef struct Outcome {
    Model model;
    Results results;
    ReplicationPool pool;
    Sample timeline;
    char *unit;
    FILE *each; /* --per-replication: their samples, in a nameless file; else NULL */
} Outcome;

/* With the default settings. */
Outcome *outcome_new(void);
void outcome_free(Outcome *outcome);

/* Works out the results of the blocks pooled so far. */
void outcome_summarise(Outcome *outcome);
/* Calls `take` with the results of each replication in `each`, numbered from 1. */
void outcome_each_replication(AlgSim *sim, const Outcome *outcome,
                              void (*take)(void *owner, const Results *own, uint64_t number),
                              void *owner);
_Noreturn void outcome_refuse_scratch_file(AlgSim *sim);

#endif
