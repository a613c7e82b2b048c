#include "stats/doubts.h"

#include "stats/steadiness.h"

#include <math.h>

/* docs/intervals.md has the coverage that these give. */
static const double RELAXATIONS_NEEDED = 300, TAIL_FACTOR = 50, NEGLIGIBLE_PRESENCE = 0.1;

static const Distribution *distribution_of(const Value *value) {
    return value && value->kind == VALUE_DISTRIBUTION ? &value->distribution : NULL;
}

/* The squared coefficient of variation. Of an expression, it is taken to be an exponential's. */
static double variability(const Value *value) {
    const Distribution *distribution = distribution_of(value);
    if (!distribution) return value && value->kind == VALUE_NUMBER ? 0 : 1;
    double mean = distribution_mean(distribution), square = distribution_mean_square(distribution);
    if (isinf(square)) return INFINITY;
    return mean > 0 ? square / (mean * mean) - 1 : 0;
}

/* The mean wait follows the sum of the squared services, which settles after some multiple of
 * E[S^4] / E[S^2]^2 of them; for a Pareto, its error falls as n^(2 / shape - 1). */
static double customers_for_tail(const Value *service) {
    const Distribution *distribution = distribution_of(service);
    if (!distribution) return 0;
    double shape = distribution->count ? distribution->arguments[0] : 0;
    switch (distribution->kind) {
    case ALGSIM_DISTRIBUTION_LOGNORMAL: return TAIL_FACTOR * pow(1 + variability(service), 4);
    case ALGSIM_DISTRIBUTION_WEIBULL:
        return TAIL_FACTOR * tgamma(1 + 4 / shape) / pow(tgamma(1 + 2 / shape), 2);
    case ALGSIM_DISTRIBUTION_PARETO:
        return shape > 2 ? pow(TAIL_FACTOR, shape / (shape - 2)) : INFINITY;
    default: return 0;
    }
}

static Doubt doubt_at(const Centre *centre, const Batch *whole, bool endless, double of_arrivals) {
    const double *sum = whole->rows[centre->row].sum;
    double of_service = 0, for_tail = 0;
    LIST_EACH (visit, centre->visits) {
        of_service = fmax(of_service, variability(visit->service));
        for_tail = fmax(for_tail, customers_for_tail(visit->service));
    }
    if (isinf(of_service + of_arrivals)) return DOUBT_ALL;
    if (!endless || steadiness_is_bounded(centre) || isinf(centre->servers)) return DOUBT_NONE;

    /* In heavy traffic a queue forgets its past in about this many customers. */
    double slack = 1 - steadiness_busy_share(sum);
    double relaxation = (of_arrivals + of_service) / (slack * slack);
    if (sum[SUM_ARRIVALS] < RELAXATIONS_NEEDED * relaxation) return DOUBT_ALL;
    return sum[SUM_ARRIVALS] >= for_tail ? DOUBT_NONE : DOUBT_CONGESTION;
}

Doubt *doubts_of_run(const Model *model, const Batch *whole) {
    size_t count = model->centres.count;
    Doubt *doubts = memory_zeroed(count + 1, sizeof *doubts);
    bool endless = steadiness_arrivals_go_on(model);
    double of_arrivals = model->sources.count ? 0 : 1, presence[DOUBT_ALL + 1] = {0};
    LIST_EACH (source, model->sources)
        of_arrivals = fmax(of_arrivals, variability(source->property[ALGSIM_PROPERTY_INTERVAL]));
    for (size_t i = 0; i < count; i++) {
        const Centre *centre = &model->centres.items[i];
        doubts[i] = doubt_at(centre, whole, endless, of_arrivals);
        presence[doubts[i]] += whole->rows[centre->row].sum[SUM_PRESENT_AREA];
    }
    double doubted = presence[DOUBT_ALL] + presence[DOUBT_CONGESTION];
    double negligible = NEGLIGIBLE_PRESENCE * (doubted + presence[DOUBT_NONE]);
    if (doubted > negligible)
        doubts[count] = presence[DOUBT_ALL] > negligible ? DOUBT_ALL : DOUBT_CONGESTION;
    return doubts;
}
