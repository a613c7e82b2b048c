/* Centres that only open sources feed. What leaves an open product-form network is Poisson, so a
 * centre is solved when all that lies upstream of it is Poisson sources, routes drawn at random and
 * product-form centres. One of another kind is then upstream of itself if its output comes back. */
#include "theory/occupancy.h"

#include <math.h>
#include <stdlib.h>

static bool is_poisson(const Source *source) {
    const Value *rate = source->property[ALGSIM_PROPERTY_RATE];
    const Value *batch = source->property[ALGSIM_PROPERTY_BATCH];
    if (source->closed || source_ends(source)) return false;
    if (batch && (batch->kind != VALUE_NUMBER || batch->number != 1)) return false;
    return rate ? rate->kind == VALUE_NUMBER
                : value_is_exponential(source->property[ALGSIM_PROPERTY_INTERVAL]);
}

static double load_of(const IsolatedQueue *isolated) {
    return isolated->rate * isolated->mean / isolated->servers;
}

static void mark_impure(Analysis *analysis, const IsolatedQueue *isolated_queues) {
    Flows *flows = &analysis->flows;
    for (size_t i = 0; i < analysis->model->classes.count; i++)
        if (flows->of_class[i].first < flows->of_class[i].end &&
            !is_poisson(flows_source(flows, i)))
            flows->nodes.items[flows->of_class[i].first].marks |= MARK_IMPURE;
    LIST_EACH (node, flows->nodes) {
        if (node->marks & MARK_UNCERTAIN) node->marks |= MARK_IMPURE;
        bool forks = node->target && node->target->kind == TARGET_SELECTOR &&
                     node->target->selector == ALGSIM_SELECTOR_ALL;
        if (node->irregular && !forks) flows_mark_output(flows, node, MARK_IMPURE);
    }
    for (size_t i = 0; i < analysis->model->centres.count; i++) {
        const IsolatedQueue *isolated = &isolated_queues[i];
        if (!isolated->centre || !isolated_has_product_form(isolated) || isolated->centre->forked ||
            !(load_of(isolated) < FULL_LOAD))
            flows_mark_centre_output(flows, i, MARK_IMPURE);
    }
    flows_spread(flows, MARK_IMPURE);
}

static int by_falling_priority(const void *a, const void *b) {
    double first = ((const Demand *)a)->priority, second = ((const Demand *)b)->priority;
    return (first < second) - (first > second);
}

/* What an arrival finds at a busy centre. */
typedef struct Obstacle {
    double chance; /* that it waits */
    double time;   /* until a server is free, counting 0 where one is */
} Obstacle;

Tally open_tally(const IsolatedQueue *isolated, const Demand *demand, double wait, double chance) {
    Prospect prospect = {.served = 1, .waited = chance, .in_target = NAN};
    Tally tally = prospect_tally(isolated, &prospect, demand->rate, demand->mean);
    const Sum with_wait[] = {SUM_WAIT, SUM_RESPONSE, SUM_QUEUE_AREA, SUM_PRESENT_AREA};
    for (size_t i = 0; i < COUNT_OF(with_wait); i++) tally.sum[with_wait[i]] += demand->rate * wait;
    return tally;
}

/* Cobham's formula, of which Pollaczek and Khinchine's is the case of one level. With preemption,
 * lower levels are no obstacle, and higher ones also stretch the service. */
static void fill_levels(Analysis *analysis, IsolatedQueue *isolated, Obstacle obstacle) {
    Demand *demands = isolated->demands.items;
    size_t count = isolated->demands.count;
    bool ranked = isolated->order >= ORDER_PRIORITY, preempts = isolated->order == ORDER_PREEMPTIVE;
    qsort(demands, ranked ? count : 0, sizeof *demands, by_falling_priority);
    double load = 0, residual = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        double above = load;
        for (; end < count && (!ranked || demands[end].priority == demands[first].priority);
             end++) {
            load += demands[end].rate * demands[end].mean / isolated->servers;
            residual += demands[end].rate * demands[end].mean_square / 2;
        }
        if (preempts) obstacle = (Obstacle){first ? NAN : load, residual};
        for (const Demand *demand = demands + first; demand < demands + end; demand++) {
            double wait = obstacle.time / ((1 - above) * (1 - load));
            if (preempts) wait += demand->mean * above / (1 - above);
            analysis->tallies[demand->row] = open_tally(isolated, demand, wait, obstacle.chance);
        }
    }
}

bool open_solve_waits(Analysis *analysis, IsolatedQueue *isolated) {
    double load = load_of(isolated), chance = load,
           time = isolated->rate * isolated->mean_square / 2;
    if (!(load < FULL_LOAD)) return false;
    if (isolated->servers > 1) {
        chance = isolated->is_exponential ? birth_death_wait_chance(analysis, isolated) : NAN;
        time = chance * isolated->mean / isolated->servers;
    }
    if (isnan(chance)) return false;
    fill_levels(analysis, isolated, (Obstacle){chance, time});
    if (load > 0 && isfinite(time))
        analysis->memory = fmax(analysis->memory, time / (load * (1 - load) * (1 - load)));
    return true;
}

static void solve_isolated(Analysis *analysis, IsolatedQueue *isolated) {
    bool unbounded = isolated->capacity == INFINITY && isolated->impatience == 0;
    if (isolated_is_birth_death(isolated)) {
        if (!birth_death_solve(analysis, isolated, INFINITY, isolated->rate)) return;
        if (isolated->order != ORDER_PRIORITY || !unbounded) return;
        if (open_solve_waits(analysis, isolated)) isolated_add_up(analysis, isolated);
    } else if (unbounded && isolated->servers == 1 && open_solve_waits(analysis, isolated)) {
        isolated_add_up(analysis, isolated);
        CentreResults *own = &analysis->results->centres[isolated->index];
        if (own->states.count) own->states.items[0].exact = 1 - load_of(isolated);
    }
}

void open_solve(Analysis *analysis) {
    Flows *flows = &analysis->flows;
    size_t count = analysis->model->centres.count;
    IsolatedQueue *isolated_queues = NEW_ARRAY(&analysis->arena, IsolatedQueue, count);
    for (size_t i = 0; i < count; i++)
        if (!isolated_describe(analysis, i, &isolated_queues[i])) isolated_queues[i].centre = NULL;
    mark_impure(analysis, isolated_queues);
    for (size_t i = 0; i < count; i++)
        if (isolated_queues[i].centre && !(flows_centre_marks(flows, i) & MARK_IMPURE))
            solve_isolated(analysis, &isolated_queues[i]);
    for (size_t i = 0; i < analysis->model->classes.count; i++) {
        const Node *source = flows->nodes.items + flows->of_class[i].first;
        if (flows->of_class[i].first < flows->of_class[i].end && !(source->marks & MARK_IMPURE))
            analysis->flow_scale[i] = 1;
    }
}
