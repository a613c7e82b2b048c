#include "theory/station.h"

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
static double priority_of(const Analysis *analysis, size_t customers) {
    const Model *model = analysis->model;
    if (model->single_queue) return -(double)customers;
    const Value *value =
        flows_source(&analysis->flows, customers)->property[ALGSIM_PROPERTY_PRIORITY];
    if (analysis->priorities_change || (value && value->kind != VALUE_NUMBER)) return NAN;
    return value_number(value, 0);
}

static void add_demand(Analysis *analysis, Station *station, const Node *node) {
    const Value *service = node->visit->service;
    Demand demand = {.row = node->visit->row,
                     .customers = node->visit->customers,
                     .rate = node->flow,
                     .mean = value_mean(service),
                     .mean_square = service->kind == VALUE_NUMBER
                                        ? service->number * service->number
                                        : distribution_mean_square(&service->distribution),
                     .priority = priority_of(analysis, node->visit->customers)};
    station->rate += demand.rate;
    station->mean += demand.rate * demand.mean;
    station->mean_square += demand.rate * demand.mean_square;
    /* A class has several nodes here if it also comes as copies, and they are neighbours. */
    size_t count = station->demands.count;
    if (count && station->demands.items[count - 1].row == demand.row)
        station->demands.items[count - 1].rate += demand.rate;
    else
        ARENA_PUSH(&analysis->arena, station->demands, demand);
}

static bool choose_order(const Analysis *analysis, Station *station) {
    bool ranked = false;
    LIST_EACH (demand, station->demands)
        ranked |= demand->priority != station->demands.items->priority;
    bool has_lines = ranked && analysis->model->single_queue;
    switch (station->centre->discipline) {
    case ALGSIM_DISCIPLINE_FIFO: station->order = has_lines ? ORDER_PRIORITY : ORDER_FIFO; break;
    case ALGSIM_DISCIPLINE_LIFO:
    case ALGSIM_DISCIPLINE_RANDOM: station->order = has_lines ? ORDER_PRIORITY : ORDER_BLIND; break;
    case ALGSIM_DISCIPLINE_PRIORITY: station->order = ranked ? ORDER_PRIORITY : ORDER_FIFO; break;
    case ALGSIM_DISCIPLINE_PREEMPTIVE:
        station->order = ranked ? ORDER_PREEMPTIVE : ORDER_FIFO;
        break;
    case ALGSIM_DISCIPLINE_PS: station->order = ORDER_SHARED; break;
    default: return false;
    }
    LIST_EACH (demand, station->demands)
        if (station->order >= ORDER_PRIORITY && isnan(demand->priority)) return false;
    return true;
}

static bool is_plain(const Centre *centre) {
    const Value *const *property = centre->property;
    const Value *servers = property[ALGSIM_PROPERTY_SERVERS];
    return !centre->held && !centre->visited && !centre->can_be_blocked &&
           !property[ALGSIM_PROPERTY_UPTIME] && (!servers || servers->kind == VALUE_NUMBER) &&
           value_number(property[ALGSIM_PROPERTY_SWITCH], 0) == 0;
}

bool station_describe(Analysis *analysis, size_t index, Station *station) {
    const Flows *flows = &analysis->flows;
    const Centre *centre = &analysis->model->centres.items[index];
    double visitors = flows->visitors[index];
    *station = (Station){.index = index,
                         .centre = centre,
                         .servers = centre->servers,
                         .capacity = centre->capacity < visitors ? centre->capacity : INFINITY,
                         .is_exponential = true};
    if (!is_plain(centre) || flows_centre_marks(flows, index) & MARK_UNCERTAIN) return false;

    const Visit *first = NULL;
    bool patience_is_exponential = true, has_patience = false;
    EACH_NODE_AT (node, flows, index) {
        if (!(node->flow > 0)) continue;
        if (!value_is_renewal(node->visit->service)) return false;
        first = first ? first : node->visit;
        station->is_exponential &= same_exponential(node->visit->service, first->service);
        patience_is_exponential &= same_exponential(node->visit->patience, first->patience);
        has_patience |= node->visit->patience != NULL;
        add_demand(analysis, station, node);
    }
    if (!first) return false;
    station->mean =
        station->is_exponential ? value_mean(first->service) : station->mean / station->rate;
    station->mean_square /= station->rate;

    if (centre->servers >= fmin(centre->capacity, visitors)) return true;
    if (!choose_order(analysis, station)) return false;
    if (!has_patience) return true;
    station->impatience = patience_is_exponential ? 1 / value_mean(first->patience) : NAN;
    return patience_is_exponential && station->order != ORDER_SHARED;
}

bool station_is_birth_death(const Station *station) {
    return station->order == ORDER_NONE || station->order == ORDER_SHARED ||
           (station->is_exponential && station->order != ORDER_PREEMPTIVE);
}

bool station_has_product_form(const Station *station) {
    return station_is_birth_death(station) && station->order != ORDER_PRIORITY &&
           station->capacity == INFINITY && station->impatience == 0;
}
