#include "recurrence/eligibility.h"

#include "replication/selector.h"

#include <math.h>

/* Whether it gives 0 with a chance that matters. */
static bool distribution_has_zeros(const Distribution *distribution) {
    const double *values = distribution->arguments;
    size_t count = distribution->count;
    switch (distribution->kind) {
    case ALGSIM_DISTRIBUTION_POISSON:
    case ALGSIM_DISTRIBUTION_BERNOULLI: return true;
    case ALGSIM_DISTRIBUTION_EMPIRICAL: return distribution->data->lowest <= 0;
    case ALGSIM_DISTRIBUTION_RANDOM_INTEGER: return values[0] <= 0;
    case ALGSIM_DISTRIBUTION_DISCRETE: count /= 2; __attribute__((fallthrough));
    case ALGSIM_DISTRIBUTION_SEQUENCE:
        while (count && values[count - 1] != 0) count--;
        return count > 0;
    default: {
        /* With so wide a spread, many samples of a gama or a weibull round to no ticks. */
        double mean = distribution_mean(distribution);
        bool is_skewed = distribution->kind == ALGSIM_DISTRIBUTION_GAMMA ||
                         distribution->kind == ALGSIM_DISTRIBUTION_WEIBULL;
        return !(mean > 0) ||
               (is_skewed && distribution_mean_square(distribution) > 4 * mean * mean);
    }
    }
}

static bool expression_has_zeros(const Expression *node) {
    if (node->low > 0) return false;
    if (!node->operands[0])
        return !node->distribution || distribution_has_zeros(node->distribution);
    const Expression *const *operand = node->operands;
    switch (node->op) {
    case ALGSIM_OPERATOR_ADD:
        return expression_has_zeros(operand[0]) && expression_has_zeros(operand[1]);
    case ALGSIM_OPERATOR_MULTIPLY:
    case ALGSIM_OPERATOR_DIVIDE:
    case ALGSIM_OPERATOR_MINIMUM:
        return expression_has_zeros(operand[0]) || expression_has_zeros(operand[1]);
    case ALGSIM_OPERATOR_CHOOSE:
        return expression_has_zeros(operand[1]) || expression_has_zeros(operand[2]);
    default: return true;
    }
}

static bool has_zeros(const Value *value) {
    if (!value) return false;
    return value->kind == VALUE_NUMBER       ? value->number == 0
           : value->kind == VALUE_EXPRESSION ? expression_has_zeros(value->tree)
                                             : distribution_has_zeros(&value->distribution);
}

bool eligibility_has_instant_stays(const Model *model) {
    LIST_EACH (centre, model->centres)
        LIST_EACH (visit, centre->visits)
            if (has_zeros(visit->service) || has_zeros(visit->patience)) return true;
    return false;
}

double eligibility_priority(const Model *model, size_t class_id) {
    const Source *source = &model->sources.items[model->classes.items[class_id].source];
    return source->class_count > 1 ? -(double)class_id
                                   : value_number(source->property[ALGSIM_PROPERTY_PRIORITY], 0);
}

bool eligibility_is_fifo(const Model *model, const Centre *centre) {
    if (centre->discipline == ALGSIM_DISCIPLINE_PS) return false;
    if (centre->discipline == ALGSIM_DISCIPLINE_FIFO && !model->single_queue) return true;
    LIST_EACH (visit, centre->visits)
        if (eligibility_priority(model, visit->class_id) !=
            eligibility_priority(model, centre->visits.items->class_id))
            return false;
    return true;
}

/* A trace must fail at the very customer that finds it empty. */
static bool is_trace(const Value *value) {
    return value && value->kind == VALUE_DISTRIBUTION &&
           value->distribution.kind == ALGSIM_DISTRIBUTION_TRACE;
}

static bool takes_time(const Value *value) {
    return value && (value->tree || value_mean(value) > 0);
}

/* A property that is not listed here keeps a model on the event engine. */
static bool has_known_properties(const Value *const *property) {
#define KNOWN(name) [ALGSIM_PROPERTY_##name] = true
    static const bool is_known[ALGSIM_PROPERTY_COUNT] = {
        KNOWN(INTERVAL),    KNOWN(RATE),     KNOWN(START),     KNOWN(END),        KNOWN(LIMIT),
        KNOWN(BATCH),       KNOWN(PRIORITY), KNOWN(SIZE),      KNOWN(PAUSE),      KNOWN(SERVICE),
        KNOWN(SERVERS),     KNOWN(CAPACITY), KNOWN(WHEN_FULL), KNOWN(DISCIPLINE), KNOWN(PATIENCE),
        KNOWN(WAIT_TARGET), KNOWN(QUANTUM),  KNOWN(SWITCH),    KNOWN(UPTIME),     KNOWN(REPAIR)};
#undef KNOWN
    for (size_t i = 0; i < ALGSIM_PROPERTY_COUNT; i++)
        if (property[i] && !is_known[i]) return false;
    return true;
}

static bool has_source(const Run *run, const Source *source) {
    const Value *const *property = source->property;
    const Value *priority = property[ALGSIM_PROPERTY_PRIORITY],
                *batch = property[ALGSIM_PROPERTY_BATCH];
    if (!has_known_properties(property) || source->attributes.count ||
        (priority && priority->kind != VALUE_NUMBER))
        return false;
    if (!source->closed)
        return (property[ALGSIM_PROPERTY_RATE] || takes_time(property[ALGSIM_PROPERTY_INTERVAL])) &&
               (!batch || (!is_trace(batch) && value_mean(batch) > 0));
    /* The window is cut ahead, and a population's entries cannot be counted ahead. */
    double size = property[ALGSIM_PROPERTY_SIZE]->number;
    return size > 0 && size < (double)run->max_present && source->class_count == 1 &&
           !is_trace(property[ALGSIM_PROPERTY_PAUSE]) && run->customers == INFINITY &&
           run->horizon < INFINITY;
}

static bool has_shifts(const Centre *centre) {
    const Value *servers = centre->property[ALGSIM_PROPERTY_SERVERS];
    return servers && servers->kind == VALUE_SCHEDULE;
}

bool eligibility_fails_alone(const Model *model, const Centre *centre) {
    const Value *const *property = centre->property;
    return property[ALGSIM_PROPERTY_UPTIME] && centre->servers == 1 && !has_shifts(centre) &&
           (centre->discipline == ALGSIM_DISCIPLINE_FIFO ||
            centre->discipline == ALGSIM_DISCIPLINE_PRIORITY) &&
           centre->visits.count && eligibility_is_fifo(model, centre) &&
           !property[ALGSIM_PROPERTY_WAIT_TARGET] && !has_zeros(property[ALGSIM_PROPERTY_UPTIME]) &&
           !has_zeros(property[ALGSIM_PROPERTY_REPAIR]) &&
           eligibility_failure_rate(centre) < INFINITY;
}

bool eligibility_needs_events(const Model *model, const Centre *centre) {
    enum { MOST_PLACES_SEARCHED = 100 }; /* priority.c looks among them for those who gave up */
    if (centre->property[ALGSIM_PROPERTY_UPTIME]) return !eligibility_fails_alone(model, centre);
    if (centre->discipline == ALGSIM_DISCIPLINE_PS) return has_shifts(centre);
    if (centre->discipline != ALGSIM_DISCIPLINE_FIFO &&
        centre->discipline != ALGSIM_DISCIPLINE_PRIORITY)
        return true;
    double places = centre->capacity - centre->servers;
    return centre->capacity < INFINITY &&
           (has_shifts(centre) || (centre->has_patience && places > MOST_PLACES_SEARCHED)) &&
           !eligibility_is_fifo(model, centre);
}

double eligibility_failure_rate(const Centre *centre) {
    const Value *uptime = centre->property[ALGSIM_PROPERTY_UPTIME],
                *repair = centre->property[ALGSIM_PROPERTY_REPAIR];
    if (!uptime) return 0;
    return is_trace(uptime) || is_trace(repair)
               ? NAN
               : 2 * centre->servers / (value_mean(uptime) + value_mean(repair));
}

/* Handing customers over costs a little, which as many other centres make up for. */
static bool can_share_with_events(const Model *model) {
    enum { MOST_ENGINES = 64 }; /* each has memory for every row of the model */
    size_t own = 0, by_events = 0;
    LIST_EACH (centre, model->centres) {
        if (!eligibility_needs_events(model, centre)) {
            own += centre->visits.count > 0;
            continue;
        }
        by_events++;
        /* One who is displaced and lost moves on in an order that only the event list knows. */
        bool displaces = centre->discipline == ALGSIM_DISCIPLINE_PREEMPTIVE &&
                         centre->edges[ALGSIM_OUTLET_LOST].count;
        if (!centre->visits.count || centre->blocks || centre->can_be_blocked || displaces ||
            !(eligibility_failure_rate(centre) < INFINITY))
            return false;
    }
    return by_events <= own && by_events <= MOST_ENGINES;
}

static bool has_centre(const Centre *centre, bool has_states) {
    enum { MOST_ON_SHIFTS = 1 << 14 }; /* they are sorted at each change */
    if (!has_known_properties(centre->property) ||
        (has_shifts(centre) && !(centre->servers >= 1 && centre->servers <= MOST_ON_SHIFTS)))
        return false;
    if (!centre->visits.count) return !has_states && !has_shifts(centre);
    LIST_EACH (visit, centre->visits)
        if (!visit->service || is_trace(visit->service) ||
            (visit->patience && visit->patience->kind != VALUE_NUMBER &&
             !value_is_independent(visit->patience)))
            return false;
    return !has_states || (centre->servers == 1 && centre->visits.count == 1 &&
                           centre->discipline == ALGSIM_DISCIPLINE_FIFO && !centre->has_patience &&
                           !has_shifts(centre) && !has_zeros(centre->visits.items->service) &&
                           !centre->property[ALGSIM_PROPERTY_UPTIME]);
}

static bool has_batches(const Model *model) {
    LIST_EACH (source, model->sources)
        if (source->property[ALGSIM_PROPERTY_BATCH]) return true;
    return false;
}

bool eligibility_has_parts(const Run *run, const Sample *sample) {
    enum { MOST_CLASSES_AT_CENTRES = 1 << 20 };
    const Model *model = run->model;
    if (run->trace || run->launches || model->calls_program || model->has_operations ||
        model->may_close || !model->sources.count || model->stages.count ||
        model->classes.count * model->centres.count > MOST_CLASSES_AT_CENTRES)
        return false;
    LIST_EACH (measure, model->measures)
        if (measure->kind == MEASURE_OVER_TIME) return false;
    LIST_EACH (source, model->sources)
        if (!has_source(run, source)) return false;
    LIST_EACH (centre, model->centres)
        if (!has_centre(centre, sample->states)) return false;
    /* A whole batch enters before any of it can leave. */
    return !has_batches(model) || !eligibility_has_instant_stays(model);
}

static bool all_take_time(const Model *model) {
    LIST_EACH (centre, model->centres)
        LIST_EACH (visit, centre->visits)
            if (!takes_time(visit->service)) return false;
    return true;
}

bool eligibility_circulates_at_one_centre(const Model *model) {
    const Centre *centre = model->centres.items;
    /* One who is turned away, and does not pause, could come back for ever in one instant. */
    const Value *pause = model->sources.items->property[ALGSIM_PROPERTY_PAUSE];
    return source_draws_pause_on_entry(model->sources.items) &&
           eligibility_is_fifo(model, centre) && !eligibility_needs_events(model, centre) &&
           ((pause && !has_zeros(pause)) ||
            (centre->capacity == INFINITY && !centre->has_patience));
}

bool eligibility_may_be_pipeline(const Model *model) {
    if (!can_share_with_events(model)) return false;
    LIST_EACH (selector, model->selectors)
        if (!selector_is_blind(*selector) && ((*selector)->selector != ALGSIM_SELECTOR_SHORTEST ||
                                              (*selector)->options.count > MOST_SCANNED_MEMBERS))
            return false;
    LIST_EACH (source, model->sources)
        if (source->closed &&
            (model->sources.count > 1 || model->selectors.count || !all_take_time(model)))
            return false;
    return true;
}

bool eligibility_is_plain_network(const Model *model) {
    enum { MOST_SERVERS = 64 }; /* sorting a departure takes up to a step for each */
    LIST_EACH (selector, model->selectors)
        if (!selector_is_blind(*selector)) return false;
    LIST_EACH (centre, model->centres)
        if (centre->capacity < INFINITY || centre->servers > MOST_SERVERS || centre->has_patience ||
            has_shifts(centre) || centre->property[ALGSIM_PROPERTY_UPTIME] ||
            centre->discipline == ALGSIM_DISCIPLINE_PS)
            return false;
    return model->classes.count == 1 && !model->sources.items->closed;
}

bool eligibility_is_network(const Model *model) {
    bool compares = false;
    LIST_EACH (selector, model->selectors) {
        if (selector_is_blind(*selector)) continue;
        if ((*selector)->selector != ALGSIM_SELECTOR_SHORTEST) return false;
        compares = true;
    }
    LIST_EACH (centre, model->centres)
        if (centre->can_be_blocked || eligibility_needs_events(model, centre) ||
            !(centre->discipline == ALGSIM_DISCIPLINE_PS || eligibility_is_fifo(model, centre)) ||
            (compares && (has_shifts(centre) || centre->property[ALGSIM_PROPERTY_UPTIME])))
            return false;
    double members = 0;
    LIST_EACH (source, model->sources) {
        if (!source->closed) continue;
        if (!source_draws_pause_on_entry(source)) return false;
        members += source->property[ALGSIM_PROPERTY_SIZE]->number;
    }
    /* A loop of services of no length must end in the event engine's error. */
    return fmax((double)model->centres.count, members) <= 1 << MOST_NETWORK_LEVELS &&
           all_take_time(model) &&
           (eligibility_is_plain_network(model) || !eligibility_has_instant_stays(model));
}
