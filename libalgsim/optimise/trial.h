/* Designs and ranges of replications in, their responses out, on all cores. Each trial has a copy
 * of the main program to itself, so nothing here changes the program or depends on the threads. */
#ifndef OPTIMISE_TRIAL_H
#define OPTIMISE_TRIAL_H

#include "optimise/problem.h"
#include "optimise/response.h"

typedef struct Trial {
    const int64_t *point;
    uint64_t first,
        count;     /* none, for just the terms that need no simulation; or SECTIONS or more */
    bool confirms; /* on the streams of a plain `simule`, which the search never sees */
    bool drops_overloaded;
    bool has_warmup; /* else an automatic one is chosen for this design, and left here */
    double warmup;

    char *failure;
    double overload; /* above 0 where some queue grows without end */
    Terms terms;
    Response *responses; /* by term; NULL where it failed, was overloaded or was not simulated */
    uint64_t replications_run;
    double work; /* about how many visits and observations one replication has */
    bool reads_throughput;
    /* From the settings. */
    double confidence;
    uint64_t replications;
} Trial;

/* From the scenario's own thread. */
void trials_run(Problem *problem, Trial *trials, size_t count);
void trial_free(Trial *trial);

#endif
