#include "experiment/outcome.h"

#include "base/scratch_file.h"
#include "experiment/codec.h"
#include "report/designs.h"
#include "stats/summary.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <sys/mman.h>

Outcome *outcome_new(void) {
    Outcome *outcome = memory_zeroed(1, sizeof *outcome);
    outcome->results = (Results){.model = &outcome->model,
                                 .horizon = INFINITY,
                                 .customers = INFINITY,
                                 .confidence = 0.95,
                                 .precision = NAN,
                                 .seed = 1,
                                 .replications = 1,
                                 .unit = "min"};
    return outcome;
}

void outcome_free(Outcome *outcome) {
    if (!outcome) return;
    summary_free(&outcome->results);
    designs_free(outcome->results.optimum);
    pool_free(&outcome->pool);
    sample_free(&outcome->timeline);
    free(outcome->results.queue_steps.items);
    model_free(&outcome->model);
    if (outcome->each) fclose(outcome->each);
    free(outcome->unit);
    free(outcome);
}

void outcome_summarise(Outcome *outcome) {
    pool_close(&outcome->pool, &outcome->model);
    summary_fill(&outcome->results, &outcome->pool);
}

void outcome_refuse_scratch_file(AlgSim *sim) {
    char *cause = scratch_error(sim->language, errno), text[PATH_MAX + 256];
    snprintf(text, sizeof text, "%s", cause);
    free(cause);
    context_fail(sim, 0, "%s", text);
}

void outcome_each_replication(AlgSim *sim, const Outcome *outcome,
                              void (*take)(void *owner, const Results *own, uint64_t number),
                              void *owner) {
    if (fflush(outcome->each) || ferror(outcome->each)) outcome_refuse_scratch_file(sim);
    size_t size = (size_t)ftello(outcome->each);
    char *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fileno(outcome->each), 0);
    if (bytes == MAP_FAILED) outcome_refuse_scratch_file(sim);

    const Model *model = &outcome->model;
    bool states = outcome->pool.whole.states;
    Decoder decoder = {bytes, bytes + size, false};
    for (uint64_t number = 1; decoder_left(&decoder); number++) {
        ReplicationPool pool = {0};
        decode_sample(&decoder, SHARD_FORMAT, &pool.whole, model, states, 1);
        Results own = summary_of_replication(&outcome->results, &pool);
        take(owner, &own, number);
        summary_free(&own);
        pool_free(&pool);
        /* Pages that were read would otherwise stay, and memory grow with the run. */
        if (number % 1024 == 0) madvise(bytes, size, MADV_DONTNEED);
    }
    munmap(bytes, size);
}
