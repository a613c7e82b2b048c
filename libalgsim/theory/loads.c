/* Finds each centre's load. A saturated centre passes on only what it can serve, so the traffic
 * equations are solved again with its output forced, until the saturated ones stay the same. */
#include "stats/steadiness.h"
#include "theory/isolated.h"
#include "theory/traffic.h"

#include <math.h>

enum { MOST_ROUNDS = 200, MOST_TEAM_ROUNDS = 10 };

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
            node->external_rate = rate * analysis->model->classes.items[i].share;
        else
            node->marks |= MARK_UNCERTAIN;
    }
}

static size_t class_of(const Flows *flows, const Traffic *traffic, NodeRange span) {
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
        if (!flows_source(flows, class_id)->closed) node->marks |= MARK_UNCERTAIN;
        /* With two traps, chance decides how many end in each. */
        else if (source->external_rate == 0)
            source->marks |= MARK_UNCERTAIN;
        else
            source->external_rate = 0;
        node->forced = true;
        node->output = 1;
    }
}

static bool is_open(const Flows *flows, const Node *node) {
    return !flows_source(flows, node->visit->class_id)->closed;
}

static void find_staff(Analysis *analysis) {
    const Model *model = analysis->model;
    const Centre *centres = model->centres.items;
    analysis->staff = NEW_ARRAY(&analysis->arena, const Centre *, model->centres.count);
    analysis->team_loads = NEW_ARRAY(&analysis->arena, Load, model->teams.count);
    for (size_t i = 0; i < model->centres.count; i++)
        if (!centres[i].teams.count) analysis->staff[i] = &centres[i];
    LIST_EACH (team, model->teams) {
        const size_t *index = team->served.items, *end = index + team->served.count;
        while (index < end && centres[*index].teams.count == 1) index++;
        if (index == end)
            LIST_EACH (served, team->served) analysis->staff[*served] = team;
    }
}

static double servers_at_work(const Centre *staff, const Results *results) {
    if (!staff || staff->servers_unknown) return NAN;
    const Value *const *property = staff->property;
    double servers = property[ALGSIM_PROPERTY_SERVERS]
                         ? window_mean(property[ALGSIM_PROPERTY_SERVERS], results)
                         : 1;
    if (!property[ALGSIM_PROPERTY_UPTIME]) return servers;
    return servers / (1 + value_mean(property[ALGSIM_PROPERTY_REPAIR]) /
                              value_mean(property[ALGSIM_PROPERTY_UPTIME]));
}

/* The servers that a class keeps from others, or 1 where that is not a fixed number. */
static double width_of(const Centre *centre, const Visit *visit) {
    const Value *width = centre->property[ALGSIM_PROPERTY_WIDTH];
    LIST_EACH (given, centre->class_values)
        if (given->property == ALGSIM_PROPERTY_WIDTH && given->class_id == visit->class_id)
            width = given->value;
    return width && width->kind == VALUE_NUMBER ? width->number : 1;
}

/* Where all are equally wide, the servers that are left over never work. Otherwise NAN. */
static double even_width(const Centre *centre) {
    const Value *width = centre->property[ALGSIM_PROPERTY_WIDTH],
                *servers = centre->property[ALGSIM_PROPERTY_SERVERS];
    bool is_even = width && width->kind == VALUE_NUMBER && !centre->teams.count &&
                   !centre->property[ALGSIM_PROPERTY_UPTIME] && servers &&
                   servers->kind == VALUE_NUMBER;
    LIST_EACH (given, centre->class_values) is_even &= given->property != ALGSIM_PROPERTY_WIDTH;
    return is_even ? centre->servers / floor(centre->servers / width->number) : NAN;
}

/* The work of a service S that starts again at each failure, where those come at a rate v:
 * (E[exp(v S)] - 1) / v. NAN where that has no closed form here. */
static double work_with_restarts(const Centre *centre, const Centre *staff, const Value *service) {
    const Value *uptime = staff ? staff->property[ALGSIM_PROPERTY_UPTIME] : NULL;
    if (!value_is_exponential(uptime) || centre_has(centre, ALGSIM_PROPERTY_WIDTH) ||
        centre->discipline == ALGSIM_DISCIPLINE_PREEMPTIVE ||
        centre->discipline == ALGSIM_DISCIPLINE_SRPT)
        return NAN;
    double life = value_mean(uptime), mean = value_mean(service);
    if (service->kind == VALUE_NUMBER) return life * expm1(mean / life);
    if (!value_is_exponential(service)) return NAN;
    return mean < life ? mean * life / (life - mean) : INFINITY;
}

/* The least of the servers' time that a customer takes when the centre is saturated, or NAN. It may
 * take more where the result sets `is_partial`. */
static double service_of(const Centre *centre, const Centre *staff, const Visit *visit,
                         bool *is_partial) {
    double batch = value_number(centre->property[ALGSIM_PROPERTY_BATCH_LIMIT], 1);
    if (!visit->service || centre->serves_by_team || centre->loses_interrupted ||
        centre_has(centre, ALGSIM_PROPERTY_ASSEMBLY) ||
        (batch > 1 && (centre->class_values.count || batch == INFINITY)))
        return NAN;
    double work = value_mean(visit->service);
    if (value_number(centre->property[ALGSIM_PROPERTY_INTERRUPTED], 0) != 0) {
        double repeated = work_with_restarts(centre, staff, visit->service);
        *is_partial |= isnan(repeated);
        work = isnan(repeated) ? work : repeated;
    }
    if (!centre_has(centre, ALGSIM_PROPERTY_WIDTH)) return work / batch;
    double width = even_width(centre);
    *is_partial |= isnan(width);
    return work * (isnan(width) ? width_of(centre, visit) : width);
}

static Load load_of(const Analysis *analysis, size_t index) {
    const Flows *flows = &analysis->flows;
    const Centre *centre = &flows->model->centres.items[index], *staff = analysis->staff[index];
    double servers = servers_at_work(staff, analysis->results);
    Load load = {.is_partial = centre->held || centre->visited || centre->can_be_blocked ||
                               isnan(servers) || centre_has(centre, ALGSIM_PROPERTY_SETUP) ||
                               value_number(centre->property[ALGSIM_PROPERTY_SWITCH], 0) > 0};
    if (isnan(servers)) servers = centre->servers_unknown ? INFINITY : centre->servers;
    EACH_NODE_AT (node, flows, index) {
        double service = service_of(centre, staff, node->visit, &load.is_partial);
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
static bool saturates_evenly(const Centre *centre, const Centre *staff) {
    AlgSimDiscipline discipline = centre->discipline;
    return staff && overtime(staff, 1) == 0 &&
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
    const Centre *staff = analysis->staff[index];
    bool overloaded = !bounded && (load.staying == INFINITY ||
                                   load.staying >= FULL_LOAD + overtime(staff ? staff : centre,
                                                                        load.longest_service));
    /* Its fellow centres may leave it no server, however little it asks. */
    if (staff && staff->served.count > 1) {
        own->overloaded |= overloaded;
        return;
    }
    if (overloaded || bounded || (is_known && load.staying < FULL_LOAD))
        own->overloaded = overloaded;
    if (centre->servers < INFINITY && (is_known || (overloaded && !(own->load > load.offered))))
        own->load = isfinite(load.offered) ? load.offered : NAN;
}

/* Downstream of a centre whose output is uncertain, the flows that were found count for nothing. */
static void drop_uncertain_flows(Analysis *analysis, Traffic *traffic, bool settled) {
    Flows *flows = &analysis->flows;
    bool any = false;
    LIST_EACH (node, flows->nodes) {
        if (!node->forced || !node->centre || !is_open(flows, node)) continue;
        if (settled &&
            saturates_evenly(node->centre,
                             analysis->staff[node->centre - flows->model->centres.items]))
            continue;
        flows_mark_output(flows, node, MARK_UNCERTAIN);
        any = true;
    }
    if (any) traffic_solve(traffic);
}

/* Of all the centres of a team that has no other. Only a centre without a capacity has any that
 * stay. */
static Load team_load(const Analysis *analysis, const Centre *team) {
    const Flows *flows = &analysis->flows;
    Load total = {0};
    LIST_EACH (index, team->served) {
        Load load = load_of(analysis, *index);
        total.offered += load.offered;
        if (flows->model->centres.items[*index].capacity == INFINITY) total.staying += load.staying;
        total.longest_service = fmax(total.longest_service, load.longest_service);
        total.is_partial |= load.is_partial;
        EACH_NODE_AT (node, flows, *index)
            total.is_partial |= node->marks & MARK_UNCERTAIN || !is_open(flows, node);
    }
    return total;
}

static bool is_shared(const Analysis *analysis, const Centre *team) {
    return team->served.count > 1 && analysis->staff[team->served.items[0]] == team;
}

/* The flows so far suppose that every shared team keeps up. Past one that may not, they are
 * unknown, and so then are the loads of further teams. A saturated team's own load stands if it is
 * the only one. */
static void weigh_teams(Analysis *analysis, Traffic *traffic) {
    const Model *model = analysis->model;
    bool *is_dropped = NEW_ARRAY(&analysis->arena, bool, model->teams.count);
    for (size_t round = 0, dropped = 1; dropped; round++) {
        dropped = 0;
        for (size_t i = 0; i < model->teams.count; i++) {
            const Centre *team = &model->teams.items[i];
            if (!is_shared(analysis, team) || is_dropped[i]) continue;
            Load load = team_load(analysis, team);
            analysis->team_loads[i] = load;
            if (!load.is_partial && load.offered < FULL_LOAD && round < MOST_TEAM_ROUNDS) continue;
            is_dropped[i] = true;
            dropped++;
            LIST_EACH (index, team->served)
                flows_mark_centre_output(&analysis->flows, *index, MARK_UNCERTAIN);
        }
        for (size_t i = 0; !round && dropped > 1 && i < model->teams.count; i++)
            is_dropped[i] = false;
        if (dropped) traffic_solve(traffic);
    }
}

/* The centre that a saturated team prefers least is left behind; or all are, if it takes the
 * oldest. */
static void annotate_team(Analysis *analysis, const Centre *team, Load load) {
    bool is_over = load.staying >= FULL_LOAD + overtime(team, load.longest_service),
         by_age = value_number(team->property[ALGSIM_PROPERTY_CHOICE], 0) == ALGSIM_CHOICE_OLDEST;
    bool is_shown = (is_over || !load.is_partial) && isfinite(load.offered), is_pending = is_over;
    for (size_t i = team->served.count; i-- > 0;) {
        size_t index = team->served.items[i];
        const Centre *centre = &analysis->model->centres.items[index];
        CentreResults *own = &analysis->results->centres[index];
        bool lasts = flows_centre_marks(&analysis->flows, index) & MARK_LASTING;
        if (is_shown && lasts) own->load = load.offered;
        if (!is_pending || !lasts || steadiness_is_bounded(centre)) continue;
        own->overloaded = true;
        is_pending = by_age;
    }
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
    find_staff(analysis);
    supply_sources(analysis);
    enter_traps(flows, &traffic);
    mark_centres(analysis);
    drop_uncertain_flows(analysis, &traffic, settle(analysis, &traffic));
    weigh_teams(analysis, &traffic);
    analysis->downstream_first = traffic.order;
    note_arrival_rates(analysis);
}

void loads_annotate(Analysis *analysis) {
    for (size_t i = 0; i < analysis->model->centres.count; i++)
        annotate_centre(analysis, i, load_of(analysis, i), flows_centre_marks(&analysis->flows, i));
    for (size_t i = 0; i < analysis->model->teams.count; i++)
        if (is_shared(analysis, &analysis->model->teams.items[i]))
            annotate_team(analysis, &analysis->model->teams.items[i], analysis->team_loads[i]);
}
