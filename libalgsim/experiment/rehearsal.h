/* Silent runs of one replication, beside those that count: the pilot that chooses a warm-up, the
 * trace, and the timeline of pictures. Asking for the last two therefore changes no result. */
#ifndef EXPERIMENT_REHEARSAL_H
#define EXPERIMENT_REHEARSAL_H

#include "base/output_file.h"
#include "experiment/runner.h"

double rehearsal_choose_warmup(AlgSim *sim, Runner *runner, Recipe recipe);
/* A failure of the replication ends the trace, and is left for the real run to report. */
void rehearsal_trace(AlgSim *sim, Runner *runner, Recipe recipe, const OutputFile *file);
/* The sample is to be freed even if this returns false. */
bool rehearsal_timeline(Runner *runner, Recipe recipe, Sample *timeline);

/* Makes a runner's failure, if there is one, that of the main program. */
void rehearsal_pass_failure(AlgSim *sim, char *failure);

#endif
