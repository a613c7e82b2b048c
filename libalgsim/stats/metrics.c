#include "stats/metrics.h"

#include <math.h>

/* Beside the sums of a row, a formula may name these. */
enum { TERM_DURATION = SUM_COUNT, TERM_BATCHES, TERM_REPLICATIONS };
_Static_assert(TERM_REPLICATIONS < 64, "a formula holds its terms as the bits of one word");
#define S(name) (UINT64_C(1) << SUM_##name)
#define DURATION (UINT64_C(1) << TERM_DURATION)
#define BATCHES (UINT64_C(1) << TERM_BATCHES)
#define REPLICATIONS (UINT64_C(1) << TERM_REPLICATIONS)

/* What a centre must have for a metric to apply there. */
enum {
    HAS_QUEUE = 1, /* anything but PS */
    HAS_PATIENCE = 2,
    HAS_TARGET = 4,
    HAS_SERVERS = 8, /* finitely many */
    HAS_BLOCKING = 16,
    HAS_FAILURES = 32,
    HAS_PREEMPTION = 64,
    HAS_STATES = 128,
    IS_TOTAL = 256,
    HAS_BATCHES = 512
};

typedef struct SignedSums {
    uint64_t plus, minus;
} SignedSums;

typedef struct MetricFormula {
    MetricKind kind;
    SignedSums above, below;
    unsigned needs;
    bool follows_customers; /* those still inside would change it */
    unsigned percent;
} MetricFormula;

/* clang-format off */
#define ROW(id, kind, above, below, ...) [ALGSIM_METRIC_##id] = {METRIC_##kind, {above, 0}, {below, 0}, __VA_ARGS__}
#define PERCENTILES(prefix, follows) \
    ROW(prefix##50, PERCENTILE, 0, 0, 0, follows, 50), ROW(prefix##90, PERCENTILE, 0, 0, 0, follows, 90), \
    ROW(prefix##95, PERCENTILE, 0, 0, 0, follows, 95), ROW(prefix##99, PERCENTILE, 0, 0, 0, follows, 99)
static const MetricFormula formulas[ALGSIM_METRIC_COUNT] = {
    ROW(DURATION,            COUNT,    DURATION,         REPLICATIONS, 0, false, 0),
    ROW(CUSTOMERS,           COUNT,    S(ARRIVALS),      REPLICATIONS, 0, false, 0),
    ROW(COMPLETED,           COUNT,    S(COMPLETIONS),   REPLICATIONS, 0, false, 0),
    ROW(THROUGHPUT,          MEAN,     S(COMPLETIONS),   DURATION,     0, false, 0),
    ROW(LOST,                COUNT,    S(LOST),          REPLICATIONS, 0, false, 0),
    ROW(ABANDONED,           COUNT,    S(ABANDONED),     REPLICATIONS, 0, false, 0),
    ROW(UNFINISHED,          COUNT,    S(UNFINISHED),    REPLICATIONS, 0, false, 0),
    ROW(LOSS_PROBABILITY,    FRACTION, S(LOST),          S(ARRIVALS),  0, false, 0),
    ROW(ABANDON_PROBABILITY, FRACTION, S(ABANDONED),     S(ARRIVALS),  0, false, 0),
    ROW(MEAN_INTERVAL,       MEAN,     S(GAP_TIME),      S(GAPS),      0, false, 0),
    ROW(MEAN_SERVICE,        MEAN,     S(WORK),          S(SERVED),    0, true, 0),
    ROW(MEAN_WAIT,           MEAN,     S(WAIT),          S(SERVED),    0, true, 0),
    ROW(WAIT_OF_WAITERS,     MEAN,     S(WAIT),          S(WAITED),    HAS_QUEUE, true, 0),
    ROW(WAIT_OF_ALL,         MEAN,     S(WAIT) | S(ABANDONED_WAIT), S(SERVED) | S(ABANDONED), HAS_PATIENCE, true, 0),
    ROW(MEAN_RESPONSE,       MEAN,     S(RESPONSE),      S(SERVED),    0, true, 0),
    ROW(SERVICE_LEVEL,       FRACTION, S(IN_TARGET),     S(ARRIVALS),  HAS_TARGET, true, 0),
    ROW(UTILISATION,         FRACTION, S(BUSY_TIME),     S(DUTY_TIME), HAS_SERVERS, false, 0),
    ROW(BLOCKED_FRACTION,    FRACTION, S(BLOCKED_TIME),  S(DUTY_TIME), HAS_SERVERS | HAS_BLOCKING, false, 0),
    ROW(REPAIR_FRACTION,     FRACTION, S(REPAIR_TIME),   S(DUTY_TIME), HAS_SERVERS | HAS_FAILURES | IS_TOTAL, false, 0),
    ROW(PREEMPTIONS,         COUNT,    S(PREEMPTIONS),   REPLICATIONS, HAS_PREEMPTION, false, 0),
    ROW(MEAN_QUEUE,          MEAN,     S(QUEUE_AREA),    DURATION,     0, false, 0),
    ROW(MEAN_POPULATION,     MEAN,     S(PRESENT_AREA),  DURATION,     0, false, 0),
    ROW(MEAN_BATCH,          MEAN,     S(COMPLETIONS),   BATCHES,      HAS_BATCHES | IS_TOTAL, false, 0),
    ROW(MAX_WAIT,            PLAIN,    S(LONGEST_WAIT),  S(SERVED),    0, true, 0),
    ROW(MAX_RESPONSE,        PLAIN,    S(LONGEST_RESPONSE), S(SERVED), 0, true, 0),
    ROW(MAX_QUEUE,           PLAIN,    0,                0,            HAS_QUEUE | HAS_STATES | IS_TOTAL, false, 0),
    ROW(MAX_POPULATION,      PLAIN,    0,                0,            HAS_STATES | IS_TOTAL, false, 0),
    [ALGSIM_METRIC_WAIT_PROBABILITY] = {METRIC_FRACTION,
        {S(WAITED) | S(ABANDONED), S(UNQUEUED_ABANDONED)}, {S(ARRIVALS), S(LOST)}, HAS_QUEUE, true, 0},
    [ALGSIM_METRIC_IDLE_PROBABILITY] = {METRIC_FRACTION,
        {S(DUTY_TIME), S(BUSY_TIME) | S(BLOCKED_TIME) | S(REPAIR_TIME)}, {S(DUTY_TIME), 0},
        HAS_SERVERS | IS_TOTAL, false, 0},
    PERCENTILES(WAIT_P, true),
    PERCENTILES(RESPONSE_P, true),

    /* Of measures, whose sums are in their Moments. */
    ROW(MEAN,         MEAN,  0, 0, 0, false, 0),
    ROW(TOTAL,        COUNT, 0, 0, 0, false, 0),
    ROW(OBSERVATIONS, COUNT, 0, 0, 0, false, 0),
    PERCENTILES(P, false),
};
/* clang-format on */

#define AS_OWNERS(id, word, english, owners) owners,
static const char *const metric_owners[] = {ALGSIM_METRICS(AS_OWNERS)};

/* Sums of doubles that cancel on paper leave about this share behind. */
static const double ROUNDING_NOISE = 1e-11;

Subject subject_at_centre(const Model *model, size_t centre, size_t row) {
    return (Subject){.centre = &model->centres.items[centre], .centre_index = centre, .index = row};
}

Subject subject_end_to_end(size_t row) { return (Subject){.index = row}; }

Subject subject_passive_queue(const Model *model, size_t queue) {
    const PassiveQueue *own = &model->passive_queues.items[queue];
    return (Subject){.queue = own, .index = own->row};
}

Subject subject_measure(const Model *model, size_t measure) {
    return (Subject){.measure = &model->measures.items[measure], .index = measure};
}

static unsigned centre_features(const Centre *centre) {
    AlgSimDiscipline discipline = centre->discipline;
    bool fails = centre->property[ALGSIM_PROPERTY_UPTIME];
    bool preempts = discipline == ALGSIM_DISCIPLINE_SRPT ||
                    discipline == ALGSIM_DISCIPLINE_PREEMPTIVE ||
                    discipline == ALGSIM_DISCIPLINE_ROUND_ROBIN;
    return (discipline != ALGSIM_DISCIPLINE_PS ? HAS_QUEUE : 0U) |
           (centre->has_patience ? HAS_PATIENCE : 0U) |
           (centre->property[ALGSIM_PROPERTY_WAIT_TARGET] ? HAS_TARGET : 0U) |
           (isfinite(centre->servers) ? HAS_SERVERS : 0U) |
           (centre->can_be_blocked ? HAS_BLOCKING : 0U) | (fails ? HAS_FAILURES : 0U) |
           (preempts || fails || centre->team_fails ? HAS_PREEMPTION : 0U) |
           (centre_has(centre, ALGSIM_PROPERTY_BATCH_LIMIT) ? HAS_BATCHES : 0U);
}

static bool end_to_end_has(const Model *model, const Subject *subject, Metric metric) {
    if (metric == ALGSIM_METRIC_SERVICE_LEVEL) return model->has_response_target;
    if (metric == ALGSIM_METRIC_WAIT_P50 && subject->percent > 0) return model->keeps_trip_waits;
    return strchr(metric_owners[metric], 'n');
}

bool subject_has_metric(const Model *model, const Subject *subject, Metric metric, bool states) {
    if (subject->measure)
        return strchr(metric_owners[metric], "mtr"[subject->measure->kind]) &&
               !(subject->period && subject->measure->kind == MEASURE_RESULT);
    if (subject->queue && subject->queue->team)
        return strchr(metric_owners[metric], 'e') &&
               !(formulas[metric].needs & ~(centre_features(subject->queue->team) | IS_TOTAL));
    if (subject->queue) return strchr(metric_owners[metric], 's');
    if (!subject->centre) return end_to_end_has(model, subject, metric);
    states &= !subject->period;
    unsigned has = centre_features(subject->centre) | (states ? HAS_STATES : 0U) |
                   (subject->index == subject->centre->row ? IS_TOTAL : 0U);
    return strchr(metric_owners[metric], 'c') && !(formulas[metric].needs & ~has);
}

MetricKind metric_kind(Metric metric) {
    return metric < ALGSIM_METRIC_COUNT ? formulas[metric].kind : METRIC_FRACTION;
}

Withheld metric_withheld_from(Metric metric) {
    if (metric >= ALGSIM_METRIC_COUNT) return WITHHELD_TIMES;
    uint64_t terms = formulas[metric].above.plus;
    if (metric == ALGSIM_METRIC_MEAN || metric == ALGSIM_METRIC_TOTAL ||
        terms & (S(WAIT) | S(RESPONSE) | S(QUEUE_AREA) | S(PRESENT_AREA)))
        return WITHHELD_CONGESTION;
    if (terms & (DURATION | S(ARRIVALS) | S(GAP_TIME))) return WITHHELD_ALL;
    return terms == S(WORK) ? WITHHELD_WORK : WITHHELD_TIMES;
}

static double add_terms(uint64_t terms, const Batch *batch, double replications,
                        const Subject *subject) {
    if (terms == DURATION) return batch->duration;
    if (terms == REPLICATIONS) return replications;
    if (terms == BATCHES) return batch->rows[subject->centre->batch_row].sum[SUM_COMPLETIONS];
    /* A class shares its centre's servers. */
    if (terms == S(DUTY_TIME) && subject->centre)
        return batch->rows[subject->centre->row].sum[SUM_DUTY_TIME];
    double total = 0;
    for (; terms; terms &= terms - 1)
        total += batch->rows[subject->index].sum[__builtin_ctzll(terms)];
    return total;
}

static double evaluate(SignedSums terms, const Batch *batch, double replications,
                       const Subject *subject) {
    double plus = add_terms(terms.plus, batch, replications, subject);
    if (!terms.minus) return plus;
    double rest = plus - add_terms(terms.minus, batch, replications, subject);
    return rest <= plus * ROUNDING_NOISE ? 0 : rest; /* no value stays no value */
}

Ratio metric_ratio(const Batch *batch, double replications, const Subject *subject, Metric metric) {
    /* A gap may span several periods, so a period's mean is the inverse of its rate. */
    if (metric == ALGSIM_METRIC_MEAN_INTERVAL && subject->period)
        return (Ratio){batch->duration, batch->rows[subject->index].sum[SUM_ARRIVALS]};
    if (!subject->measure)
        return (Ratio){evaluate(formulas[metric].above, batch, replications, subject),
                       evaluate(formulas[metric].below, batch, replications, subject)};
    const Moments *moments = &batch->measures[subject->index];
    double total = moments->weight * moments->mean;
    return (Ratio){metric == ALGSIM_METRIC_OBSERVATIONS ? moments->weight : total,
                   metric == ALGSIM_METRIC_MEAN ? moments->weight : replications};
}

Ratio state_ratio(const Sample *whole, const Subject *subject, Metric state) {
    const StateTimes *states = &whole->states[subject->centre_index];
    size_t present = state - ALGSIM_METRIC_COUNT;
    return (Ratio){present < states->time.count ? states->time.items[present] : 0,
                   whole->batches->duration};
}

Observations metric_observations(const Sample *sample, const Subject *subject, Metric metric) {
    double percent = subject->percent > 0 ? subject->percent : formulas[metric].percent;
    if (subject->measure) {
        const Spread *spread = &sample->measure_spreads[subject->index];
        return (Observations){&spread->wait, &spread->response, percent};
    }
    const Spread *spread = &sample->spreads[subject->index];
    bool of_waits = metric <= ALGSIM_METRIC_WAIT_P99;
    return (Observations){NULL, of_waits ? &spread->wait : &spread->response, percent};
}

static uint64_t negative_count(const Observations *observations) {
    return observations->negative ? histogram_total(observations->negative) : 0;
}

uint64_t observations_total(const Observations *observations) {
    return negative_count(observations) + histogram_total(observations->others);
}

double observations_at(const Observations *observations, uint64_t rank) {
    uint64_t negatives = negative_count(observations);
    bool is_negative = rank <= negatives;
    rank = is_negative ? negatives - rank + 1 : rank - negatives;
    double size;
    histogram_values_at(is_negative ? observations->negative : observations->others, &rank, &size,
                        1);
    return is_negative ? -size : size;
}

uint64_t observations_up_to(const Observations *observations, double value) {
    AlgSimWord size = {.real = fabs(value)};
    uint32_t key = (uint32_t)(size.integer >> HISTOGRAM_KEY_SHIFT);
    uint64_t negatives = negative_count(observations);
    if (value < 0 && negatives)
        return negatives - histogram_count_below(observations->negative, key);
    return negatives + histogram_count_below(observations->others, key + 1);
}

static double percentile(const Sample *whole, const Subject *subject, Metric metric) {
    Observations observations = metric_observations(whole, subject, metric);
    uint64_t total = observations_total(&observations);
    if (!total) return NAN;
    /* In billionths, so that a decimal percent gives the rank that it does on paper. */
    uint64_t share = (uint64_t)fmax(round(observations.percent * 1e7), 1);
    uint64_t rank = (uint64_t)(((unsigned __int128)total * share + 999999999) / 1000000000);
    double value = observations_at(&observations, rank);
    if (!subject->measure) return value;
    const Moments *moments = &whole->batches->measures[subject->index];
    return fmin(fmax(value, moments->lowest), moments->highest);
}

static double row_maximum(const Sample *whole, const Subject *subject, Metric metric) {
    if (!(formulas[metric].needs & HAS_STATES)) {
        Ratio longest = metric_ratio(whole->batches, 1, subject, metric);
        return longest.below > 0 ? longest.above : NAN;
    }
    const StateTimes *states = &whole->states[subject->centre_index];
    double present = states->time.count ? (double)(states->time.count - 1) : 0;
    if (metric == ALGSIM_METRIC_MAX_POPULATION) return present;
    if (subject->centre->is_operated) return states->longest_queue; /* a server may hold several */
    return maximum_of(states->longest_queue, present - subject->centre->servers);
}

static double plain_value(const Sample *whole, const Subject *subject, Metric metric) {
    if (!subject->measure) return row_maximum(whole, subject, metric);
    const Moments *moments = &whole->batches->measures[subject->index];
    if (!(moments->weight > 0)) return NAN;
    if (metric == ALGSIM_METRIC_MINIMUM) return moments->lowest;
    if (metric == ALGSIM_METRIC_MAXIMUM) return moments->highest;
    double freedom = moments->weight - (subject->measure->kind == MEASURE_OVER_TIME ? 0 : 1);
    return freedom > 0 ? sqrt(moments->squares / freedom) : NAN;
}

/* Whether customers who were still inside when following stopped would have changed it. */
static bool is_undecided(const Sample *whole, const Subject *subject, Metric metric) {
    if (subject->measure) return isnan(whole->batches->measures[subject->index].mean);
    if (metric >= ALGSIM_METRIC_COUNT) return false;
    const double *sum = whole->batches->rows[subject->index].sum;
    if (!(sum[SUM_UNFINISHED] > 0)) return false;
    if (metric == ALGSIM_METRIC_ABANDON_PROBABILITY)
        return subject->centre ? subject->centre->has_patience : sum[SUM_ABANDONED] > 0;
    if (metric == ALGSIM_METRIC_LOSS_PROBABILITY) return !subject->centre && sum[SUM_LOST] > 0;
    return formulas[metric].follows_customers;
}

static double ratio_value(const Sample *whole, const Subject *subject, Metric metric) {
    Ratio ratio = metric < ALGSIM_METRIC_COUNT
                      ? metric_ratio(whole->batches, whole->replications, subject, metric)
                      : state_ratio(whole, subject, metric);
    if (!(ratio.below > 0)) return NAN;
    double value = ratio.above / ratio.below;
    return metric_kind(metric) == METRIC_FRACTION && value > 1 - ROUNDING_NOISE ? 1 : value;
}

double metric_value(const Sample *whole, const Subject *subject, Metric metric) {
    if (subject->period && whole->period_batch_limit) {
        if (subject->period > whole->period_count) return NAN;
        whole = &whole->periods.items[subject->period - 1];
    }
    if (is_undecided(whole, subject, metric)) return NAN;
    MetricKind kind = metric_kind(metric);
    double value = kind == METRIC_PLAIN        ? plain_value(whole, subject, metric)
                   : kind == METRIC_PERCENTILE ? percentile(whole, subject, metric)
                                               : ratio_value(whole, subject, metric);
    return isfinite(value) ? value + 0.0 : NAN; /* adding zero turns -0 into 0 */
}
