#include "stats/summary.h"

#include "stats/estimate.h"
#include "stats/interval_checks.h"
#include "stats/steadiness.h"
#include "stats/totals.h"

#include <math.h>
#include <stdlib.h>

static const Estimate NO_VALUE = {NAN, NAN, NAN, NAN};

typedef struct Side {
    const Results *results;
    Reading reading;
} Side;

/* The walk over a model's subjects, shared by plain results and differences. */
typedef struct Summary {
    Results *results;
    Estimator estimator;
    Side own, first; /* first.results is NULL unless comparing */
    bool matched;    /* whether the first has the subject at hand */
} Summary;

static Figures *figures_of(const Results *results, const Subject *subject) {
    return &(subject->measure ? results->measures : results->rows)[subject->index];
}

Estimate summary_estimate(const Results *results, const Subject *subject, Metric metric) {
    if (metric < ALGSIM_METRIC_COUNT) return figures_of(results, subject)->metric[metric];
    const CentreResults *centre = &results->centres[subject->centre_index];
    size_t present = metric - ALGSIM_METRIC_COUNT;
    return present < centre->states.count ? centre->states.items[present]
                                          : (Estimate){0, 0, 0, NAN};
}

static Estimate reported(const Side *side, Metric metric) {
    return summary_estimate(side->results, &side->reading.subject, metric);
}

/* An event that one side's replications never saw still has the other side's interval. */
static bool is_withheld(const Side *side, const Estimate *own, const Estimate *other,
                        Metric metric) {
    bool is_unseen = !side->reading.pool->is_single_run && estimate_is_extreme(own, metric) &&
                     !isnan(other->low);
    return isnan(own->low) && !is_unseen;
}

static Estimate estimate(Summary *summary, Metric metric) {
    if (!summary->first.results)
        return estimate_metric(&summary->estimator, &summary->own.reading, metric);
    if (!summary->matched) return NO_VALUE;
    Estimate own = reported(&summary->own, metric), first = reported(&summary->first, metric);
    if (isnan(first.value)) return NO_VALUE;
    summary->own.reading.is_withheld = is_withheld(&summary->own, &own, &first, metric);
    summary->first.reading.is_withheld = is_withheld(&summary->first, &first, &own, metric);
    Estimate difference = estimate_difference(&summary->estimator, &summary->own.reading,
                                              &summary->first.reading, metric);
    difference.exact = own.exact - first.exact;
    return difference;
}

static void fill_figures(Summary *summary, Subject subject) {
    summary->own.reading.subject = subject;
    Figures *figures = figures_of(summary->results, &subject);
    for (Metric metric = 0; metric < ALGSIM_METRIC_COUNT; metric++) {
        bool applies =
            subject_has_metric(&subject, metric, summary->own.reading.pool->whole.states);
        figures->applies[metric] = applies;
        figures->metric[metric] = applies ? estimate(summary, metric) : NO_VALUE;
    }
}

static void fill_states(Summary *summary, size_t centre) {
    const StateTimes *states = summary->own.reading.pool->whole.states;
    if (!states) return;
    size_t count = states[centre].time.count;
    if (summary->matched) {
        const Side *first = &summary->first;
        size_t other = first->results->centres[first->reading.subject.centre_index].states.count;
        if (other > count) count = other;
    }
    for (size_t present = 0; present < count; present++)
        LIST_PUSH(summary->results->centres[centre].states,
                  estimate(summary, ALGSIM_METRIC_COUNT + present));
}

/* Both models come from one program, so they differ only in the sizes of arrays and in which
 * classes reach a centre. Returns the centre's index in `first`, or SIZE_MAX. */
static size_t matching_centre(const Model *first, const Centre *centre) {
    if ((size_t)centre->declaration >= first->declarations.count) return SIZE_MAX;
    const Declaration *declaration = &first->declarations.items[centre->declaration];
    size_t member = centre->member ? (size_t)centre->member - 1 : 0;
    return declaration->kind == DECLARED_CENTRE && member < declaration->count
               ? declaration->first + member
               : SIZE_MAX;
}

static void match(Summary *summary, bool matched, Subject subject) {
    summary->matched = matched;
    summary->first.reading.subject = subject;
}

static void fill_centre(Summary *summary, const Model *first, size_t index) {
    const Model *model = summary->results->model;
    const Centre *centre = &model->centres.items[index];
    size_t twin = first ? matching_centre(first, centre) : SIZE_MAX;
    const Centre *other = twin == SIZE_MAX ? NULL : &first->centres.items[twin];

    match(summary, other, other ? subject_at_centre(first, twin, other->row) : (Subject){0});
    fill_figures(summary, subject_at_centre(model, index, centre->row));
    fill_states(summary, index);
    LIST_EACH (visit, centre->visits) {
        if (visit->row == centre->row) continue;
        const Visit *same = other ? centre_visit(other, visit->class_id) : NULL;
        match(summary, same, same ? subject_at_centre(first, twin, same->row) : (Subject){0});
        fill_figures(summary, subject_at_centre(model, index, visit->row));
    }
}

static void fill_passive_queue(Summary *summary, const Model *first, size_t index) {
    const Model *model = summary->results->model;
    size_t name = (size_t)model->passive_queues.items[index].declaration;
    size_t member = index - model->declarations.items[name].first_queue;
    const Declaration *other =
        first && name < first->declarations.count ? &first->declarations.items[name] : NULL;
    bool shared =
        other && other->kind == model->declarations.items[name].kind && member < other->count;
    match(summary, shared,
          shared ? subject_passive_queue(first, other->first_queue + member) : (Subject){0});
    fill_figures(summary, subject_passive_queue(model, index));
}

static void fill_all(Summary *summary) {
    Results *results = summary->results;
    const Model *model = results->model;
    const Model *first = summary->first.results ? summary->first.results->model : NULL;
    results->rows = memory_zeroed(model->row_count, sizeof *results->rows);
    results->measures = memory_zeroed(model->measures.count, sizeof *results->measures);
    results->centres = memory_zeroed(model->centres.count, sizeof *results->centres);

    for (size_t i = 0; i < model->centres.count; i++) fill_centre(summary, first, i);
    for (size_t i = 0; i < model->passive_queues.count; i++) fill_passive_queue(summary, first, i);
    match(summary, first, subject_end_to_end(first ? first->network_row : 0));
    fill_figures(summary, subject_end_to_end(model->network_row));
    for (size_t i = 0; i < model->classes.count; i++) {
        if (model->classes.items[i].row == model->network_row) continue;
        bool shared = first && i < first->classes.count;
        match(summary, shared, subject_end_to_end(shared ? first->classes.items[i].row : 0));
        fill_figures(summary, subject_end_to_end(model->classes.items[i].row));
    }
    for (size_t i = 0; i < model->measures.count; i++) {
        bool shared = first && i < first->measures.count;
        match(summary, shared, shared ? subject_measure(first, i) : (Subject){0});
        fill_figures(summary, subject_measure(model, i));
    }
}

static IntervalSource interval_source(const Pool *pool, const Estimator *estimator) {
    if (!pool->is_single_run) return INTERVALS_OVER_REPLICATIONS;
    if (!estimator->withheld) return INTERVALS_OVER_BATCHES;
    return estimator->given ? INTERVALS_SOME_WITHHELD : INTERVALS_WITHHELD;
}

/* Whether some window closed before its time and its count of customers. */
static bool ended_early(const Results *results, const Sample *whole) {
    double share = (1 - 1e-9) * whole->replications;
    return whole->batches->duration < share * (results->horizon - results->warmup) &&
           whole->batches->rows[results->model->network_row].sum[SUM_ARRIVALS] <
               share * results->customers;
}

void summary_fill(Results *results, const Pool *pool) {
    summary_free(results);
    Summary summary = {.results = results,
                       .estimator.level.confidence = results->confidence,
                       .own.reading = {.model = results->model, .pool = pool}};
    fill_all(&summary);
    steadiness_measure_loads(results, &pool->whole);
    results->intervals = interval_source(pool, &summary.estimator);
    results->event_is_unseen = summary.estimator.has_unseen;
    results->replications = (uint64_t)pool->whole.replications;
    results->clock = pool->whole.last_clock;
    results->shortfall = (Shortfall){0};
    results->closed_by_program = results->model->may_close && ended_early(results, &pool->whole);
}

Results summary_of_replication(const Results *all, Sample *sample) {
    for (size_t i = 1; i < sample->batch_count; i++)
        batch_merge(sample->batches, &sample->batches[i], sample);
    sample->batch_count = 1;
    sample_fill_totals(sample, all->model);

    Pool pool = {.whole = *sample};
    Results own = *all;
    fill_all(&(Summary){.results = &own, .own.reading = {.model = all->model, .pool = &pool}});
    own.clock = sample->last_clock;
    return own;
}

Results summary_difference(const Results *later, const Pool *later_pool, const Results *first,
                           const Pool *first_pool) {
    Results difference = *later;
    Summary summary = {.results = &difference,
                       .estimator.level.confidence = later->confidence,
                       .own = {later, {.model = later->model, .pool = later_pool}},
                       .first = {first, {.model = first->model, .pool = first_pool}}};
    fill_all(&summary);
    for (size_t i = 0; i < later->model->centres.count; i++) {
        difference.centres[i].check = later->centres[i].check;
        difference.centres[i].late_share = later->centres[i].late_share;
        difference.centres[i].load = later->centres[i].load;
        difference.centres[i].overloaded = later->centres[i].overloaded;
    }
    difference.is_difference = true;
    interval_checks_apply(&difference);
    if (first->shortfall.factor > later->shortfall.factor) difference.shortfall = first->shortfall;
    if (first->intervals > difference.intervals) difference.intervals = first->intervals;
    if (first_pool->is_single_run != later_pool->is_single_run)
        difference.intervals = INTERVALS_WITHHELD;
    return difference;
}

void summary_free(Results *results) {
    for (size_t i = 0; results->centres && i < results->model->centres.count; i++)
        free(results->centres[i].states.items);
    free(results->rows);
    free(results->measures);
    free(results->centres);
    results->rows = results->measures = NULL;
    results->centres = NULL;
}
