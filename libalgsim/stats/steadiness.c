#include "stats/steadiness.h"

#include "stats/metrics.h"
#include "stats/totals.h"

#include <math.h>
#include <stdlib.h>

enum { LONG_BATCHES = 32 };
static const double MOST_CUT = 1.0 / 3, MOST_CORRELATION = 0.5, ROUNDING_NOISE = 1e-9;
static const double MOST_MEMORY = 3; /* in points */
static const double SATURATED = 0.9, MSER_MARGIN = 1.25;

bool steadiness_source_lasts(const Source *source, const Results *results) {
    if (source->closed) return false;
    if (!source_ends(source)) return true;
    Source unlimited = *source;
    unlimited.property[ALGSIM_PROPERTY_END] = unlimited.property[ALGSIM_PROPERTY_LIMIT] = NULL;
    double rate = source_rate(source);
    double end = fmin(results->horizon, results->warmup + results->customers / rate);
    double limit = value_number(source->property[ALGSIM_PROPERTY_LIMIT], INFINITY);
    return !source_ends(&unlimited) &&
           value_number(source->property[ALGSIM_PROPERTY_END], INFINITY) > end &&
           (limit == INFINITY || limit > rate * end);
}

static bool class_lasts(const Results *results, size_t class_id) {
    const Model *model = results->model;
    return class_id == NO_CLASS ||
           steadiness_source_lasts(&model->sources.items[model->classes.items[class_id].source],
                                   results);
}

bool steadiness_arrivals_go_on(const Results *results) {
    LIST_EACH (source, results->model->sources)
        if (steadiness_source_lasts(source, results)) return true;
    LIST_EACH (centre, results->model->centres)
        if (centre->held || centre->visited) return true;
    return false;
}

bool steadiness_is_bounded(const Centre *centre) {
    return isfinite(centre->capacity) || centre->has_patience;
}

double steadiness_available_time(const double *sum) {
    return sum[SUM_DUTY_TIME] - sum[SUM_REPAIR_TIME] - sum[SUM_BLOCKED_TIME];
}

double steadiness_busy_share(const double *sum) {
    return steadiness_available_time(sum) > 0 ? sum[SUM_BUSY_TIME] / steadiness_available_time(sum)
                                              : NAN;
}

double steadiness_servers(const Centre *centre, const Batch *whole) {
    if (!centre->servers_unknown) return centre->servers;
    return fmax(whole->rows[centre->row].sum[SUM_DUTY_TIME] / whole->duration, 1);
}

double steadiness_backlog(const double *sum) {
    return sum[SUM_ARRIVALS] - sum[SUM_COMPLETIONS] - sum[SUM_LOST] - sum[SUM_ABANDONED];
}

bool steadiness_exceeds_chance(double backlog, double arrivals) {
    return backlog > 3 * sqrt(arrivals);
}

/* Of the classes that keep coming. */
typedef struct Growth {
    double arrivals, backlog;
} Growth;

static void add_growth(Growth *growth, const double *sum) {
    growth->arrivals += sum[SUM_ARRIVALS];
    growth->backlog += steadiness_backlog(sum);
}

static bool exceeds_chance(Growth growth, const Sample *whole, double in_service) {
    return steadiness_exceeds_chance(growth.backlog / whole->replications - in_service,
                                     growth.arrivals / whole->replications);
}

static void measure_centre(Results *results, const Sample *whole, size_t index) {
    const Centre *centre = &results->model->centres.items[index];
    const double *total = whole->batches->rows[centre->row].sum;
    double load = steadiness_busy_share(total) * total[SUM_ARRIVALS] / total[SUM_COMPLETIONS];
    results->centres[index].load = isfinite(load) ? load : NAN;

    Growth growth = {0, 0};
    LIST_EACH (visit, centre->visits)
        if (class_lasts(results, visit->class_id))
            add_growth(&growth, whole->batches->rows[visit->row].sum);
    /* A line can grow beside idle servers, for want of a part or of enough of them together. */
    bool may_idle =
        centre_has(centre, ALGSIM_PROPERTY_ASSEMBLY) || centre_has(centre, ALGSIM_PROPERTY_WIDTH);
    results->centres[index].overloaded =
        !steadiness_is_bounded(centre) &&
        (may_idle || !(load * growth.arrivals < total[SUM_ARRIVALS])) &&
        exceeds_chance(growth, whole, steadiness_servers(centre, whole->batches));
    if (may_idle && results->centres[index].overloaded) results->centres[index].load = NAN;
}

static bool grows_steadily(const Results *results, const Sample *whole, Growth growth,
                           const double *sum, double room) {
    double mean = sum[SUM_PRESENT_AREA] / whole->batches->duration;
    bool levels_off =
        results->warmup == 0 && mean > STEADINESS_LEVELLED * growth.backlog / whole->replications;
    return !levels_off && exceeds_chance(growth, whole, room);
}

/* A backlog that grows where no one centre is to blame: in a loop of retrials, or in processes. A
 * long delay that is still filling up grows too, so something must also be saturated or waited for.
 */
static bool network_grows(const Results *results, const Sample *whole) {
    const Model *model = results->model;
    const Tally *rows = whole->batches->rows;
    const double *network = rows[model->network_row].sum;
    bool is_held_up = model->stages.count && (network[SUM_UNFINISHED] > 0 ||
                                              network[SUM_WAIT] > network[SUM_RESPONSE] / 2);
    double room = 0;
    for (size_t i = 0; i < model->centres.count; i++) {
        const Centre *centre = &model->centres.items[i];
        const double *sum = rows[centre->row].sum;
        if (results->centres[i].overloaded) return false;
        is_held_up |=
            steadiness_busy_share(sum) > SATURATED &&
            (centre->edges[ALGSIM_OUTLET_LOST].count ||
             centre->edges[ALGSIM_OUTLET_ABANDONED].count || centre->held || centre->visited);
        if (isfinite(centre->servers))
            room += isfinite(centre->capacity) ? centre->capacity
                                               : steadiness_servers(centre, whole->batches);
    }
    Growth growth = {0, 0};
    for (size_t i = 0; i < model->classes.count; i++)
        if (class_lasts(results, i)) add_growth(&growth, rows[model->classes.items[i].row].sum);
    return is_held_up && grows_steadily(results, whole, growth, network, room);
}

/* Its sums count no departures. But where a first-in, first-out queue grows, the waits of the
 * window's arrivals exceed the area under it in the ratio of arrivals to departures. */
static bool passive_queue_grows(const Results *results, const Sample *whole,
                                const PassiveQueue *queue) {
    const Declaration *declared = &results->model->declarations.items[queue->declaration];
    const double *sum = whole->batches->rows[queue->row].sum;
    bool is_channel = declared->kind == DECLARED_CHANNEL;
    /* Messages may simply be left in a channel. */
    if (is_channel && (declared->level < INFINITY || sum[SUM_UNFINISHED] > 0)) return false;
    Growth growth = {sum[SUM_ARRIVALS],
                     sum[SUM_ARRIVALS] * (1 - sum[SUM_QUEUE_AREA] / sum[SUM_WAIT])};
    growth.backlog = fmax(growth.backlog, sum[SUM_UNFINISHED]);
    return grows_steadily(results, whole, growth, sum, 0);
}

void steadiness_measure_loads(Results *results, const Sample *whole) {
    const Model *model = results->model;
    for (size_t i = 0; i < model->centres.count; i++) measure_centre(results, whole, i);
    results->overloaded_queue = NULL;
    bool goes_on = !model->sources.count || steadiness_arrivals_go_on(results);
    LIST_EACH (queue, model->passive_queues)
        if (goes_on && !queue->team && !results->overloaded_queue &&
            passive_queue_grows(results, whole, queue))
            results->overloaded_queue = queue;
    results->tasks_pile_up = goes_on && 2 * (double)whole->task_backlogs > whole->replications;
    results->network_is_overloaded =
        results->overloaded_queue || results->tasks_pile_up || network_grows(results, whole);
}

static double ratio_of(Ratio ratio) { return ratio.above / ratio.below; }

/* MSER: the number of points, at most half, whose removal leaves the least standard error. A later
 * cut must gain by a margin, or any early run of long queues would pass for the start. */
static size_t mser(const Ratio *points, size_t count) {
    Moments kept = {0};
    size_t best = 0;
    double least = INFINITY;
    for (size_t cut = count; cut-- > 0;) {
        if (points[cut].below > 0) moments_add(&kept, ratio_of(points[cut]), 1);
        double noise = kept.weight * pow(ROUNDING_NOISE * kept.mean, 2);
        double error = fmax(kept.squares, noise) / (kept.weight * kept.weight);
        if (cut > count / 2) continue;
        least = fmin(least, error);
        if (error <= MSER_MARGIN * least) best = cut;
    }
    return best;
}

typedef struct Memory {
    double correlation; /* between successive long batches */
    double length;      /* the integrated autocorrelation time, in points */
} Memory;

static Memory memory_of(const Ratio *points, size_t count) {
    size_t batches = count < LONG_BATCHES ? count : LONG_BATCHES, filled = 0;
    Moments fine = {0}, coarse = {0};
    double means[LONG_BATCHES], products = 0;
    for (size_t batch = 0, i = 0; batch < batches; batch++) {
        Moments own = {0};
        for (; i < (batch + 1) * count / batches; i++)
            if (points[i].below > 0) moments_add(&own, ratio_of(points[i]), 1);
        if (!(own.weight > 0)) continue;
        moments_merge(&fine, &own);
        moments_add(&coarse, means[filled++] = own.mean, 1);
    }
    if (!(coarse.squares > coarse.weight * pow(ROUNDING_NOISE * coarse.mean, 2)))
        return (Memory){0, 0};
    for (size_t i = 1; i < filled; i++)
        products += (means[i - 1] - coarse.mean) * (means[i] - coarse.mean);
    double variance_ratio = coarse.squares / coarse.weight / (fine.squares / fine.weight);
    return (Memory){products / coarse.squares, variance_ratio * (double)count / (double)batches};
}

/* The series are the number present at all centres, the number in the network, and each measure. */
enum { SERIES_AT_CENTRES, SERIES_IN_NETWORK, SERIES_FIRST_MEASURE };

static Ratio series_point(const Batch *batch, const Model *model, size_t series) {
    if (series >= SERIES_FIRST_MEASURE) {
        Subject measure = subject_measure(model, series - SERIES_FIRST_MEASURE);
        return metric_ratio(batch, 1, &measure, ALGSIM_METRIC_MEAN);
    }
    if (series == SERIES_IN_NETWORK)
        return (Ratio){batch->rows[model->network_row].sum[SUM_PRESENT_AREA], batch->duration};
    Ratio present = {0, batch->duration};
    LIST_EACH (centre, model->centres)
        present.above += batch->rows[centre->row].sum[SUM_PRESENT_AREA];
    return present;
}

Settling steadiness_settling(const Sample *run, const Model *model, size_t group) {
    size_t count = run->batch_count / group;
    Ratio *points = memory_zeroed(count + 1, sizeof *points);
    Settling settling = {true, true, 0};
    double longest = 0;
    for (size_t series = 0; series < SERIES_FIRST_MEASURE + model->measures.count; series++) {
        memset(points, 0, count * sizeof *points);
        for (size_t batch = 0; batch < count * group; batch++) {
            Ratio point = series_point(&run->batches[batch], model, series);
            points[batch / group].above += point.above;
            points[batch / group].below += point.below;
        }
        size_t cut = mser(points, count);
        Memory memory = memory_of(points + cut, count - cut);
        settling.is_settled &=
            (double)cut <= MOST_CUT * (double)count && memory.correlation < MOST_CORRELATION;
        settling.is_long &= memory.length <= MOST_MEMORY;
        /* One run may start near its mean by luck, so the warm-up also outlasts the memory. Points
         * with no memory at all give a length of 1, and so two points. */
        longest = fmax(longest, fmax(2 * (double)cut, 5 * memory.length - 3));
    }
    free(points);
    for (size_t batch = 0; (double)batch < longest * (double)group && batch < run->batch_count;
         batch++)
        settling.warmup += run->batches[batch].duration;
    return settling;
}
