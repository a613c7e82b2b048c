#include "replication/clock.h"

#include <math.h>

/* When a source's last customer is expected; 0 where nothing tells. */
static double expected_end(const Source *source) {
    const Value *const *property = source->property;
    const Value *interval = property[ALGSIM_PROPERTY_INTERVAL],
                *rate = property[ALGSIM_PROPERTY_RATE];
    double start = value_number(property[ALGSIM_PROPERTY_START], 0);
    double end =
        fmin(value_number(property[ALGSIM_PROPERTY_END], INFINITY),
             start + value_number(property[ALGSIM_PROPERTY_LIMIT], INFINITY) / source_rate(source));
    if (interval && interval->distribution.kind == ALGSIM_DISTRIBUTION_TRACE)
        end = fmin(end, start + (double)interval->distribution.data->count * value_mean(interval));
    if (rate && rate->kind == VALUE_SCHEDULE && value_mean(rate) == 0) {
        double periods = 0;
        for (size_t i = 0; i + 1 < rate->schedule.count; i++) periods += rate->schedule.lengths[i];
        end = fmin(end, periods);
    }
    return end < INFINITY ? end : start;
}

/* A wrong guess costs only a restart. */
static double expected_horizon(const Run *run) {
    if (run->horizon < INFINITY && run->customers == INFINITY) return run->horizon;
    const Model *model = run->model;
    double rate = 0, end = 0;
    LIST_EACH (source, model->sources) {
        if (source_ends(source))
            end = fmax(end, expected_end(source));
        else
            rate += source_rate(source);
    }
    if (run->customers < INFINITY && rate != 0) end = run->customers / rate;
    if (!(end > 0 && end < INFINITY))
        end = (model->longest_mean > 0 ? model->longest_mean : 1) *
              (run->customers < INFINITY ? run->customers : 1e5);
    return fmin(run->horizon, run->warmup + end + model->longest_mean);
}

double clock_scale(AlgSim *sim, const Run *run) {
    double horizon = expected_horizon(run), shortest = run->model->shortest_mean;
    double scale = 63;
    while (scale * horizon > 9e14) scale /= 10;
    while (scale * horizon <= 9e13 && scale < 1e290) scale *= 10;
    /* A guess must not cost precision, nor cause a refusal: 1e30 is how people write "never". */
    bool is_certain =
        horizon == run->horizon && run->customers == INFINITY && !run->model->may_close;
    while (shortest > 0 && scale * shortest < 1e5 && scale < 1e290 &&
           (!is_certain || 10 * scale * horizon <= CLOCK_MOST_HORIZON))
        scale *= 10;
    for (int i = 0; i < run->coarseness; i++) scale /= 1000;
    for (int i = 0; i > run->coarseness; i--) scale *= 10;
    if (shortest > 0 && scale * shortest < CLOCK_FEWEST_TICKS)
        clock_refuse(sim, shortest, run->model->shortest_line);
    return scale;
}

void clock_refuse(AlgSim *sim, double mean, int line) {
    FAIL(sim, line,
         "uma duração média de %.3g é curta demais diante do tempo simulado, e o relógio perderia "
         "a precisão; encurte a simulação ou troque a duração por 0",
         "a mean duration of %.3g is too short beside the simulated time, and the clock would lose "
         "precision; shorten the run or make the duration 0",
         mean);
}
