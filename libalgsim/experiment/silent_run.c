#include "experiment/silent_run.h"

#include "report/pictures.h"
#include "stats/pool.h"
#include "stats/totals.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

enum { EVENTS_BETWEEN_CHECKS = 4096 };

void silent_run_pass_failure(AlgSim *sim, char *failure) {
    if (!failure) return;
    free(sim->failure);
    sim->failure = failure;
    context_rethrow(sim);
}

static char *run_silently(Runner *runner, const Recipe *recipe, uint64_t replication,
                          size_t batches, Sample *sample) {
    sample_init(sample, recipe->run.model, batches, recipe->states);
    runner_take(runner, recipe);
    char *failure =
        runner_run(runner, &(ReplicationBlock){.first = replication, .count = 1, .sample = sample});
    sample_fill_totals(sample, recipe->run.model);
    return failure;
}

/* A window that closes by itself cannot be sliced until a run has shown its length. */
char *silent_run_in_slices(Runner *runner, Recipe recipe, uint64_t replication, size_t most,
                           Sample *sample) {
    size_t slices = pool_batches_that_fit(recipe.run.model, most);
    char *failure = run_silently(runner, &recipe, replication, slices, sample);
    if (failure || sample->batch_count >= slices / 2 || !(sample->last_clock > recipe.run.warmup))
        return failure;
    recipe.run.horizon = sample->last_clock;
    recipe.run.customers = INFINITY;
    sample_free(sample);
    return run_silently(runner, &recipe, replication, slices, sample);
}

typedef struct Tracer {
    const Listing *listing;
    void *writer;
    FILE *stream;
    uint64_t events;
    int error;
} Tracer;

static void trace_event(void *observer, const Model *model, const TraceEvent *event) {
    Tracer *tracer = observer;
    if (tracer->error) return;
    tracer->listing->write(tracer->writer, model, event);
    if (++tracer->events % EVENTS_BETWEEN_CHECKS == 0 && ferror(tracer->stream))
        tracer->error = errno ? errno : EIO;
}

static void run_for_its_effects(Runner *runner, const Recipe *recipe) {
    Sample sample;
    free(run_silently(runner, recipe, 0, 1, &sample));
    sample_free(&sample);
}

/* Returns the errno of a failed write, or 0. */
static int run_traced(Runner *runner, Recipe recipe, FILE *stream, const Listing *listing,
                      Language language) {
    Tracer tracer = {listing, listing->start(stream, language), .stream = stream};
    recipe.run.trace = trace_event;
    recipe.run.observer = &tracer;
    run_for_its_effects(runner, &recipe);
    listing->finish(tracer.writer);
    return tracer.error;
}

void silent_run_trace(AlgSim *sim, Runner *runner, Recipe recipe, const OutputFile *file,
                      const Listing *listing) {
    /* A run may start again with another tick. Rows sent down a pipe cannot be taken back, so there
     * the tick that lasts is found first. */
    FILE *stream = file->stream;
    bool is_draft = file->target;
    recipe.run.events_only = true;
    int error = 0;
    if (is_draft)
        error = run_traced(runner, recipe, stream, listing, sim->language);
    else
        run_for_its_effects(runner, &recipe);
    recipe.run.coarseness = runner_coarseness(runner);
    if (is_draft && recipe.run.coarseness && !error) {
        rewind(stream);
        if (ftruncate(fileno(stream), 0)) error = errno;
    }
    if (!error && (!is_draft || recipe.run.coarseness))
        error = run_traced(runner, recipe, stream, listing, sim->language);
    if (error || fflush(stream) || ferror(stream))
        FAIL(sim, 0, "não foi possível gravar o arquivo de %s: %s",
             "cannot write the file of %s: %s", listing->option,
             language_error(sim->language, error ? error : errno));
}

bool silent_run_timeline(Runner *runner, Recipe recipe, Sample *timeline) {
    char *failure = silent_run_in_slices(runner, recipe, 0, PICTURES_TIMELINE_BATCHES, timeline);
    bool ran = !failure;
    free(failure);
    return ran;
}
