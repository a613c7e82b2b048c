#include "stats/steadiness.h"

#include "stats/metrics.h"
#include "stats/totals.h"

#include <math.h>
#include <stdlib.h>

enum { MSER_GROUP = 5 };

bool steadiness_arrivals_go_on(const Model *model) {
    LIST_EACH (source, model->sources)
        if (!source->closed && !source_ends(source)) return true;
    LIST_EACH (centre, model->centres)
        if (centre->held || centre->visited) return true;
    return false;
}

bool steadiness_is_bounded(const Centre *centre) {
    return isfinite(centre->capacity) || centre->has_patience;
}

double steadiness_busy_share(const double *sum) {
    double available = sum[SUM_DUTY_TIME] - sum[SUM_REPAIR_TIME] - sum[SUM_BLOCKED_TIME];
    return available > 0 ? sum[SUM_BUSY_TIME] / available : NAN;
}

void steadiness_measure_loads(Results *results, const Sample *whole) {
    const Model *model = results->model;
    bool endless = steadiness_arrivals_go_on(model);
    for (size_t i = 0; i < model->centres.count; i++) {
        const Centre *centre = &model->centres.items[i];
        const double *sum = whole->batches->rows[centre->row].sum;
        double load = steadiness_busy_share(sum) * sum[SUM_ARRIVALS] / sum[SUM_COMPLETIONS];
        results->centres[i].load = isfinite(load) ? load : NAN;

        /* Chance alone leaves a backlog of about the root of the arrivals at a load near 1. */
        double arrivals = sum[SUM_ARRIVALS] / whole->replications;
        double backlog = arrivals - sum[SUM_COMPLETIONS] / whole->replications - centre->servers;
        results->centres[i].overloaded = endless && !steadiness_is_bounded(centre) && !(load < 1) &&
                                         backlog > 3 * sqrt(arrivals);
    }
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
