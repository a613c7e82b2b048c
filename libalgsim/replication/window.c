#include "replication/window.h"

#include <math.h>

/* How many customers the sources bring in all; INFINITY unless each says so. */
static double finite_customers(const Model *model) {
    double total = 0;
    LIST_EACH (source, model->sources) {
        const Value *interval = source->property[ALGSIM_PROPERTY_INTERVAL];
        double limit = value_number(source->property[ALGSIM_PROPERTY_LIMIT], INFINITY);
        if (interval && interval->distribution.kind == ALGSIM_DISTRIBUTION_TRACE)
            limit = fmin(limit, (double)interval->distribution.data->count);
        total += limit;
    }
    return total;
}

static double last_opening(const Model *model) {
    double last = 0;
    LIST_EACH (source, model->sources)
        last = fmax(last, value_number(source->property[ALGSIM_PROPERTY_END], INFINITY));
    return last;
}

static void require_an_end(AlgSim *sim, const Model *model) {
    if (model->may_close) return;
    LIST_EACH (source, model->sources)
        if (!source_ends(source))
            FAIL(sim, source->line,
                 "a simulação não teria fim, pois '%s' nunca para: defina tempo_de_simulacao ou "
                 "total_de_clientes",
                 "the simulation would never end, since '%s' never stops: define "
                 "tempo_de_simulacao or total_de_clientes",
                 source->name);
}

static int64_t share_of(int64_t total, size_t parts) {
    return total > 0 ? (total - 1) / (int64_t)parts + 1 : 0;
}

WindowPlan window_plan(AlgSim *sim, const Run *run, const Sample *sample) {
    bool by_time = run->horizon < INFINITY, by_count = run->customers < INFINITY;
    if (by_count && !run->model->sources.count)
        FAIL(sim, 0,
             "total_de_clientes conta quem vem de uma fonte ou populacao, e o modelo não tem "
             "nenhuma; use tempo_de_simulacao ou encerre()",
             "total_de_clientes counts those who come from a fonte or populacao, and the model has "
             "none; use tempo_de_simulacao or encerre()");
    if (!by_time && !by_count) require_an_end(sim, run->model);
    double scale = clock_scale(sim, run);
    WindowPlan plan = {.scale = scale,
                       .start = clock_ticks(scale, run->warmup),
                       .last = by_time ? clock_ticks(scale, run->horizon) : TICKS_NEVER,
                       .customers = by_count ? (int64_t)run->customers : INT64_MAX};
    plan.first = run->warmup > 0 ? plan.start + 1 : 0;
    if (sample->batch_limit == 1) return plan;

    double end = by_time || by_count ? run->horizon : last_opening(run->model);
    double customers = end == INFINITY && !by_count ? finite_customers(run->model) : run->customers;
    size_t parts =
        end < INFINITY && customers < INFINITY ? sample->batch_limit / 2 : sample->batch_limit;
    if (end < INFINITY) plan.stride = share_of(clock_ticks(scale, end) - plan.start, parts);
    if (customers < 0x1p62) plan.quota = share_of((int64_t)customers, parts);
    return plan;
}
