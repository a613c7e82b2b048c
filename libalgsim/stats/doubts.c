#include "stats/doubts.h"

#include "stats/steadiness.h"

#include <math.h>

/* docs/intervals.md has the coverage that these give. */
static const double RELAXATIONS_NEEDED = 300, TAIL_FACTOR = 50, NEGLIGIBLE_PRESENCE = 0.1;
/* E[S^4] / E[S^2]^2 of an exponential. Only what exceeds it counts as a heavy tail. */
static const double EXPONENTIAL_TAIL = 6;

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
    case ALGSIM_DISTRIBUTION_LOGNORMAL:
        return TAIL_FACTOR * (pow(1 + variability(service), 4) - EXPONENTIAL_TAIL);
    case ALGSIM_DISTRIBUTION_WEIBULL:
        return TAIL_FACTOR *
               (tgamma(1 + 4 / shape) / pow(tgamma(1 + 2 / shape), 2) - EXPONENTIAL_TAIL);
    case ALGSIM_DISTRIBUTION_PARETO:
        return shape > 2 ? pow(TAIL_FACTOR, shape / (shape - 2)) : INFINITY;
    default: return 0;
    }
}

/* What is the same at every centre. */
typedef struct Traffic {
    bool single_run, endless;
    double of_arrivals; /* the largest variability among the sources */
} Traffic;

static Doubt doubt_at(const Centre *centre, const Batch *whole, const Traffic *traffic) {
    const double *sum = whole->rows[centre->row].sum;
    double of_service = 0, for_tail = 0;
    LIST_EACH (visit, centre->visits) {
        of_service = fmax(of_service, variability(visit->service));
        for_tail = fmax(for_tail, customers_for_tail(visit->service));
    }
    double variation = of_service + traffic->of_arrivals;
    if (traffic->single_run && isinf(variation)) return DOUBT_ALL;
    if (!traffic->endless || steadiness_is_bounded(centre) || isinf(centre->servers))
        return DOUBT_NONE;

    /* In heavy traffic a queue forgets its past in about this many customers. */
    double slack = 1 - steadiness_busy_share(sum);
    double relaxation = variation / (slack * slack);
    if (traffic->single_run && sum[SUM_ARRIVALS] < RELAXATIONS_NEEDED * relaxation)
        return DOUBT_ALL;
    return sum[SUM_ARRIVALS] >= for_tail ? DOUBT_NONE : DOUBT_CONGESTION;
}

Doubt *doubts_of(const Model *model, const Batch *whole, bool single_run) {
    size_t count = model->centres.count;
    Doubt *doubts = memory_zeroed(count + 1, sizeof *doubts);
    Traffic traffic = {single_run, steadiness_arrivals_go_on(model), model->sources.count ? 0 : 1};
    LIST_EACH (source, model->sources)
        traffic.of_arrivals =
            fmax(traffic.of_arrivals, variability(source->property[ALGSIM_PROPERTY_INTERVAL]));
    double presence[DOUBT_ALL + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        const Centre *centre = &model->centres.items[i];
        doubts[i] = doubt_at(centre, whole, &traffic);
        presence[doubts[i]] += whole->rows[centre->row].sum[SUM_PRESENT_AREA];
    }
    double doubted = presence[DOUBT_ALL] + presence[DOUBT_CONGESTION];
    double negligible = NEGLIGIBLE_PRESENCE * (doubted + presence[DOUBT_NONE]);
    if (doubted > negligible)
        doubts[count] = presence[DOUBT_ALL] > negligible ? DOUBT_ALL : DOUBT_CONGESTION;
    return doubts;
}
