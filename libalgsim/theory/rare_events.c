/* What the model says against an interval. A run that missed the rare, heavy events that carry a
 * mean looks calmest just when it is most wrong, so no test of its own output can find it out.
 *
 * An estimate is taken as a sum of the effects of events. It gets an interval when the effects too
 * rare to expect are small beside the deviation of the others, and the sum of those is nearly
 * symmetric. docs/intervals.md has the coverage that this gives. */
#include "stats/steadiness.h"
#include "theory/sizes.h"
#include "theory/workload.h"

#include <math.h>
#include <stdlib.h>

/* The largest effects, up to this expected count, are those too rare to expect. */
static const double RARE_COUNT = 0.5;
/* In standard errors. The intervals of congestion are widened for their bias, so they bear more. */
static const double MOST_BIAS = 0.4, MOST_BIAS_OF_CONGESTION = 1.25, MOST_SKEWNESS = 0.33;
/* A smaller experiment is judged at this size, so that its smallness alone withholds nothing. */
static const double FEWEST_CUSTOMERS = 500;
static const double RELAXATIONS_NEEDED = 300, BIAS_OF_ONE_RELAXATION = 3;
static const double NEGLIGIBLE_SHARE = 0.1, MOST_FACTOR = 1e9;
static const double SIGHTINGS_NEEDED = 5; /* so that under 1% of runs have none */
static const double MOST_LOAD_OF_SEMAPHORE = 0.9;

/* The events whose effects fall in one size_class. */
typedef struct EffectClass {
    double count, sum, squares, cubes;
    double largest_part;
    EventCause cause; /* of that part of `squares` */
} EffectClass;

typedef struct Effects {
    EffectClass classes[SIZE_CLASSES];
    size_t first, end; /* of the classes in use; both 0 for none */
    double most_bias;
} Effects;

static void restart(Effects *effects, double most_bias) {
    memset(&effects->classes[effects->first], 0,
           (effects->end - effects->first) * sizeof(EffectClass));
    effects->first = effects->end = 0;
    effects->most_bias = most_bias;
}

static void add_effect(Effects *effects, const WorkEvents *events, double effect) {
    if (!(effect > 0)) return;
    size_t index = size_class(effect);
    if (index < effects->first || !effects->end) effects->first = index;
    if (index >= effects->end) effects->end = index + 1;
    EffectClass *own = &effects->classes[index];
    double squares = events->count * effect * effect;
    own->count += events->count;
    own->sum += events->count * effect;
    own->squares += squares;
    own->cubes += squares * effect;
    if (squares <= own->largest_part) return;
    own->largest_part = squares;
    own->cause = events->cause;
}

typedef struct SumShape {
    double bias, skewness;
} SumShape;

/* Of the estimate, in an experiment `factor` times as long. */
static SumShape shape_of(const Effects *effects, double factor) {
    double rare = RARE_COUNT, bias = 0, squares = 0, cubes = 0;
    for (size_t i = effects->end; i-- > effects->first;) {
        const EffectClass *own = &effects->classes[i];
        if (!(own->count > 0)) continue;
        double unseen = rare > 0 ? fmin(factor, rare / own->count) : 0, seen = factor - unseen;
        rare -= factor * own->count;
        bias += unseen * own->sum;
        squares += seen * own->squares;
        cubes += seen * own->cubes;
    }
    double deviation = sqrt(squares);
    return (SumShape){bias > 0 ? bias / deviation : 0,
                      cubes > 0 ? cubes / (squares * deviation) : 0};
}

static bool is_enough(const Effects *effects, double factor) {
    SumShape shape = shape_of(effects, factor);
    return shape.bias <= effects->most_bias && shape.skewness <= MOST_SKEWNESS;
}

/* The events that skew the sum most, in an experiment `factor` times as long. */
static EventCause main_cause(const Effects *effects, double factor) {
    EventCause cause = {0};
    double most = 0;
    for (size_t i = effects->first; i < effects->end; i++) {
        const EffectClass *own = &effects->classes[i];
        double weight = own->cubes * fmin(own->count * factor, 1);
        if (!(weight > most)) continue;
        most = weight;
        cause = own->cause;
    }
    return cause;
}

typedef struct Check {
    Analysis *analysis;
    double scale; /* up to FEWEST_CUSTOMERS */
    Workload workload;
    Effects centre, network_times, network_congestion;
} Check;

/* Where the experiment is too short for these effects, notes how much longer it must be. */
static bool falls_short(const Check *check, const Effects *effects, bool is_noted) {
    if (is_enough(effects, check->scale)) return false;
    Shortfall *worst = &check->analysis->results->shortfall;
    double factor = fmax(check->scale, worst->factor), first = factor;
    while (is_noted && factor < INFINITY && !is_enough(effects, factor))
        factor = factor < MOST_FACTOR ? factor * 1.2 : INFINITY;
    if (factor > first) *worst = (Shortfall){main_cause(effects, factor), factor};
    return true;
}

/* About the longest that a queue can grow for, before a bound stops it. */
static double growth_limit(const Analysis *analysis, size_t index, double rate) {
    const Centre *centre = &analysis->model->centres.items[index];
    if (isinf(centre->servers)) return 0;
    double visitors = analysis->has_flows ? analysis->flows.visitors[index] : INFINITY;
    double patience = 0;
    LIST_EACH (visit, centre->visits) {
        double own = visit->patience ? value_mean(visit->patience) : INFINITY;
        patience = isnan(own) ? INFINITY : fmax(patience, own);
    }
    return fmin(fmin(centre->capacity, visitors) / rate, patience);
}

/* A centre as one fast server in heavy traffic. */
typedef struct HeavyTrafficQueue {
    double rate, servers, slack;
    double limit, wait;
    double relaxation; /* the customers in which it forgets its past */
} HeavyTrafficQueue;

static HeavyTrafficQueue queue_of(const Check *check, size_t index) {
    const Analysis *analysis = check->analysis;
    const Centre *centre = &analysis->model->centres.items[index];
    const Batch *whole = analysis->whole->batches;
    const Workload *workload = &check->workload;
    double work = 0, squares = 0;
    LIST_EACH (events, workload->list) {
        if (events->cause.kind == EVENTS_SERVICES) work += events->count * events->size;
        if (events->cause.kind != EVENTS_GAPS) squares += events->count * pow(events->size, 2);
    }
    /* The expected load where it is all served, since a calm run shows too low a one. */
    const double *sum = whole->rows[centre->row].sum;
    double busy = work / steadiness_available_time(sum);
    if (!workload->is_known || steadiness_is_bounded(centre) || !(busy < 1))
        busy = steadiness_busy_share(sum);
    busy = fmin(busy / (1 - workload->unseen_share), fmax(busy, (1 + busy) / 2));
    /* Batches grow with the queue, so the servers have more slack than idle time. */
    if (centre_has(centre, ALGSIM_PROPERTY_BATCH_LIMIT))
        busy *= sum[SUM_COMPLETIONS] / whole->rows[centre->batch_row].sum[SUM_COMPLETIONS] /
                centre->property[ALGSIM_PROPERTY_BATCH_LIMIT]->number;
    HeavyTrafficQueue queue = {.rate = workload->customers / whole->duration,
                               .servers = steadiness_servers(centre, whole),
                               .slack = busy > 0 ? fmax(1 - busy, 1e-3) : 1};
    queue.limit = growth_limit(analysis, index, queue.rate);

    /* Pollaczek and Khinchine's wait, as far as the bound and the window allow. */
    double wait = squares / (2 * whole->duration * queue.slack * pow(queue.servers, 2));
    queue.wait = fmin(wait, fmin(queue.limit, analysis->results->clock / 4));
    double variability = work > 0 ? fmax(squares * workload->customers / (work * work) - 1, 0) : 0;
    queue.relaxation = (variability + workload->of_arrivals) / pow(queue.slack, 2);
    return queue;
}

/* What one event adds to the total waiting: it delays those who come while it lasts, and those who
 * were waiting anyway. So the effect of a large one grows as its square. */
static double added_waiting(const HeavyTrafficQueue *queue, const WorkEvents *events) {
    double length = events->size / queue->servers;
    double own = events->cause.kind == EVENTS_GAPS ? 0 : fmin(length / 2, queue->limit);
    return queue->rate / queue->slack * length * (own + queue->wait);
}

static void raise_to(Withheld *withheld, Withheld least) {
    if (*withheld < least) *withheld = least;
}

/* False for a centre that only a condition leads to, and that nobody came to. */
static bool is_reached(const Check *check, size_t index) {
    size_t row = check->analysis->model->centres.items[index].row;
    return check->workload.customers > 0 &&
           (check->workload.is_known ||
            check->analysis->whole->batches->rows[row].sum[SUM_ARRIVALS] > 0);
}

static IntervalCheck check_centre(Check *check, size_t index, const HeavyTrafficQueue *queue) {
    bool is_noted = is_reached(check, index);
    Effects *effects = &check->centre;

    restart(effects, MOST_BIAS_OF_CONGESTION);
    LIST_EACH (events, check->workload.list) {
        double waiting = added_waiting(queue, events);
        double own_time = events->cause.kind == EVENTS_SERVICES ? events->size : 0;
        add_effect(effects, events, waiting);
        if (check->analysis->model->centres.count == 1) continue; /* the network follows it */
        add_effect(&check->network_congestion, events, waiting + own_time);
        add_effect(&check->network_times, events, events->size);
    }
    IntervalCheck result = {.bias = shape_of(effects, check->scale).bias};
    if (falls_short(check, effects, is_noted)) result.withheld = WITHHELD_CONGESTION;

    restart(effects, MOST_BIAS);
    LIST_EACH (events, check->workload.list)
        if (events->cause.kind != EVENTS_FAILURES) add_effect(effects, events, events->size);
    if (falls_short(check, effects, is_noted))
        result.withheld = main_cause(effects, check->scale).kind == EVENTS_SERVICES ? WITHHELD_WORK
                                                                                    : WITHHELD_ALL;
    const Centre *centre = &check->analysis->model->centres.items[index];
    if (!centre->property[ALGSIM_PROPERTY_UPTIME] && !centre->team_fails) return result;
    LIST_EACH (events, check->workload.list)
        if (events->cause.kind == EVENTS_FAILURES) add_effect(effects, events, events->size);
    if (falls_short(check, effects, is_noted)) raise_to(&result.withheld, WITHHELD_TIMES);
    return result;
}

/* How many times the experiment spans the memory of a queue; INFINITY where it has a bound. */
static double relaxations_of(const Check *check, size_t index, const HeavyTrafficQueue *queue) {
    const Centre *centre = &check->analysis->model->centres.items[index];
    if (!is_reached(check, index) || steadiness_is_bounded(centre) || isinf(centre->servers) ||
        !check->analysis->arrivals_go_on)
        return INFINITY;
    return check->workload.customers / queue->relaxation;
}

/* Long busy periods are rare, heavy events too. Batch means need many of them; replications are
 * independent anyway, and only widen their interval where they saw few. Returns whether a single
 * run is too short. */
static bool check_memory(const Check *check, size_t index, const HeavyTrafficQueue *queue) {
    Results *results = check->analysis->results;
    double relaxations = relaxations_of(check, index, queue);
    if (results->replications > 1) {
        double *bias = &results->centres[index].check.bias;
        *bias = fmax(*bias, BIAS_OF_ONE_RELAXATION /
                                sqrt(fmax(relaxations, (double)results->replications)));
        return false;
    }
    results->factor_for_batches =
        fmax(results->factor_for_batches, RELAXATIONS_NEEDED / relaxations);
    return relaxations < RELAXATIONS_NEEDED;
}

/* A busy centre passes its bursts downstream, and blocking or a population takes them upstream. */
static void pass_bursts_on(Analysis *analysis, double customers) {
    const Model *model = analysis->model;
    Flows *flows = &analysis->flows;
    CentreResults *centres = analysis->results->centres;
    bool any = false;
    for (size_t i = 0; i < model->centres.count; i++) {
        const Centre *centre = &model->centres.items[i];
        double arrivals = analysis->whole->batches->rows[centre->row].sum[SUM_ARRIVALS];
        if (!centres[i].check.withheld || isinf(centre->servers) ||
            !(arrivals > NEGLIGIBLE_SHARE * customers))
            continue;
        any = true;
        flows_mark_centre_output(flows, i, MARK_BURSTS);
        EACH_NODE_AT (node, flows, i)
            if (flows_source(flows, node->visit->class_id)->closed)
                flows->nodes.items[flows->of_class[node->visit->class_id].first].marks |=
                    MARK_BURSTS;
    }
    if (!any) return;
    flows_spread(flows, MARK_BURSTS);
    for (size_t i = 0; i < model->centres.count; i++)
        if (flows_centre_marks(flows, i) & MARK_BURSTS || model->centres.items[i].can_be_blocked)
            raise_to(&centres[i].check.withheld, WITHHELD_CONGESTION);
}

static double count_customers(const Analysis *analysis) {
    const Tally *rows = analysis->whole->batches->rows;
    double customers = rows[analysis->model->network_row].sum[SUM_ARRIVALS];
    LIST_EACH (centre, analysis->model->centres)
        customers = fmax(customers, rows[centre->row].sum[SUM_ARRIVALS]);
    return customers;
}

/* The network follows the centres that hold more than a negligible share of its customers. */
static Withheld of_crowded_centres(const Analysis *analysis) {
    double presence[WITHHELD_ALL + 1] = {0}, total = 0, above = 0;
    for (size_t i = 0; i < analysis->model->centres.count; i++) {
        size_t row = analysis->model->centres.items[i].row;
        double area = analysis->whole->batches->rows[row].sum[SUM_PRESENT_AREA];
        presence[analysis->results->centres[i].check.withheld] += area;
        total += area;
    }
    for (Withheld level = WITHHELD_ALL; level > WITHHELD_NONE; level--)
        if ((above += presence[level]) > NEGLIGIBLE_SHARE * total) return level;
    return WITHHELD_NONE;
}

/* How much longer a single run must be, for an M/M/1 in which those who wait find this many. */
static double factor_for_length(double length, double customers) {
    return RELAXATIONS_NEEDED * 2 * length * length / customers;
}

/* The test of a single run's length, for semaphores and channels, each taken as M/M/1 with the
 * queue that it showed. */
static void check_passive_queues(Analysis *analysis) {
    Results *results = analysis->results;
    const Batch *whole = analysis->whole->batches;
    if (results->replications > 1) return;
    LIST_EACH (queue, analysis->model->passive_queues) {
        const double *sum = whole->rows[queue->row].sum;
        const Declaration *declared = &analysis->model->declarations.items[queue->declaration];
        if (!(sum[SUM_WAITED] > 0) ||
            (declared->kind == DECLARED_CHANNEL && declared->level < INFINITY))
            continue;
        double length =
            1 + sum[SUM_QUEUE_AREA] / whole->duration * sum[SUM_SERVED] / sum[SUM_WAITED];
        double factor = factor_for_length(length, sum[SUM_ARRIVALS]);
        results->factor_for_batches = fmax(results->factor_for_batches, factor);
        results->queues_are_correlated |= factor > 1;
    }
    if (results->queues_are_correlated && analysis->arrivals_go_on)
        results->network_check.withheld = WITHHELD_ALL;
}

static void check_centres(Analysis *analysis) {
    Results *results = analysis->results;
    size_t count = analysis->model->centres.count;
    double customers = count_customers(analysis);
    if (!count || !(customers > 0 && analysis->whole->batches->duration > 0)) return;
    Check *check = NEW(&analysis->arena, Check);
    bool *correlated = NEW_ARRAY(&analysis->arena, bool, count);
    check->analysis = analysis;
    check->network_times.most_bias = MOST_BIAS;
    check->network_congestion.most_bias = MOST_BIAS_OF_CONGESTION;
    check->scale = fmax(1, FEWEST_CUSTOMERS / customers);
    Moments biases = {0}; /* of the centres, weighted by the expected variance of their waiting */
    for (size_t i = 0; i < count; i++) {
        workload_of(&check->workload, analysis, i);
        HeavyTrafficQueue queue = queue_of(check, i);
        results->centres[i].check = check_centre(check, i, &queue);
        correlated[i] = check_memory(check, i, &queue);
        double weight = pow(queue.rate * queue.wait, 2) / relaxations_of(check, i, &queue);
        moments_add(&biases, fmin(results->centres[i].check.bias, MOST_BIAS_OF_CONGESTION),
                    count == 1 ? 1 : weight);
    }
    free(check->workload.list.items);
    if (analysis->has_flows) pass_bursts_on(analysis, customers);
    for (size_t i = 0; i < count; i++)
        if (correlated[i]) results->centres[i].check.withheld = WITHHELD_ALL;

    double pooled_bias = shape_of(&check->network_congestion, check->scale).bias;
    results->network_check =
        (IntervalCheck){of_crowded_centres(analysis), fmax(biases.mean, pooled_bias)};
    if (falls_short(check, &check->network_congestion, true))
        raise_to(&results->network_check.withheld, WITHHELD_CONGESTION);
    if (falls_short(check, &check->network_times, true))
        raise_to(&results->network_check.withheld, WITHHELD_TIMES);
}

/* Each is taken as one server whose load is the share that waited. */
static void check_semaphores(Analysis *analysis) {
    if (!analysis->model->drawn_by_code.count || !analysis->model->semaphore_count) return;
    Check *check = NEW(&analysis->arena, Check);
    IntervalCheck *network = &analysis->results->network_check;
    check->analysis = analysis;
    LIST_EACH (each, analysis->model->passive_queues) {
        const double *sum = analysis->whole->batches->rows[each->row].sum;
        if (analysis->model->declarations.items[each->declaration].kind != DECLARED_SEMAPHORE ||
            !(sum[SUM_WAITED] > 0) || !workload_of_semaphore(&check->workload, analysis, each))
            continue;
        double load = fmin(sum[SUM_WAITED] / sum[SUM_ARRIVALS], MOST_LOAD_OF_SEMAPHORE),
               squares = 0;
        LIST_EACH (events, check->workload.list) squares += events->count * pow(events->size, 2);
        HeavyTrafficQueue queue = {.rate = load,
                                   .servers = 1,
                                   .slack = 1 - load,
                                   .limit = INFINITY,
                                   .wait = load * squares /
                                           (2 * (1 - load) * check->workload.customers)};
        check->scale = fmax(1, FEWEST_CUSTOMERS / check->workload.customers);
        /* The advice must also pass check_passive_queues, once the rare cases have shown up. */
        Results *results = analysis->results;
        if (check->workload.unseen_share > 0 && results->replications == 1)
            results->factor_for_batches =
                fmax(results->factor_for_batches,
                     factor_for_length(1 + queue.wait, check->workload.customers));
        restart(&check->centre, MOST_BIAS_OF_CONGESTION);
        LIST_EACH (events, check->workload.list)
            add_effect(&check->centre, events, added_waiting(&queue, events));
        network->bias = fmax(network->bias, fmin(shape_of(&check->centre, check->scale).bias,
                                                 MOST_BIAS_OF_CONGESTION));
        if (falls_short(check, &check->centre, true)) raise_to(&network->withheld, WITHHELD_TIMES);
    }
    free(check->workload.list.items);
}

/* What the program's code does after a rare draw is unknown, so it may be anything. */
static void require_sightings(Analysis *analysis, double expected, int line) {
    Results *results = analysis->results;
    double factor = SIGHTINGS_NEEDED / expected;
    if (!(factor > 1 && expected > 0)) return;
    results->network_check.withheld = WITHHELD_ALL;
    for (size_t i = 0; i < analysis->model->centres.count; i++)
        results->centres[i].check.withheld = WITHHELD_ALL;
    if (factor > results->shortfall.factor)
        results->shortfall = (Shortfall){{EVENTS_OF_CODE, .line = line}, factor};
}

static void check_code(Analysis *analysis) {
    const Model *model = analysis->model;
    const Results *results = analysis->results;
    double replications = (double)results->replications;
    /* Without a limit, a run lasts until every espere has ended. */
    if (model->longest_hold > 0 && fmin(results->horizon, results->customers) < INFINITY)
        require_sightings(analysis, analysis->whole->batches->duration / model->longest_hold,
                          model->longest_hold_line);
    LIST_EACH (value, model->drawn_once)
        require_sightings(analysis, replications * sizes_rare_chance(*value), (*value)->line);
}

void rare_events_check(Analysis *analysis) {
    check_centres(analysis);
    check_semaphores(analysis);
    check_passive_queues(analysis);
    check_code(analysis);
}
