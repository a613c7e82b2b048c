/* Seeded random models of the kinds that the recurrence covers, and windows to run them in. */
#ifndef TESTS_RECURRENCE_MODELS_H
#define TESTS_RECURRENCE_MODELS_H

#include "replication/run.h"

typedef enum Layout {
    LAYOUT_SINGLE,
    LAYOUT_SERIES,
    LAYOUT_FEEDBACK,
    LAYOUT_STATES, /* single servers in series, with --states */
    /* These mix classes, batches, periods, expressions, capacities, patience and disciplines. */
    LAYOUT_FIRST_RICH,
    LAYOUT_RICH_SINGLE = LAYOUT_FIRST_RICH,
    LAYOUT_ACYCLIC,  /* splits, merges, overflows and routes by class */
    LAYOUT_LINE,     /* with bloqueia */
    LAYOUT_CLOSED,   /* a population on a line */
    LAYOUT_SHORTEST, /* menor_fila, and then one centre for all */
    LAYOUT_LOOPS,    /* with menor_fila and populations too */
    LAYOUT_MIXED,    /* without loops, and with centres that only the event engine can do */
    LAYOUT_COUNT
} Layout;

typedef struct Trial {
    AlgSim sim;
    Model model;
    Run run;
    size_t batch_limit;
    bool states;
} Trial;

void trial_make(Trial *trial, Layout layout, long seed);

#endif
