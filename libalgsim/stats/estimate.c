#include "stats/estimate.h"

#include "stats/totals.h"

#include <math.h>

enum { FEWEST_OBSERVATIONS = 500, FEWEST_IN_TAIL = 10, FEWEST_WITH_EVENT = 30 };
static const double ROUNDING_NOISE = 1e-12;
static const double BUCKET_ERROR = 0.5 / (1 << HISTOGRAM_FRACTION_BITS);

static Estimate without_interval(double value) { return (Estimate){value, NAN, NAN, NAN}; }

/* Returns the ratio. */
static double ratio_errors(Errors *errors, const Ratio *parts, size_t count) {
    Ratio total = {0, 0};
    for (size_t i = 0; i < count; i++)
        total = (Ratio){total.above + parts[i].above, total.below + parts[i].below};
    double value = total.above / total.below, scale = 1 / total.below;
    errors->empty = errors->quiet = errors->full = 0;
    for (size_t i = 0; i < count; i++) {
        errors->empty += parts[i].below == 0;
        errors->quiet += parts[i].above == 0;
        errors->full += parts[i].above == parts[i].below;
        double error = parts[i].above - value * parts[i].below;
        errors->part[i] = fabs(error) > ROUNDING_NOISE * fabs(parts[i].above) ? error * scale : 0;
    }
    errors->count = count;
    return value;
}

static void mean_errors(Errors *errors, const Reading *reading, Metric metric) {
    const ReplicationPool *pool = reading->pool;
    Ratio parts[POOL_MOST_UNITS];
    bool is_state = metric >= ALGSIM_METRIC_COUNT;
    size_t count = is_state ? pool->section_count : pool->units.batch_count;
    for (size_t i = 0; i < count; i++)
        parts[i] = is_state ? state_ratio(&pool->sections[i], &reading->subject, metric)
                            : metric_ratio(&pool->units.batches[i],
                                           pool->is_single_run ? 1 : pool->unit_replications[i],
                                           &reading->subject, metric);
    ratio_errors(errors, parts, count);
}

/* The errors of the share of observations up to a value, which is returned. */
static double share_errors(Errors *errors, const Reading *reading, Metric metric, double value) {
    const ReplicationPool *pool = reading->pool;
    Ratio parts[POOL_MOST_UNITS];
    for (size_t i = 0; i < pool->section_count; i++) {
        Observations some = metric_observations(&pool->sections[i], &reading->subject, metric);
        parts[i] =
            (Ratio){(double)observations_up_to(&some, value), (double)observations_total(&some)};
    }
    return ratio_errors(errors, parts, pool->section_count);
}

/* How many independent observations all these correlated ones are worth. It is judged at the
 * median, since a tail that the replications barely reached hides its own correlation. */
static double effective_count(const Reading *reading, Metric metric, const Observations *all,
                              double total) {
    Errors errors;
    double median = observations_at(all, (uint64_t)ceil(total / 2));
    double share = share_errors(&errors, reading, metric, median);
    return fmin(total, share * (1 - share) / pow(errors_deviation(&errors), 2));
}

/* Woodruff's method: the share of observations up to the estimate is a ratio like any other, and
 * the percentiles at the ends of its interval are the ends of ours. */
static void bound_percentile(Estimate *estimate, Errors *errors, ConfidenceLevel *level,
                             const Reading *reading, Metric metric) {
    Observations all = metric_observations(&reading->pool->whole, &reading->subject, metric);
    double total = (double)observations_total(&all), share = all.percent / 100.0;
    if (total * (1 - share) < FEWEST_IN_TAIL) return;
    double worth = effective_count(reading, metric, &all, total);
    if (worth * (1 - share) < FEWEST_IN_TAIL) return;
    share_errors(errors, reading, metric, estimate->value);
    double margin = level_quantile(level, errors->count) *
                    fmax(errors_deviation(errors), sqrt(share * (1 - share) / worth));
    /* Near that limit, the runs that pass it are the calm ones, whose errors are too small. */
    margin *= 1 + FEWEST_IN_TAIL / (worth * (1 - share));
    double low = observations_at(&all, (uint64_t)fmax(floor((share - margin) * total), 1));
    double high = observations_at(&all, (uint64_t)fmin(ceil((share + margin) * total) + 1, total));
    estimate->low = fmin(low - fabs(low) * BUCKET_ERROR, estimate->value);
    estimate->high = fmax(high + fabs(high) * BUCKET_ERROR, estimate->value);

    double slope = (high - low) / (2 * margin);
    for (size_t i = 0; i < errors->count; i++) errors->part[i] *= -slope;
}

static bool has_enough_observations(const Reading *reading) {
    const Batch *whole = reading->pool->whole.batches;
    const Subject *subject = &reading->subject;
    if (!subject->measure)
        return whole->rows[subject->index].sum[SUM_ARRIVALS] >= FEWEST_OBSERVATIONS;
    return subject->measure->kind == MEASURE_OVER_TIME ||
           whole->measures[subject->index].weight >= FEWEST_OBSERVATIONS;
}

/* Of a single run, only means and fractions can have an interval. */
static bool batch_errors(Estimator *estimator, Errors *errors, const Reading *reading,
                         Metric metric) {
    MetricKind kind = metric_kind(metric);
    if ((kind != METRIC_MEAN && kind != METRIC_FRACTION) || metric >= ALGSIM_METRIC_COUNT)
        return false;
    bool trusted = !reading->is_withheld && has_enough_observations(reading) &&
                   reading->pool->units.batch_count >= BATCHES_FEWEST;
    if (trusted) {
        mean_errors(errors, reading, metric);
        /* What never varied may be impossible or merely rare, and one run cannot tell which. */
        if (errors_deviation(errors) == 0) return false;
        trusted = batches_are_trustworthy(errors);
    }
    (*(trusted ? &estimator->given : &estimator->withheld))++;
    return trusted;
}

static void widen(Estimate *estimate, const Errors *errors, ConfidenceLevel *level,
                  bool single_run) {
    double half = single_run ? batches_half_width(errors, level) : errors_half_width(errors, level);
    if (!isfinite(half)) return;
    estimate->low = estimate->value - half;
    estimate->high = estimate->value + half;
}

/* A measure counts as a fraction when it was only ever 0 or 1, as a logical is. */
static bool is_fraction(const Reading *reading, Metric metric) {
    if (!reading->subject.measure) return metric_kind(metric) == METRIC_FRACTION;
    if (metric != ALGSIM_METRIC_MEAN && metric_kind(metric) != METRIC_PERCENTILE) return false;
    const Moments *all = &reading->pool->whole.batches->measures[reading->subject.index];
    return all->lowest >= 0 && all->highest <= 1 &&
           all->squares >= all->weight * all->mean * (1 - all->mean) * (1 - 1e-6);
}

/* Whether only a few replications saw what the others missed altogether. */
static bool is_rare(const Errors *errors, size_t missed) {
    return missed && missed < errors->count && errors->count - missed < FEWEST_WITH_EVENT;
}

/* A sum of few events, or of few long queues, is skewed: where it is too low, so is its spread. */
static double far_end(double value, double half) { return value + half * (1 + 1.5 * half / value); }

static void allow_for_skewness(Estimate *estimate, const Errors *errors, const Reading *reading,
                               Metric metric) {
    const Subject *subject = &reading->subject;
    if (subject->measure && reading->pool->whole.batches->measures[subject->index].lowest < 0)
        return;
    double value = estimate->value, half = estimate->high - value;
    bool is_congestion = !subject->measure && metric_withheld_from(metric) == WITHHELD_CONGESTION;
    if (value > 0 && (is_congestion || is_rare(errors, errors->quiet)))
        estimate->high = far_end(value, half);
    if (value < 1 && is_fraction(reading, metric) && is_rare(errors, errors->full))
        estimate->low = 1 - far_end(1 - value, half);
}

/* `errors` is filled where there is an interval. */
static Estimate estimate_with_errors(Estimator *estimator, Errors *errors, const Reading *reading,
                                     Metric metric) {
    const ReplicationPool *pool = reading->pool;
    MetricKind kind = metric_kind(metric);
    Estimate estimate = without_interval(metric_value(&pool->whole, &reading->subject, metric));
    if (isnan(estimate.value) || kind == METRIC_PLAIN) return estimate;
    if (pool->is_single_run) {
        if (batch_errors(estimator, errors, reading, metric))
            widen(&estimate, errors, &estimator->level, true);
    } else if (reading->is_withheld) {
        return estimate;
    } else if (kind == METRIC_PERCENTILE) {
        if (pool->section_count > 1)
            bound_percentile(&estimate, errors, &estimator->level, reading, metric);
    } else if ((metric < ALGSIM_METRIC_COUNT ? pool->blocks : pool->section_count) > 1) {
        mean_errors(errors, reading, metric);
        widen(&estimate, errors, &estimator->level, false);
        allow_for_skewness(&estimate, errors, reading, metric);
    }
    return estimate;
}

bool estimate_is_extreme(const Estimate *estimate, Metric metric) {
    MetricKind kind = metric_kind(metric);
    return kind != METRIC_PERCENTILE &&
           (estimate->value == 0 || (estimate->value == 1 && kind == METRIC_FRACTION));
}

/* For a metric that never left its extreme: whether more replications might move it. */
static bool may_be_unseen(const Reading *reading, Metric metric) {
    const Subject *subject = &reading->subject;
    if (subject->measure) return false;
    Metric like = metric == ALGSIM_METRIC_MEAN_WAIT || metric >= ALGSIM_METRIC_COUNT
                      ? ALGSIM_METRIC_MEAN_QUEUE
                      : metric;
    if (!model_can_happen(reading->model, subject->centre, (AlgSimMetric)like)) return false;
    Errors of_presence;
    mean_errors(&of_presence, reading, ALGSIM_METRIC_MEAN_POPULATION);
    return errors_deviation(&of_presence) > 0;
}

Estimate estimate_metric(Estimator *estimator, const Reading *reading, Metric metric) {
    Errors errors;
    Estimate estimate = estimate_with_errors(estimator, &errors, reading, metric);
    if (estimate.low == estimate.high && estimate_is_extreme(&estimate, metric) &&
        may_be_unseen(reading, metric)) {
        estimator->has_unseen = true;
        return without_interval(estimate.value);
    }
    bool may_be_negative =
        reading->subject.measure && metric != ALGSIM_METRIC_OBSERVATIONS &&
        !is_fraction(reading, metric == ALGSIM_METRIC_TOTAL ? ALGSIM_METRIC_MEAN : metric);
    if (estimate.low < 0 && !may_be_negative) estimate.low = 0;
    if (estimate.high > 1 && is_fraction(reading, metric)) estimate.high = 1;
    return estimate;
}

Estimate estimate_difference(Estimator *estimator, const Reading *later, const Reading *first,
                             Metric metric) {
    Errors errors, first_errors;
    errors.count = first_errors.count = 0;
    Estimate own = estimate_with_errors(estimator, &errors, later, metric);
    Estimate base = estimate_with_errors(estimator, &first_errors, first, metric);
    Estimate difference = without_interval(own.value - base.value);
    if (fabs(difference.value) <= ROUNDING_NOISE * fabs(base.value)) difference.value = 0;

    bool single_run = later->pool->is_single_run;
    size_t count = errors.count < first_errors.count ? errors.count : first_errors.count;
    if (isnan(own.low) || isnan(base.low) || single_run != first->pool->is_single_run || !count)
        return difference;
    void (*regroup)(Errors *, size_t) = single_run ? errors_join : errors_deal;
    regroup(&errors, count);
    regroup(&first_errors, count);
    for (size_t i = 0; i < count; i++) errors.part[i] -= first_errors.part[i];
    widen(&difference, &errors, &estimator->level, single_run);
    if (metric_kind(metric) == METRIC_PERCENTILE) {
        double blur = BUCKET_ERROR * (fabs(own.value) + fabs(base.value));
        difference.low -= blur;
        difference.high += blur;
    }
    return difference;
}
