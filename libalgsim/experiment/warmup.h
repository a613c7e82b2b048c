/* `aquecimento automatico`: pilot runs, each longer than the last, until one settles. */
#ifndef EXPERIMENT_WARMUP_H
#define EXPERIMENT_WARMUP_H

#include "experiment/runner.h"

/* Sets `warmup` and `never_settles`. */
void warmup_choose(AlgSim *sim, Runner *runner, Recipe recipe, Results *results);
/* Where the warm-up would take over half of the run, or part of its cycles, the whole run that was
 * asked for follows it instead. A merge of shards finds the same window from their warm-up. */
void warmup_move_window(Results *results);

#endif
