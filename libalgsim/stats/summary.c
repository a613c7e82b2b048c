#include "stats/summary.h"

#include "stats/interval_checks.h"
#include "stats/periods.h"
#include "stats/steadiness.h"
#include "stats/totals.h"

#include <math.h>
#include <stdlib.h>

static const Estimate NO_VALUE = {NAN, NAN, NAN, NAN};

/* The walk over a model's subjects, shared by plain results and differences. */
typedef struct Summariser {
    Results *results;
    Estimator estimator;
} Summariser;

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

/* Both models come from one program, so they differ only in the sizes of arrays and in which
 * classes reach a centre. Returns the index in `first` of a declaration's member, or SIZE_MAX. */
static size_t matching_member(const Model *model, const Model *first, size_t name, size_t index) {
    if (name >= first->declarations.count) return SIZE_MAX;
    const Declaration *own = &model->declarations.items[name],
                      *other = &first->declarations.items[name];
    size_t member = index - own->first;
    return other->kind == own->kind && member < other->count ? other->first + member : SIZE_MAX;
}

static size_t matching_class(const Model *model, const Model *first, size_t class_id) {
    if (class_id == NO_CLASS || model->single_queue) return class_id;
    const char *name = model->classes.items[class_id].name;
    for (size_t i = 0; i < first->classes.count; i++) {
        size_t other = (class_id + i) % first->classes.count;
        if (strcmp(first->classes.items[other].name, name) == 0) return other;
    }
    return first->classes.count;
}

static bool match_at_centre(const Model *model, const Model *first, const Subject *subject,
                            Subject *twin) {
    const Centre *centre = subject->centre;
    size_t index =
        matching_member(model, first, (size_t)centre->declaration, subject->centre_index);
    if (index == SIZE_MAX) return false;
    *twin = subject_at_centre(first, index, first->centres.items[index].row);
    if (subject->index == centre->row) return true;
    const Visit *visit = centre->visits.items;
    while (visit->row != subject->index) visit++;
    visit = centre_visit(twin->centre, matching_class(model, first, visit->class_id));
    if (visit) twin->index = visit->row;
    return visit;
}

static bool match_passive_queue(const Model *model, const Model *first, const Subject *subject,
                                Subject *twin) {
    size_t name = (size_t)subject->queue->declaration;
    const Declaration *own = &model->declarations.items[name];
    size_t member = (size_t)(subject->queue - model->passive_queues.items) - own->first_queue;
    if (matching_member(model, first, name, own->first + member) == SIZE_MAX) return false;
    *twin = subject_passive_queue(first, first->declarations.items[name].first_queue + member);
    return true;
}

static bool match_measure(const Model *first, const Subject *subject, Subject *twin) {
    for (size_t i = 0; i < first->measures.count; i++) {
        *twin = subject_measure(first, (subject->index + i) % first->measures.count);
        if (strcmp(twin->measure->name, subject->measure->name) == 0) return true;
    }
    return false;
}

static bool match_end_to_end(const Model *model, const Model *first, const Subject *subject,
                             Subject *twin) {
    *twin = subject_end_to_end(first->network_row);
    if (subject->index == model->network_row) return true;
    size_t class_id = 0;
    while (model->classes.items[class_id].row != subject->index) class_id++;
    class_id = matching_class(model, first, class_id);
    if (class_id >= first->classes.count) return false;
    twin->index = first->classes.items[class_id].row;
    return true;
}

/* Finds the same subject in the first side of a difference. */
static bool match(const Results *difference, const Subject *subject, Subject *twin) {
    const Model *model = difference->model, *first = difference->first->model;
    bool found = subject->centre    ? match_at_centre(model, first, subject, twin)
                 : subject->queue   ? match_passive_queue(model, first, subject, twin)
                 : subject->measure ? match_measure(first, subject, twin)
                                    : match_end_to_end(model, first, subject, twin);
    twin->period = subject->period;
    twin->percent = subject->percent;
    return found && (!subject->period ||
                     (subject->period <= summary_period_count(difference->first) &&
                      periods_coincide(&model->periods, &first->periods, subject->period)));
}

static Reading reading_of(const Results *results, const Subject *subject, PeriodPool *view) {
    Reading reading = {results->model, results->pool, *subject, false};
    if (!subject->period) return reading;
    reading.pool = pool_period(view, results->pool, subject->period - 1);
    /* A batch that is shorter than a cycle may miss the period. */
    double cycles = results->pool->whole.batches->duration / results->model->periods.cycle;
    reading.is_withheld =
        reading.pool->is_single_run && cycles < (double)reading.pool->units.batch_count;
    return reading;
}

/* An event that one side's replications never saw still has the other side's interval. */
static bool is_withheld(const Reading *side, const Estimate *own, const Estimate *other,
                        Metric metric) {
    bool is_unseen =
        !side->pool->is_single_run && estimate_is_extreme(own, metric) && !isnan(other->low);
    return isnan(own->low) && !is_unseen;
}

static Estimate difference_of(const Results *results, Estimator *estimator, const Subject *subject,
                              const Subject *twin, Metric metric) {
    if (!twin ||
        (metric < ALGSIM_METRIC_COUNT && !subject_has_metric(results->first->model, twin, metric,
                                                             results->first->pool->whole.states)))
        return NO_VALUE;
    Estimator of_first = {0};
    Estimate own = summary_read(results->later, estimator, subject, metric);
    Estimate first = summary_read(
        results->first, results->first->confidence == results->confidence ? estimator : &of_first,
        twin, metric);
    if (isnan(first.value)) return NO_VALUE;
    PeriodPool views[2];
    Reading later_side = reading_of(results->later, subject, &views[0]);
    Reading first_side = reading_of(results->first, twin, &views[1]);
    later_side.is_withheld = is_withheld(&later_side, &own, &first, metric);
    first_side.is_withheld = is_withheld(&first_side, &first, &own, metric);
    Estimate difference = estimate_difference(estimator, &later_side, &first_side, metric);
    difference.exact = own.exact - first.exact;
    return difference;
}

/* Before the checks on its interval. `twin` is the subject's match in a difference, or NULL. */
static Estimate estimate(const Results *results, Estimator *estimator, const Subject *subject,
                         const Subject *twin, Metric metric) {
    if (results->first) return difference_of(results, estimator, subject, twin, metric);
    PeriodPool view;
    Reading reading = reading_of(results, subject, &view);
    return estimate_metric(estimator, &reading, metric);
}

static const Subject *twin_of(const Results *results, const Subject *subject, Subject *room) {
    return results->first && match(results, subject, room) ? room : NULL;
}

Estimate summary_read(const Results *results, Estimator *estimator, const Subject *subject,
                      Metric metric) {
    if (!subject->period && !(subject->percent > 0))
        return summary_estimate(results, subject, metric);
    estimator->level.confidence = results->confidence;
    Subject room;
    Estimate read = estimate(results, estimator, subject, twin_of(results, subject, &room), metric);
    if (!isnan(read.low)) interval_checks_apply_to(results, subject, metric, &read);
    return read;
}

static void fill_figures(Summariser *summary, Subject subject) {
    const Results *results = summary->results;
    Subject room;
    const Subject *twin = twin_of(results, &subject, &room);
    Figures *figures = figures_of(results, &subject);
    for (Metric metric = 0; metric < ALGSIM_METRIC_COUNT; metric++) {
        bool applies =
            subject_has_metric(results->model, &subject, metric, results->pool->whole.states);
        figures->applies[metric] = applies;
        figures->metric[metric] =
            applies ? estimate(results, &summary->estimator, &subject, twin, metric) : NO_VALUE;
    }
}

static void fill_states(Summariser *summary, Subject subject) {
    const Results *results = summary->results;
    const StateTimes *states = results->pool->whole.states;
    if (!states) return;
    Subject room;
    const Subject *twin = twin_of(results, &subject, &room);
    size_t count = states[subject.centre_index].time.count;
    size_t other = twin ? results->first->centres[twin->centre_index].states.count : 0;
    for (size_t present = 0; present < count || present < other; present++)
        LIST_PUSH(
            results->centres[subject.centre_index].states,
            estimate(results, &summary->estimator, &subject, twin, ALGSIM_METRIC_COUNT + present));
}

/* Returns what the estimates found. */
static Estimator fill_all(Results *results) {
    Summariser summary = {results, {.level.confidence = results->confidence}};
    const Model *model = results->model;
    results->rows = memory_zeroed(model->row_count, sizeof *results->rows);
    results->measures = memory_zeroed(model->measures.count, sizeof *results->measures);
    results->centres = memory_zeroed(model->centres.count, sizeof *results->centres);

    for (size_t i = 0; i < model->centres.count; i++) {
        const Centre *centre = &model->centres.items[i];
        fill_figures(&summary, subject_at_centre(model, i, centre->row));
        fill_states(&summary, subject_at_centre(model, i, centre->row));
        LIST_EACH (visit, centre->visits)
            if (visit->row != centre->row)
                fill_figures(&summary, subject_at_centre(model, i, visit->row));
    }
    for (size_t i = 0; i < model->passive_queues.count; i++)
        fill_figures(&summary, subject_passive_queue(model, i));
    fill_figures(&summary, subject_end_to_end(model->network_row));
    LIST_EACH (customers, model->classes)
        if (customers->row != model->network_row)
            fill_figures(&summary, subject_end_to_end(customers->row));
    for (size_t i = 0; i < model->measures.count; i++)
        fill_figures(&summary, subject_measure(model, i));
    return summary.estimator;
}

static IntervalSource interval_source(const ReplicationPool *pool, const Estimator *estimator) {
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

void summary_fill(Results *results, const ReplicationPool *pool) {
    summary_free(results);
    results->pool = pool;
    Estimator estimator = fill_all(results);
    steadiness_measure_loads(results, &pool->whole);
    results->intervals = interval_source(pool, &estimator);
    results->event_is_unseen = estimator.has_unseen;
    results->replications = (uint64_t)pool->whole.replications;
    results->clock = pool->whole.last_clock;
    results->shortfall = (Shortfall){0};
    results->closed_by_program = results->model->may_close && ended_early(results, &pool->whole);
}

static void join_batches(Sample *sample) {
    for (size_t i = 1; i < sample->batch_count; i++)
        batch_merge(sample->batches, &sample->batches[i], sample);
    sample->batch_count = 1;
    LIST_EACH (period, sample->periods) join_batches(period);
}

Results summary_of_replication(const Results *all, ReplicationPool *pool) {
    join_batches(&pool->whole);
    sample_fill_totals(&pool->whole, all->model);
    Results own = *all;
    own.pool = pool;
    fill_all(&own);
    own.clock = pool->whole.last_clock;
    return own;
}

Results summary_difference(const Results *later, const Results *first) {
    Results difference = *later;
    difference.later = later;
    difference.first = first;
    fill_all(&difference);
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
    if (first->pool->is_single_run != later->pool->is_single_run)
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
