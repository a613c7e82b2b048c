/* Silent runs of one replication, beside those that count: the pilot that chooses a warm-up, the
 * trace, and the timeline of pictures. Asking for the last two therefore changes no result. */
#ifndef EXPERIMENT_SILENT_RUN_H
#define EXPERIMENT_SILENT_RUN_H

#include "base/output_file.h"
#include "experiment/runner.h"
#include "report/trace.h"

/* Fills the sample, in up to `most` batches. Returns NULL or the failure; both are to be freed. */
char *silent_run_in_slices(Runner *runner, Recipe recipe, uint64_t replication, size_t most,
                           Sample *sample);
/* A failure of the replication ends the trace, and is left for the real run to report. */
void silent_run_trace(AlgSim *sim, Runner *runner, Recipe recipe, const OutputFile *file,
                      const Listing *listing);
/* The sample is to be freed even if this returns false. */
bool silent_run_timeline(Runner *runner, Recipe recipe, Sample *timeline);

/* Makes a runner's failure, if there is one, that of the main program. */
void silent_run_pass_failure(AlgSim *sim, char *failure);

#endif
