#include "stats/interval_checks.h"

#include <math.h>

/* An exponential service leaves about this much bias, which Student's t absorbs. */
static const double ORDINARY_BIAS = 0.3, WIDTH_PER_BIAS = 0.7;

typedef struct Counts {
    size_t kept, dropped;
} Counts;

static void withhold(Counts *counts, Estimate *estimate, bool is_withheld) {
    if (isnan(estimate->low)) return;
    if (is_withheld) estimate->low = estimate->high = NAN;
    (*(is_withheld ? &counts->dropped : &counts->kept))++;
}

/* Rare events only add to congestion, but a difference may lack them on either side. */
static void allow_for_bias(Estimate *estimate, double bias, bool is_difference) {
    double more =
        WIDTH_PER_BIAS * fmax(bias - ORDINARY_BIAS, 0) * (estimate->high - estimate->value);
    estimate->high += more;
    if (is_difference) estimate->low -= more;
}

static void check_figures(Counts *counts, Figures *figures, Withheld level) {
    for (Metric metric = 0; metric < ALGSIM_METRIC_COUNT; metric++)
        withhold(counts, &figures->metric[metric], level >= metric_withheld_from(metric));
}

static void check_row(Counts *counts, Results *results, size_t row, IntervalCheck check) {
    check_figures(counts, &results->rows[row], check.withheld);
    for (Metric metric = 0; metric < ALGSIM_METRIC_COUNT; metric++)
        if (metric_withheld_from(metric) == WITHHELD_CONGESTION)
            allow_for_bias(&results->rows[row].metric[metric], check.bias, results->is_difference);
}

static bool is_single_run(const Results *results) {
    return results->intervals != INTERVALS_OVER_REPLICATIONS;
}

static IntervalCheck check_of(const Results *results, IntervalCheck check, bool grows) {
    /* What varies between replications is constant within one, so its batches cannot show it. */
    if (results->never_settles || (is_single_run(results) && (results->model_varies || grows ||
                                                              results->network_is_overloaded)))
        check.withheld = WITHHELD_ALL;
    return check;
}

static IntervalCheck centre_check(const Results *results, size_t centre) {
    return check_of(results, results->centres[centre].check, results->centres[centre].overloaded);
}

static IntervalCheck network_check(const Results *results, bool of_passive_queue) {
    bool has_overload = false;
    for (size_t i = 0; i < results->model->centres.count; i++)
        has_overload |= results->centres[i].overloaded;
    IntervalCheck check = check_of(results, results->network_check, has_overload);
    if (of_passive_queue && results->queues_are_correlated) check.withheld = WITHHELD_ALL;
    return check;
}

void interval_checks_apply_to(const Results *results, const Subject *subject, Metric metric,
                              Estimate *estimate) {
    IntervalCheck check = subject->centre ? centre_check(results, subject->centre_index)
                                          : network_check(results, subject->queue);
    withhold(&(Counts){0, 0}, estimate, check.withheld >= metric_withheld_from(metric));
    if (!subject->measure && metric_withheld_from(metric) == WITHHELD_CONGESTION)
        allow_for_bias(estimate, check.bias, results->is_difference);
}

void interval_checks_apply(Results *results) {
    const Model *model = results->model;
    Counts counts = {0, 0};
    for (size_t i = 0; i < model->centres.count; i++) {
        const Centre *centre = &model->centres.items[i];
        IntervalCheck check = centre_check(results, i);
        check_row(&counts, results, centre->row, check);
        LIST_EACH (visit, centre->visits)
            if (visit->row != centre->row) check_row(&counts, results, visit->row, check);
        LIST_EACH (state, results->centres[i].states)
            withhold(&counts, state, check.withheld >= WITHHELD_TIMES);
    }
    IntervalCheck check = network_check(results, false);
    check_row(&counts, results, model->network_row, check);
    LIST_EACH (customers, model->classes)
        if (customers->row != model->network_row)
            check_row(&counts, results, customers->row, check);
    for (size_t i = 0; i < model->measures.count; i++)
        check_figures(&counts, &results->measures[i], check.withheld);
    check = network_check(results, true);
    LIST_EACH (queue, model->passive_queues) check_row(&counts, results, queue->row, check);
    if (is_single_run(results) && (counts.dropped || results->intervals != INTERVALS_OVER_BATCHES))
        results->intervals = counts.kept ? INTERVALS_SOME_WITHHELD : INTERVALS_WITHHELD;
}
