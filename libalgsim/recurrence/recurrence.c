#include "recurrence/recurrence.h"

#include "recurrence/network.h"
#include "recurrence/series.h"
#include "recurrence/zones.h"

#include <math.h>
#include <stdlib.h>

struct Recurrence {
    Arena arena;
    SimdLevel level;
};

Recurrence *recurrence_new(void) {
    Recurrence *recurrence = memory_zeroed(1, sizeof *recurrence);
    recurrence->level = simd_level();
    return recurrence;
}

void recurrence_free(Recurrence *recurrence) {
    if (!recurrence) return;
    arena_free(&recurrence->arena);
    free(recurrence);
}

/* Whether only the listed properties are given, and none is a schedule. */
static bool has_only(const Value *const *property, uint32_t allowed) {
    for (int i = 0; i < ALGSIM_PROPERTY_COUNT; i++)
        if (property[i] && (!(allowed >> i & 1) || property[i]->kind == VALUE_SCHEDULE))
            return false;
    return true;
}

#define ALLOW(name) (1U << ALGSIM_PROPERTY_##name)

static bool is_plain_source(const Source *source) {
    double rate = source_rate(source);
    return !source->attributes.count && rate > 0 && rate < INFINITY &&
           has_only(source->property,
                    ALLOW(INTERVAL) | ALLOW(RATE) | ALLOW(START) | ALLOW(END) | ALLOW(LIMIT));
}

static bool is_plain_centre(const Centre *centre) {
    if (centre->discipline != ALGSIM_DISCIPLINE_FIFO || centre->capacity < INFINITY ||
        centre->has_patience ||
        !has_only(centre->property, ALLOW(SERVICE) | ALLOW(SERVERS) | ALLOW(CAPACITY) |
                                        ALLOW(WHEN_FULL) | ALLOW(DISCIPLINE) | ALLOW(WAIT_TARGET)))
        return false;
    if (!centre->visits.count) return true;
    /* A trace of services must fail at the very customer that finds it empty. */
    const Value *service = centre->visits.items->service;
    return service && (service->kind == VALUE_NUMBER ||
                       service->distribution.kind != ALGSIM_DISTRIBUTION_TRACE);
}

bool recurrence_applies(const AlgSim *sim, const Run *run, const Sample *sample) {
    (void)sim;
    const Model *model = run->model;
    if (run->events_only || run->trace || run->launches || sample->states || model->calls_program ||
        model->may_close || model->sources.count != 1 || model->classes.count != 1 ||
        !is_plain_source(model->sources.items))
        return false;
    LIST_EACH (measure, model->measures)
        if (measure->kind == MEASURE_OVER_TIME) return false;
    LIST_EACH (centre, model->centres)
        if (!is_plain_centre(centre)) return false;
    return series_length(model) > 0 || network_applies(model);
}

bool recurrence_run(AlgSim *sim, Recurrence *recurrence, Run *run, Sample *sample) {
    arena_reset(&recurrence->arena);
    Attempt attempt = {.run = run,
                       .sample = sample,
                       .arena = &recurrence->arena,
                       .level = recurrence->level,
                       .passes = passes_for(recurrence->level),
                       .plan = window_plan(sim, run, sample)};
    attempt.unit = 1 / attempt.plan.scale;
    zones_lay_out(&attempt);
    size_t length = series_length(run->model);
    Ticks last_departure = length ? series_run(&attempt, length) : network_run(&attempt);
    bool never_opened = attempt.close == TICKS_FAR && last_departure < attempt.plan.first;
    if (attempt.needs_restart || never_opened) {
        arena_free(&recurrence->arena);
        run->events_only = true;
        return false;
    }
    zones_finish(&attempt, last_departure);
    return true;
}
