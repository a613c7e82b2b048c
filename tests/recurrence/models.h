/* Seeded random models of the kinds that the recurrence covers, and windows to run them in. */
#ifndef TESTS_RECURRENCE_MODELS_H
#define TESTS_RECURRENCE_MODELS_H

#include "replication/run.h"

typedef enum Layout { LAYOUT_SINGLE, LAYOUT_SERIES, LAYOUT_FEEDBACK, LAYOUT_COUNT } Layout;

typedef struct Trial {
    AlgSim sim;
    Model model;
    Run run;
    size_t batch_limit;
} Trial;

void trial_make(Trial *trial, Layout layout, long seed);

#endif
