#include "theory/isolated.h"

#include "model/teams.h"

#include <math.h>

bool value_is_exponential(const Value *value) {
    if (!value || value->kind != VALUE_DISTRIBUTION || !(value_mean(value) > 0)) return false;
    const double *arguments = value->distribution.arguments;
    switch (value->distribution.kind) {
    case ALGSIM_DISTRIBUTION_EXPONENTIAL: return true;
    case ALGSIM_DISTRIBUTION_ERLANG:
    case ALGSIM_DISTRIBUTION_WEIBULL: return arguments[0] == 1;
    case ALGSIM_DISTRIBUTION_GAMMA:
    case ALGSIM_DISTRIBUTION_HYPEREXPONENTIAL: return arguments[0] == arguments[1];
    default: return false;
    }
}

bool value_is_renewal(const Value *value) {
    if (!value || value->kind == VALUE_SCHEDULE || !isfinite(value_mean(value))) return false;
    return value->kind == VALUE_NUMBER || distribution_is_independent(&value->distribution);
}

static bool same_exponential(const Value *a, const Value *b) {
    return value_is_exponential(a) && value_is_exponential(b) && value_mean(a) == value_mean(b);
}

/* NAN where it differs between the customers of the class. */
static double priority_of(const Analysis *analysis, size_t class_id) {
    const Model *model = analysis->model;
    if (model->single_queue) return -(double)class_id;
    const Value *value =
        flows_source(&analysis->flows, class_id)->property[ALGSIM_PROPERTY_PRIORITY];
    if (analysis->priorities_change || (value && value->kind != VALUE_NUMBER)) return NAN;
    return value_number(value, 0);
}

static void add_demand(Analysis *analysis, IsolatedQueue *isolated, const Node *node) {
    const Value *service = node->visit->service;
    Demand demand = {.row = node->visit->row,
                     .class_id = node->visit->class_id,
                     .rate = node->flow,
                     .mean = value_mean(service),
                     .mean_square = service->kind == VALUE_NUMBER
                                        ? service->number * service->number
                                        : distribution_mean_square(&service->distribution),
                     .priority = priority_of(analysis, node->visit->class_id)};
    isolated->rate += demand.rate;
    isolated->mean += demand.rate * demand.mean;
    isolated->mean_square += demand.rate * demand.mean_square;
    /* A class has several nodes here if it also comes as copies, and they are neighbours. */
    size_t count = isolated->demands.count;
    if (count && isolated->demands.items[count - 1].row == demand.row)
        isolated->demands.items[count - 1].rate += demand.rate;
    else
        ARENA_PUSH(&analysis->arena, isolated->demands, demand);
}

static bool choose_order(const Analysis *analysis, IsolatedQueue *isolated) {
    bool ranked = false;
    LIST_EACH (demand, isolated->demands)
        ranked |= demand->priority != isolated->demands.items->priority;
    bool has_lines = ranked && analysis->model->single_queue;
    switch (isolated->centre->discipline) {
    case ALGSIM_DISCIPLINE_FIFO: isolated->order = has_lines ? ORDER_PRIORITY : ORDER_FIFO; break;
    case ALGSIM_DISCIPLINE_LIFO:
    case ALGSIM_DISCIPLINE_RANDOM:
        isolated->order = has_lines ? ORDER_PRIORITY : ORDER_BLIND;
        break;
    case ALGSIM_DISCIPLINE_PRIORITY: isolated->order = ranked ? ORDER_PRIORITY : ORDER_FIFO; break;
    case ALGSIM_DISCIPLINE_PREEMPTIVE:
        isolated->order = ranked ? ORDER_PREEMPTIVE : ORDER_FIFO;
        break;
    case ALGSIM_DISCIPLINE_PS: isolated->order = ORDER_SHARED; break;
    default: return false;
    }
    LIST_EACH (demand, isolated->demands)
        if (isolated->order >= ORDER_PRIORITY && isnan(demand->priority)) return false;
    return true;
}

static bool is_always_at_work(const Centre *staff) {
    const Value *servers = staff->property[ALGSIM_PROPERTY_SERVERS];
    return !staff->property[ALGSIM_PROPERTY_UPTIME] && (!servers || servers->kind == VALUE_NUMBER);
}

bool isolated_is_plain(const Model *model, const Centre *centre, PropertySet allowed) {
    const Value *const *property = centre->property;
    if (centre->given & OPERATED_PROPERTIES & ~allowed || centre->serves_by_team ||
        centre->pushes_out || centre->held || centre->visited || centre->can_be_blocked ||
        value_number(property[ALGSIM_PROPERTY_INTERRUPTED], 0) != 0 ||
        value_number(property[ALGSIM_PROPERTY_SWITCH], 0) != 0)
        return false;
    LIST_EACH (team, centre->teams)
        if (!is_always_at_work(&model->teams.items[*team])) return false;
    return is_always_at_work(centre);
}

bool isolated_describe(Analysis *analysis, size_t index, IsolatedQueue *isolated) {
    const Model *model = analysis->model;
    const Centre *centre = &model->centres.items[index];
    LIST_EACH (team, centre->teams)
        if (model->teams.items[*team].served.count > 1) return false;
    return isolated_is_plain(model, centre, 0) &&
           isolated_describe_demands(analysis, index, isolated);
}

bool isolated_describe_demands(Analysis *analysis, size_t index, IsolatedQueue *isolated) {
    const Flows *flows = &analysis->flows;
    const Centre *centre = &analysis->model->centres.items[index];
    double visitors = flows->visitors[index];
    *isolated =
        (IsolatedQueue){.index = index,
                        .centre = centre,
                        .servers = centre->servers,
                        .capacity = centre->capacity < visitors ? centre->capacity : INFINITY,
                        .is_exponential = true};
    if (flows_centre_marks(flows, index) & MARK_UNCERTAIN) return false;

    const Visit *first = NULL;
    bool patience_is_exponential = true, has_patience = false;
    EACH_NODE_AT (node, flows, index) {
        if (!(node->flow > 0)) continue;
        if (!value_is_renewal(node->visit->service)) return false;
        first = first ? first : node->visit;
        isolated->is_exponential &= same_exponential(node->visit->service, first->service);
        patience_is_exponential &= same_exponential(node->visit->patience, first->patience);
        has_patience |= node->visit->patience != NULL;
        add_demand(analysis, isolated, node);
    }
    if (!first) return false;
    isolated->mean =
        isolated->is_exponential ? value_mean(first->service) : isolated->mean / isolated->rate;
    isolated->mean_square /= isolated->rate;

    if (centre->servers >= fmin(centre->capacity, visitors)) return true;
    if (!choose_order(analysis, isolated)) return false;
    if (!has_patience) return true;
    isolated->impatience = patience_is_exponential ? 1 / value_mean(first->patience) : NAN;
    return patience_is_exponential && isolated->order != ORDER_SHARED;
}

bool isolated_is_birth_death(const IsolatedQueue *isolated) {
    return isolated->order == ORDER_NONE || isolated->order == ORDER_SHARED ||
           (isolated->is_exponential && isolated->order != ORDER_PREEMPTIVE);
}

bool isolated_has_product_form(const IsolatedQueue *isolated) {
    return isolated_is_birth_death(isolated) && isolated->order != ORDER_PRIORITY &&
           isolated->capacity == INFINITY && isolated->impatience == 0;
}
