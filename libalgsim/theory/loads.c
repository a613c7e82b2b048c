/* Finds each centre's load. A saturated centre passes on only what it can serve, so the traffic
 * equations are solved again with its output forced, until the saturated ones stay the same. */
#include "theory/analysis.h"
#include "theory/traffic.h"

#include <math.h>

enum { MOST_ROUNDS = 200 };

typedef struct Load {
    double offered;
    double staying; /* by the open classes that never give up */
    double longest_service;
    bool is_partial; /* only a lower bound */
} Load;

/* Whether it goes on for as long as this run looks. */
static bool lasts(const Source *source, const Results *results) {
    if (!source_ends(source)) return true;
    Source unlimited = *source;
    unlimited.property[ALGSIM_PROPERTY_END] = unlimited.property[ALGSIM_PROPERTY_LIMIT] = NULL;
    double rate = source_rate(source);
    double end = fmin(results->horizon, results->warmup + results->customers / rate);
    return !source_ends(&unlimited) &&
           value_number(source->property[ALGSIM_PROPERTY_END], INFINITY) >= end &&
           value_number(source->property[ALGSIM_PROPERTY_LIMIT], INFINITY) > rate * end;
}

static void supply_sources(Analysis *analysis) {
    Flows *flows = &analysis->flows;
    for (size_t i = 0; i < analysis->model->classes.count; i++) {
        if (flows->of_class[i].first == flows->of_class[i].end) continue;
        Node *node = &flows->nodes.items[flows->of_class[i].first];
        const Source *source = flows_source(flows, i);
        double rate = source->closed ? 1 : source_rate(source);
        if (!source->closed && lasts(source, analysis->results)) node->marks |= MARK_LASTING;
        if (source->closed || (node->marks & MARK_LASTING && isfinite(rate)))
            node->supply = rate * analysis->model->classes.items[i].share;
        else
            node->marks |= MARK_UNCERTAIN;
    }
}

static size_t class_of(const Flows *flows, const Traffic *traffic, Span span) {
    for (size_t i = span.first; i < span.end; i++) {
        const Node *node = &flows->nodes.items[traffic->order[i]];
        if (node->visit) return node->visit->class_id;
    }
    return 0; /* every loop has a centre, since a process leaks */
}

/* A population that ends up circling for ever has its cycle counted at one node of that circle. */
static void enter_traps(Flows *flows, const Traffic *traffic) {
    LIST_EACH (component, traffic->components) {
        if (!component->is_trap) continue;
        size_t class_id = class_of(flows, traffic, component->span);
        Node *source = &flows->nodes.items[flows->of_class[class_id].first];
        Node *node = &flows->nodes.items[traffic->order[component->span.first]];
        if (!flows_source(flows, class_id)->closed)
            node->marks |= MARK_UNCERTAIN;
        else if (source->supply == 0) /* with two traps, chance decides how many end in each */
            source->marks |= MARK_UNCERTAIN;
        else
            source->supply = 0;
        node->forced = true;
        node->output = 1;
    }
}

static bool is_open(const Flows *flows, const Node *node) {
    return !flows_source(flows, node->visit->class_id)->closed;
}

static double servers_at_work(const Centre *centre) {
    const Value *const *property = centre->property;
    double servers =
        property[ALGSIM_PROPERTY_SERVERS] ? value_mean(property[ALGSIM_PROPERTY_SERVERS]) : 1;
    if (!property[ALGSIM_PROPERTY_UPTIME]) return servers;
    return servers / (1 + value_mean(property[ALGSIM_PROPERTY_REPAIR]) /
                              value_mean(property[ALGSIM_PROPERTY_UPTIME]));
}

static Load load_of(const Flows *flows, size_t index) {
    const Centre *centre = &flows->model->centres.items[index];
    double servers = servers_at_work(centre);
    Load load = {.is_partial = centre->held || centre->visited || centre->can_be_blocked ||
                               isnan(servers) ||
                               value_number(centre->property[ALGSIM_PROPERTY_SWITCH], 0) > 0};
    if (isnan(servers)) servers = centre->servers;
    EACH_NODE_AT (node, flows, index) {
        double service = node->visit->service ? value_mean(node->visit->service) : NAN;
        load.is_partial |= isnan(service);
        if (!is_open(flows, node) || !(node->flow * service > 0) || servers == INFINITY) continue;
        load.offered += node->flow * service / servers;
        if (!node->visit->patience) load.staying += node->flow * service / servers;
        load.longest_service = fmax(load.longest_service, service);
    }
    return load;
}

static void mark_centres(Flows *flows) {
    for (size_t i = 0; i < flows->model->centres.count; i++) {
        const Centre *centre = &flows->model->centres.items[i];
        bool open = false, closed = false;
        EACH_NODE_AT (node, flows, i) *(is_open(flows, node) ? &open : &closed) = true;
        EACH_NODE_AT (node, flows, i) {
            if (centre->held || centre->visited) node->marks |= MARK_UNCERTAIN;
            if (open && closed) node->marks |= MARK_UNCERTAIN;
        }
        /* It may be saturated without our knowing. */
        if (load_of(flows, i).is_partial && centre->servers < INFINITY)
            flows_mark_centre_output(flows, i, MARK_UNCERTAIN);
    }
    flows_spread(flows, MARK_LASTING);
}

/* Returns whether an output changed. */
static bool throttle(Flows *flows, size_t index) {
    double load = load_of(flows, index).offered;
    bool changed = false;
    EACH_NODE_AT (node, flows, index) {
        if (!is_open(flows, node) || node->marks & MARK_UNCERTAIN) continue;
        bool forced = load > 1 + 1e-12;
        double output = node->flow / load;
        changed |=
            forced != node->forced || (forced && fabs(output - node->output) > 1e-12 * output);
        node->forced = forced;
        node->output = output;
    }
    return changed;
}

static bool settle(Flows *flows, Traffic *traffic) {
    for (int round = 0; round < MOST_ROUNDS && (!round || traffic->effort > 0); round++) {
        traffic_solve(traffic);
        traffic->effort -= 20 * (double)flows->nodes.count;
        bool changed = false;
        for (size_t i = 0; i < flows->model->centres.count; i++) changed |= throttle(flows, i);
        if (!changed) return true;
    }
    return false;
}

/* A server whose shift ends finishes its customer first: this is that overtime, as a load. */
static double overtime(const Centre *centre, double service) {
    const Value *servers = centre->property[ALGSIM_PROPERTY_SERVERS];
    if (!servers || servers->kind != VALUE_SCHEDULE) return 0;
    const Schedule *shifts = &servers->schedule;
    double leaving = 0, duty = 0;
    for (size_t i = 0; i < shifts->count; i++) {
        if (shifts->lengths[i] == INFINITY) return 0;
        leaving += fmax(shifts->levels[i] - shifts->levels[(i + 1) % shifts->count], 0);
        duty += shifts->levels[i] * shifts->lengths[i];
    }
    return leaving > 0 ? leaving * service / duty : 0;
}

/* Whether, when saturated, it serves a fair sample of its arrivals at the rate that we assumed. */
static bool saturates_evenly(const Centre *centre) {
    AlgSimDiscipline discipline = centre->discipline;
    return overtime(centre, 1) == 0 &&
           (discipline == ALGSIM_DISCIPLINE_FIFO || discipline == ALGSIM_DISCIPLINE_LIFO ||
            discipline == ALGSIM_DISCIPLINE_RANDOM);
}

static void annotate_centre(Analysis *analysis, size_t index, Load load, unsigned marks) {
    const Centre *centre = &analysis->model->centres.items[index];
    CentreResults *own = &analysis->results->centres[index];
    bool is_known = marks & MARK_LASTING && !(marks & MARK_UNCERTAIN) && !load.is_partial;
    bool bounded = centre->capacity < INFINITY || centre->servers == INFINITY ||
                   !(marks & MARK_LASTING || centre->held || centre->visited);
    bool overloaded =
        !bounded && load.staying >= FULL_LOAD + overtime(centre, load.longest_service);
    if (overloaded || bounded || (is_known && load.staying < FULL_LOAD))
        own->overloaded = overloaded;
    if (centre->servers < INFINITY && (is_known || (overloaded && !(own->load > load.offered))))
        own->load = load.offered;
}

/* Downstream of a centre whose output is in doubt, the flows that were found count for nothing. */
static void drop_doubtful_flows(Flows *flows, Traffic *traffic, bool settled) {
    bool any = false;
    LIST_EACH (node, flows->nodes) {
        if (!node->forced || !node->centre || !is_open(flows, node)) continue;
        if (settled && saturates_evenly(node->centre)) continue;
        flows_mark_output(flows, node, MARK_UNCERTAIN);
        any = true;
    }
    if (any) traffic_solve(traffic);
}

void loads_annotate(Analysis *analysis) {
    Flows *flows = &analysis->flows;
    Traffic traffic = traffic_new(flows);
    supply_sources(analysis);
    enter_traps(flows, &traffic);
    mark_centres(flows);
    drop_doubtful_flows(flows, &traffic, settle(flows, &traffic));
    for (size_t i = 0; i < analysis->model->centres.count; i++)
        annotate_centre(analysis, i, load_of(flows, i), flows_centre_marks(flows, i));
}
