/* Centres that only populations visit. Populations that share centres form a group, which is solved
 * as a whole or not at all. */
#include "theory/convolution.h"

#include <math.h>
#include <stdlib.h>

typedef struct ClosedSubnetwork {
    Analysis *analysis;
    bool *class_seen, *centre_seen;
    size_t *place; /* by class: its index in `classes` */
    Indices classes;
    LIST(IsolatedQueue) isolated_queues;
    bool is_plain; /* all closed, with known flows and centres that can be described */
    ClosedNetwork network;
} ClosedSubnetwork;

static void add_class(ClosedSubnetwork *group, size_t class_id) {
    if (group->class_seen[class_id]) return;
    group->class_seen[class_id] = true;
    group->place[class_id] = group->classes.count;
    LIST_PUSH(group->classes, class_id);
    group->is_plain &= flows_source(&group->analysis->flows, class_id)->closed;
}

static void add_centre(ClosedSubnetwork *group, size_t index) {
    if (group->centre_seen[index]) return;
    group->centre_seen[index] = true;
    double flow = 0;
    EACH_NODE_AT (node, &group->analysis->flows, index) {
        add_class(group, node->visit->class_id);
        flow += node->flow;
    }
    IsolatedQueue isolated;
    if (group->is_plain && isolated_describe(group->analysis, index, &isolated))
        LIST_PUSH(group->isolated_queues, isolated);
    else if (flow > 0)
        group->is_plain = false;
}

static void gather(ClosedSubnetwork *group, size_t class_id) {
    const Flows *flows = &group->analysis->flows;
    group->classes.count = group->isolated_queues.count = 0;
    group->is_plain = true;
    add_class(group, class_id);
    for (size_t i = 0; i < group->classes.count; i++)
        EACH_NODE_OF (node, flows, group->classes.items[i]) {
            group->is_plain &= !node->irregular && !(node->marks & MARK_UNCERTAIN);
            if (node->centre)
                add_centre(group, (size_t)(node->centre - flows->model->centres.items));
        }
}

/* One population that goes from an exponential pause to one centre and back. */
static bool solve_finite_source(ClosedSubnetwork *group) {
    Analysis *analysis = group->analysis;
    const Flows *flows = &analysis->flows;
    const Source *source = flows_source(flows, group->classes.items[0]);
    const Value *pause = source->property[ALGSIM_PROPERTY_PAUSE];
    const IsolatedQueue *isolated = group->isolated_queues.items;
    if (group->isolated_queues.count != 1 || !isolated_is_birth_death(isolated) ||
        !value_is_exponential(pause))
        return false;
    LIST_EACH (class_id, group->classes) {
        NodeRange span = flows->of_class[*class_id];
        if (flows_source(flows, *class_id) != source || span.end != span.first + 2 ||
            flows->nodes.items[span.first + 1].edge_count)
            return false;
    }
    if (!birth_death_solve(analysis, isolated, source->property[ALGSIM_PROPERTY_SIZE]->number,
                           1 / value_mean(pause)))
        return false;
    LIST_EACH (class_id, group->classes)
        analysis->flow_scale[*class_id] =
            analysis->tallies[isolated->centre->row].sum[SUM_ARRIVALS];
    return true;
}

static bool is_continuous(const Value *value) {
    if (!value || value->kind != VALUE_DISTRIBUTION) return false;
    const Distribution *law = &value->distribution;
    double mean = distribution_mean(law);
    return law->kind < ALGSIM_DISTRIBUTION_RANDOM_INTEGER &&
           distribution_mean_square(law) > mean * mean * (1 + 1e-12);
}

/* Product form describes a network that mixes. With only fixed times, customers who start together
 * stay together; and the bottom of a LIFO queue that nobody really leaves is never served. */
static bool mixes_well(const Flows *flows, size_t class_id, const Value *pause) {
    bool varies = is_continuous(pause), has_lifo = false;
    size_t places = pause && value_mean(pause) > 0;
    EACH_NODE_OF (node, flows, class_id) {
        if (!node->centre || !(node->flow > 0)) continue;
        varies |= is_continuous(node->visit->service);
        places += value_mean(node->visit->service) > 0;
        has_lifo |= node->centre->discipline == ALGSIM_DISCIPLINE_LIFO;
    }
    return varies && (places > 1 || !has_lifo);
}

static bool is_sane(double work) { return work == 0 || (work > 1e-100 && work < 1e100); }

static bool describe_population(ClosedSubnetwork *group, size_t class_id) {
    const Flows *flows = &group->analysis->flows;
    const Source *source = flows_source(flows, class_id);
    bool pauses = flows->nodes.items[flows->of_class[class_id].first].flow > 0;
    const Value *pause = pauses ? source->property[ALGSIM_PROPERTY_PAUSE] : NULL;
    if (source->class_count > 1 || (pause && !value_is_renewal(pause))) return false;
    group->network.sizes[group->place[class_id]] = source->property[ALGSIM_PROPERTY_SIZE]->number;
    group->network.delays.work[group->place[class_id]] = pause ? value_mean(pause) : 0;
    return mixes_well(flows, class_id, pause) && (!pause || is_sane(value_mean(pause)));
}

static bool describe_isolated(ClosedSubnetwork *group, const IsolatedQueue *isolated) {
    if (!isolated_has_product_form(isolated)) return false;
    Arena *arena = &group->analysis->arena;
    ClosedQueue queue = group->network.delays;
    if (isolated->order != ORDER_NONE) {
        queue = (ClosedQueue){isolated->servers, NEW_ARRAY(arena, double, group->classes.count),
                              isolated};
        ARENA_PUSH(arena, group->network.queues, queue);
    }
    LIST_EACH (demand, isolated->demands) {
        if (!is_sane(demand->rate * demand->mean)) return false;
        queue.work[group->place[demand->class_id]] += demand->rate * demand->mean;
    }
    return true;
}

/* `found` is by population; without one, nobody is found. */
static void fill_isolated(ClosedSubnetwork *group, const IsolatedQueue *isolated,
                          const Occupancy *found) {
    Analysis *analysis = group->analysis;
    const Occupancy nobody = {.shares = {(double[]){1}, 1, 1}};
    size_t count = (found ? found : &nobody)->shares.count;
    Occupancy by_all = {.shares = {memory_zeroed(count, sizeof(double)), count, count}};
    LIST_EACH (demand, isolated->demands) {
        size_t place = group->place[demand->class_id];
        const Occupancy *own = found ? &found[place] : &nobody;
        double rate = demand->rate * group->network.cycles[place];
        Prospect prospect = occupancy_prospect(analysis, isolated, own);
        analysis->tallies[demand->row] = prospect_tally(isolated, &prospect, rate, demand->mean);
        if (demand->row != isolated->centre->row)
            waiting_percentiles(analysis, isolated, own, demand->row);
        for (size_t i = 0; i < count; i++) by_all.shares.items[i] += rate * own->shares.items[i];
    }
    isolated_add_up(analysis, isolated);
    occupancy_normalise(&by_all);
    waiting_percentiles(analysis, isolated, &by_all, isolated->centre->row);
    free(by_all.shares.items);
    analysis->results->centres[isolated->index].load =
        isolated->servers < INFINITY
            ? analysis->tallies[isolated->centre->row].sum[SUM_WORK] / isolated->servers
            : NAN;
}

static void take_queue(void *owner, const ClosedQueue *queue, const Occupancy *over_time,
                       const Occupancy *found) {
    ClosedSubnetwork *group = owner;
    fill_isolated(group, queue->isolated, found);
    occupancy_over_time(group->analysis, queue->isolated, over_time);
}

static void solve_network(ClosedSubnetwork *group) {
    Analysis *analysis = group->analysis;
    size_t count = group->classes.count;
    if (count > MOST_POPULATIONS) return;
    ClosedNetwork *network = &group->network;
    *network =
        (ClosedNetwork){.population_count = count,
                        .delays = {INFINITY, NEW_ARRAY(&analysis->arena, double, count), NULL},
                        .take = take_queue,
                        .owner = group};
    LIST_EACH (class_id, group->classes)
        if (!describe_population(group, *class_id)) return;
    LIST_EACH (isolated, group->isolated_queues)
        if (!describe_isolated(group, isolated)) return;
    if (!convolution_solve(analysis, network)) return;

    LIST_EACH (isolated, group->isolated_queues)
        if (isolated->order == ORDER_NONE) fill_isolated(group, isolated, NULL);
    for (size_t i = 0; i < count; i++) {
        analysis->flow_scale[group->classes.items[i]] = network->cycles[i];
        analysis->memory = fmax(analysis->memory, network->sizes[i] / network->cycles[i]);
    }
}

void closed_solve(Analysis *analysis) {
    const Model *model = analysis->model;
    const Flows *flows = &analysis->flows;
    ClosedSubnetwork group = {.analysis = analysis,
                              .class_seen = NEW_ARRAY(&analysis->arena, bool, model->classes.count),
                              .centre_seen =
                                  NEW_ARRAY(&analysis->arena, bool, model->centres.count),
                              .place = NEW_ARRAY(&analysis->arena, size_t, model->classes.count)};
    for (size_t i = 0; i < model->classes.count; i++) {
        if (group.class_seen[i] || !flows_source(flows, i)->closed ||
            flows->of_class[i].first == flows->of_class[i].end)
            continue;
        gather(&group, i);
        if (group.is_plain && !solve_finite_source(&group)) solve_network(&group);
    }
    free(group.classes.items);
    free(group.isolated_queues.items);
}
