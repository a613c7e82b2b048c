/* Finds each centre's load. A saturated centre passes on only what it can serve, so the traffic
 * equations are solved again with its output forced, until the saturated ones stay the same. */
#include "stats/steadiness.h"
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

static double area_until(const Schedule *schedule, double time) {
    double cycle = 0, whole = 0, area = 0;
    for (size_t i = 0; i < schedule->count; i++) {
        cycle += schedule->lengths[i];
        whole += schedule->lengths[i] * schedule->levels[i];
    }
    if (cycle < INFINITY) {
        area = floor(time / cycle) * whole;
        time -= floor(time / cycle) * cycle;
    }
    for (size_t i = 0; i < schedule->count && time > 0; time -= schedule->lengths[i++])
        area += fmin(time, schedule->lengths[i]) * schedule->levels[i];
    return area;
}

/* As value_mean, but a schedule's is over the window. */
static double window_mean(const Value *value, const Results *results) {
    double start = results->warmup, end = results->clock;
    if (value->kind != VALUE_SCHEDULE || !(end > start)) return value_mean(value);
    return (area_until(&value->schedule, end) - area_until(&value->schedule, start)) /
           (end - start);
}

static double window_rate(const Source *source, const Results *results) {
    const Value *rate = source->property[ALGSIM_PROPERTY_RATE];
    if (!rate || rate->kind != VALUE_SCHEDULE) return source_rate(source);
    return source_rate(source) * window_mean(rate, results) / value_mean(rate);
}

static void supply_sources(Analysis *analysis) {
    Flows *flows = &analysis->flows;
    for (size_t i = 0; i < analysis->model->classes.count; i++) {
        if (flows->of_class[i].first == flows->of_class[i].end) continue;
        Node *node = &flows->nodes.items[flows->of_class[i].first];
        const Source *source = flows_source(flows, i);
        double rate = source->closed ? 1 : window_rate(source, analysis->results);
        if (steadiness_source_lasts(source, analysis->results)) node->marks |= MARK_LASTING;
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

static double servers_at_work(const Centre *centre, const Results *results) {
    const Value *const *property = centre->property;
    double servers = property[ALGSIM_PROPERTY_SERVERS]
                         ? window_mean(property[ALGSIM_PROPERTY_SERVERS], results)
                         : 1;
    if (centre->servers_unknown || centre->teams.count) return NAN;
    if (!property[ALGSIM_PROPERTY_UPTIME]) return servers;
    return servers / (1 + value_mean(property[ALGSIM_PROPERTY_REPAIR]) /
                              value_mean(property[ALGSIM_PROPERTY_UPTIME]));
}

/* Whether the servers spend time that the services do not tell. */
static bool has_overheads(const Centre *centre) {
    return centre->teams.count || centre_has(centre, ALGSIM_PROPERTY_SETUP) ||
           centre_has(centre, ALGSIM_PROPERTY_WIDTH) ||
           value_number(centre->property[ALGSIM_PROPERTY_INTERRUPTED], 0) != 0;
}

/* The least of the servers' time that a customer takes when the centre is saturated, or NAN. */
static double service_of(const Centre *centre, const Visit *visit) {
    if (!visit->service || centre->serves_by_team || centre->loses_interrupted ||
        centre_has(centre, ALGSIM_PROPERTY_ASSEMBLY))
        return NAN;
    double batch = value_number(centre->property[ALGSIM_PROPERTY_BATCH_LIMIT], 1);
    if (batch > 1 && (centre->class_values.count || batch == INFINITY)) return NAN;
    return value_mean(visit->service) / batch;
}

static Load load_of(const Analysis *analysis, size_t index) {
    const Flows *flows = &analysis->flows;
    const Centre *centre = &flows->model->centres.items[index];
    double servers = servers_at_work(centre, analysis->results);
    Load load = {.is_partial = centre->held || centre->visited || centre->can_be_blocked ||
                               isnan(servers) || has_overheads(centre) ||
                               value_number(centre->property[ALGSIM_PROPERTY_SWITCH], 0) > 0};
    if (isnan(servers)) servers = centre->servers_unknown ? INFINITY : centre->servers;
    EACH_NODE_AT (node, flows, index) {
        double service = service_of(centre, node->visit);
        load.is_partial |= isnan(service);
        if (!is_open(flows, node) || !(node->flow * service > 0) || servers == INFINITY) continue;
        load.offered += node->flow * service / servers;
        if (!node->visit->patience) load.staying += node->flow * service / servers;
        load.longest_service = fmax(load.longest_service, service);
    }
    return load;
}

static void mark_centres(Analysis *analysis) {
    Flows *flows = &analysis->flows;
    for (size_t i = 0; i < flows->model->centres.count; i++) {
        const Centre *centre = &flows->model->centres.items[i];
        bool open = false, closed = false;
        EACH_NODE_AT (node, flows, i) *(is_open(flows, node) ? &open : &closed) = true;
        EACH_NODE_AT (node, flows, i) {
            if (centre->held || centre->visited) node->marks |= MARK_UNCERTAIN;
            if (open && closed) node->marks |= MARK_UNCERTAIN;
        }
        /* It may be saturated without our knowing. */
        if (load_of(analysis, i).is_partial && centre->servers < INFINITY)
            flows_mark_centre_output(flows, i, MARK_UNCERTAIN);
    }
    flows_spread(flows, MARK_LASTING);
}

/* Returns whether an output changed. */
static bool throttle(Analysis *analysis, size_t index) {
    Flows *flows = &analysis->flows;
    double load = load_of(analysis, index).offered;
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

static bool settle(Analysis *analysis, Traffic *traffic) {
    const Flows *flows = &analysis->flows;
    for (int round = 0; round < MOST_ROUNDS && (!round || traffic->effort > 0); round++) {
        traffic_solve(traffic);
        traffic->effort -= 20 * (double)flows->nodes.count;
        bool changed = false;
        for (size_t i = 0; i < flows->model->centres.count; i++) changed |= throttle(analysis, i);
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

/* Even at matching rates, the counts from independent random sources differ more and more. */
static bool parts_drift_apart(const Analysis *analysis, const Centre *centre) {
    bool is_random = false;
    LIST_EACH (visit, centre->visits) {
        const Source *source = flows_source(&analysis->flows, visit->class_id);
        const Value *interval = source->property[ALGSIM_PROPERTY_INTERVAL];
        if (!steadiness_source_lasts(source, analysis->results)) return false;
        is_random |= !interval || (interval->kind == VALUE_DISTRIBUTION &&
                                   distribution_is_independent(&interval->distribution));
    }
    return is_random && centre->visits.count > 1 && !centre->has_patience;
}

static void annotate_centre(Analysis *analysis, size_t index, Load load, unsigned marks) {
    const Centre *centre = &analysis->model->centres.items[index];
    CentreResults *own = &analysis->results->centres[index];
    bool is_known = marks & MARK_LASTING && !(marks & MARK_UNCERTAIN) && !load.is_partial;
    bool bounded = centre->capacity < INFINITY || centre->servers == INFINITY ||
                   !(marks & MARK_LASTING || centre->held || centre->visited);
    /* Parts can pile up whatever the servers, so what was measured stands. */
    if (centre_has(centre, ALGSIM_PROPERTY_ASSEMBLY)) {
        own->overloaded |=
            !bounded && !(marks & MARK_UNCERTAIN) && parts_drift_apart(analysis, centre);
        if (own->overloaded) own->load = NAN;
        return;
    }
    bool overloaded =
        !bounded && load.staying >= FULL_LOAD + overtime(centre, load.longest_service);
    if (overloaded || bounded || (is_known && load.staying < FULL_LOAD))
        own->overloaded = overloaded;
    if (centre->servers < INFINITY && (is_known || (overloaded && !(own->load > load.offered))))
        own->load = isfinite(load.offered) ? load.offered : NAN;
}

/* Downstream of a centre whose output is uncertain, the flows that were found count for nothing. */
static void drop_uncertain_flows(Flows *flows, Traffic *traffic, bool settled) {
    bool any = false;
    LIST_EACH (node, flows->nodes) {
        if (!node->forced || !node->centre || !is_open(flows, node)) continue;
        if (settled && saturates_evenly(node->centre)) continue;
        flows_mark_output(flows, node, MARK_UNCERTAIN);
        any = true;
    }
    if (any) traffic_solve(traffic);
}

static void note_arrival_rates(Analysis *analysis) {
    const Flows *flows = &analysis->flows;
    for (size_t i = 0; i < analysis->model->classes.count; i++) {
        const Source *source = flows_source(flows, i);
        bool lasts = steadiness_source_lasts(source, analysis->results);
        EACH_NODE_OF (node, flows, i) {
            if (node->target && !node->visit) continue;
            size_t row = node->visit ? node->visit->row : analysis->model->classes.items[i].row;
            analysis->arrival_rates[row] +=
                lasts && !(node->marks & MARK_UNCERTAIN) ? node->flow : NAN;
        }
    }
}

void loads_solve(Analysis *analysis) {
    Flows *flows = &analysis->flows;
    Traffic traffic = traffic_new(flows);
    supply_sources(analysis);
    enter_traps(flows, &traffic);
    mark_centres(analysis);
    drop_uncertain_flows(flows, &traffic, settle(analysis, &traffic));
    analysis->downstream_first = traffic.order;
    note_arrival_rates(analysis);
}

void loads_annotate(Analysis *analysis) {
    for (size_t i = 0; i < analysis->model->centres.count; i++)
        annotate_centre(analysis, i, load_of(analysis, i), flows_centre_marks(&analysis->flows, i));
}
