#include "stats/steadiness.h"

#include "stats/metrics.h"
#include "stats/totals.h"

#include <math.h>
#include <stdlib.h>

enum { MSER_GROUP = 5 };

static bool arrivals_go_on(const Model *model) {
    LIST_EACH (source, model->sources)
        if (!source->closed && !source_ends(source)) return true;
    LIST_EACH (centre, model->centres)
        if (centre->held || centre->visited) return true;
    return false;
}

void steadiness_measure_loads(Results *results, const Sample *whole) {
    const Model *model = results->model;
    bool endless = arrivals_go_on(model);
    for (size_t i = 0; i < model->centres.count; i++) {
        const Centre *centre = &model->centres.items[i];
        const double *sum = whole->batches->rows[centre->row].sum;
        double available = sum[SUM_DUTY_TIME] - sum[SUM_REPAIR_TIME] - sum[SUM_BLOCKED_TIME];
        double load = sum[SUM_BUSY_TIME] / available * sum[SUM_ARRIVALS] / sum[SUM_COMPLETIONS];
        results->centres[i].load = available > 0 && isfinite(load) ? load : NAN;

        /* Chance alone leaves a backlog of about the root of the arrivals at a load near 1. */
        double arrivals = sum[SUM_ARRIVALS] / whole->replications;
        double backlog = arrivals - sum[SUM_COMPLETIONS] / whole->replications - centre->servers;
        bool bounded = isfinite(centre->capacity) || centre->has_patience;
        results->centres[i].overloaded =
            endless && !bounded && !(load < 1) && backlog > 3 * sqrt(arrivals);
    }
}

/* The mean wait has a variance only where the service has a fourth moment. */
static bool is_wild(const Value *value) {
    return value && value->kind == VALUE_DISTRIBUTION &&
           value->distribution.kind == ALGSIM_DISTRIBUTION_PARETO &&
           value->distribution.arguments[0] <= 3;
}

bool steadiness_has_wild_tail(const Model *model) {
    LIST_EACH (source, model->sources)
        if (is_wild(source->property[ALGSIM_PROPERTY_INTERVAL])) return true;
    LIST_EACH (centre, model->centres) {
        if (is_wild(centre->property[ALGSIM_PROPERTY_REPAIR])) return true;
        LIST_EACH (visit, centre->visits)
            if (is_wild(visit->service)) return true;
    }
    return false;
}

/* The number of points, at most half, whose removal leaves the least standard error. */
static size_t mser(const Ratio *points, size_t count) {
    Moments kept = {0};
    size_t best = 0;
    double least = INFINITY;
    for (size_t cut = count; cut-- > 0;) {
        if (points[cut].below > 0) moments_add(&kept, points[cut].above / points[cut].below, 1);
        double error = kept.squares / (kept.weight * kept.weight);
        if (cut <= count / 2 && error <= least) {
            least = error;
            best = cut;
        }
    }
    return best;
}

/* Series 0 is the number present at all centres, and series m + 1 is measure m. */
static Ratio series_point(const Batch *batch, const Model *model, size_t series) {
    if (series) {
        Subject measure = subject_measure(model, series - 1);
        return metric_ratio(batch, 1, &measure, ALGSIM_METRIC_MEAN);
    }
    Ratio present = {0, batch->duration};
    LIST_EACH (centre, model->centres)
        present.above += batch->rows[centre->row].sum[SUM_PRESENT_AREA];
    return present;
}

static size_t groups_to_cut(const Sample *run, const Model *model, size_t series) {
    size_t count = run->batch_count / MSER_GROUP;
    Ratio *points = memory_zeroed(count, sizeof *points);
    for (size_t batch = 0; batch < count * MSER_GROUP; batch++) {
        Ratio point = series_point(&run->batches[batch], model, series);
        points[batch / MSER_GROUP].above += point.above;
        points[batch / MSER_GROUP].below += point.below;
    }
    size_t cut = mser(points, count);
    free(points);
    return cut;
}

double steadiness_mser_cut(const Sample *run, const Model *model) {
    size_t groups = groups_to_cut(run, model, 0);
    for (size_t measure = 0; measure < model->measures.count; measure++) {
        size_t own = groups_to_cut(run, model, measure + 1);
        if (own > groups) groups = own;
    }
    double cut = 0;
    for (size_t batch = 0; batch < groups * MSER_GROUP; batch++)
        cut += run->batches[batch].duration;
    return cut;
}
