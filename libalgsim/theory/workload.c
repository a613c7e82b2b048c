#include "theory/workload.h"

#include "theory/sizes.h"

#include <math.h>

/* What is possible, has no known rate and was never seen counts as this many. */
static const double UNSEEN_COUNT = 0.5;
static const double VARIABILITY_OF_RARE_FLAG = 49; /* of a chance of 2% */
static const double SHARE_OF_RARE_CASE = 0.2, NOTABLE_SHARE = 0.1;

static void add(Workload *workload, EventCause cause, double count, const Sizes *sizes,
                double scale, double longest) {
    if (!(count > 0 && scale > 0 && scale < INFINITY)) return;
    for (const Size *item = sizes->items; item < sizes->items + sizes->count; item++)
        LIST_PUSH(workload->list,
                  (WorkEvents){cause, count * item->chance, scale * fmin(item->size, longest)});
}

static bool is_number(const Value *value) { return value && value->kind == VALUE_NUMBER; }

/* A number, a sequence or a trace is the same in every run. */
static bool is_certain(const Value *value) {
    return is_number(value) || (value && value->kind == VALUE_DISTRIBUTION &&
                                !distribution_is_independent(&value->distribution));
}

static const Source *source_of(const Model *model, const Visit *visit) {
    return &model->sources.items[model->classes.items[visit->class_id].source];
}

/* A window may end before its customers get this far, so what was seen caps the expectation. */
static double expected_arrivals(const Analysis *analysis, size_t row) {
    double seen = analysis->whole->batches->rows[row].sum[SUM_ARRIVALS];
    double rate = analysis->arrival_rates[row];
    if (isnan(rate)) return fmax(seen, UNSEEN_COUNT);
    return rate > 0 ? fmin(rate * analysis->whole->batches->duration, 2 * seen + 10) : seen;
}

/* A batch brings the work of all its members at once, and a gap withholds the work of its length.
 */
static void add_source(Workload *workload, const Analysis *analysis, const Visit *visit,
                       double work) {
    const CustomerClass *of_class = &analysis->model->classes.items[visit->class_id];
    const Source *source = source_of(analysis->model, visit);
    const Value *batch = source->property[ALGSIM_PROPERTY_BATCH];
    const Value *gap =
        source->property[source->closed ? ALGSIM_PROPERTY_PAUSE : ALGSIM_PROPERTY_INTERVAL];
    double entries = expected_arrivals(analysis, of_class->row), arrivals = entries;
    double duration = analysis->whole->batches->duration;
    Sizes sizes;
    if (batch) {
        double arrival_rate =
            gap ? 1 / value_mean(gap) : value_mean(source->property[ALGSIM_PROPERTY_RATE]);
        sizes_of(&sizes, batch, entries / (duration * arrival_rate));
        arrivals /= sizes_mean(&sizes);
        if (!is_certain(batch) || !is_certain(gap))
            add(workload, (EventCause){EVENTS_BATCHES, .place = source->name}, arrivals, &sizes,
                work / entries, value_number(source->property[ALGSIM_PROPERTY_LIMIT], INFINITY));
    }
    double variability = 1;
    if (gap && (gap->kind != VALUE_FUNCTION || !source->closed)) {
        sizes_of(&sizes, gap, duration / arrivals);
        double members = value_number(source->property[ALGSIM_PROPERTY_SIZE], 1);
        if (!source->closed) variability = sizes_variability(&sizes);
        if (sizes_variability(&sizes) > 1)
            add(workload, (EventCause){EVENTS_GAPS, .place = source->name}, arrivals, &sizes,
                work / (duration * members), analysis->results->clock);
    }
    workload->of_arrivals = fmax(workload->of_arrivals, variability);
}

/* A logical counts only where it is rare. Code mostly uses one to choose between two durations, so
 * there the rare one is given only a part of the work. */
static void take_shape_if_heavier(Sizes *services, const Value *value, bool is_of_code) {
    Sizes own;
    sizes_of(&own, value, NAN);
    bool is_comparison = value->kind == VALUE_EXPRESSION;
    if (is_of_code &&
        (is_comparison || value->distribution.kind == ALGSIM_DISTRIBUTION_BERNOULLI)) {
        double chance =
            is_comparison && !isnan(value->tree->mean) ? value->tree->mean : sizes_mean(&own);
        chance = fmin(chance, 1 - chance);
        if (!(chance > 0) || (1 - chance) / chance < VARIABILITY_OF_RARE_FLAG) return;
        sizes_of(&own, NULL, 1 - SHARE_OF_RARE_CASE);
        own.items[own.count++] = (Size){chance, SHARE_OF_RARE_CASE / chance};
    } else if (own.count <= 2 && sizes_variability(&own) < VARIABILITY_OF_RARE_FLAG) {
        return;
    }
    if (sizes_variability(&own) > fmax(sizes_variability(services), 1)) *services = own;
}

/* A service that the program works out may use an attribute of its class, or anything that the code
 * draws, so it is taken to have the shape of the heaviest. Returns the scale. */
static double take_heaviest_shape(Sizes *services, const Model *model, const Visit *visit) {
    double mean = sizes_mean(services);
    if (visit->class_id != NO_CLASS)
        LIST_EACH (attribute, source_of(model, visit)->attributes)
            take_shape_if_heavier(services, attribute->value, false);
    LIST_EACH (value, model->drawn_by_code) take_shape_if_heavier(services, *value, true);
    return services->count ? mean / sizes_mean(services) : 1;
}

/* The share of the work that comes in cases so rare that the run may well have seen none. */
static double share_unseen(const Sizes *services, double count) {
    double mean = sizes_mean(services), unseen = 0;
    for (const Size *item = services->items; item < services->items + services->count; item++)
        if (count * item->chance < 1 && item->chance * item->size > NOTABLE_SHARE * mean)
            unseen += item->chance * item->size;
    return unseen > 0 ? fmin(unseen / mean, SHARE_OF_RARE_CASE) : 0;
}

/* A set-up comes where a customer follows one of another class. */
static void add_setups(Workload *workload, const Analysis *analysis, const Centre *centre,
                       const Visit *visit, EventCause cause) {
    const Value *setup = centre->property[ALGSIM_PROPERTY_SETUP];
    LIST_EACH (given, centre->class_values)
        if (given->property == ALGSIM_PROPERTY_SETUP && given->class_id == visit->class_id)
            setup = given->value;
    if (!setup || centre->visits.count < 2) return;
    double own = expected_arrivals(analysis, visit->row), others = 0;
    LIST_EACH (other, centre->visits)
        if (other != visit) others += expected_arrivals(analysis, other->row);
    Sizes sizes;
    sizes_of(&sizes, setup, NAN);
    add(workload, cause, own * others / (own + others), &sizes, 1, INFINITY);
}

/* Its arrivals are at given times, and none of those is in the window. */
static bool never_comes(const Analysis *analysis, const Visit *visit) {
    if (visit->class_id == NO_CLASS) return false;
    const CustomerClass *of_class = &analysis->model->classes.items[visit->class_id];
    const Tally *rows = analysis->whole->batches->rows;
    return !of_class->is_sourceless && rows[of_class->row].sum[SUM_ARRIVALS] == 0 &&
           rows[visit->row].sum[SUM_ARRIVALS] == 0 &&
           is_certain(source_of(analysis->model, visit)->property[ALGSIM_PROPERTY_INTERVAL]);
}

static void add_visit(Workload *workload, const Analysis *analysis, const Centre *centre,
                      const Visit *visit) {
    if (never_comes(analysis, visit)) return;
    const double *sum = analysis->whole->batches->rows[visit->row].sum;
    double count = expected_arrivals(analysis, visit->row);
    bool has_class = visit->class_id != NO_CLASS;
    const char *of_class = has_class && centre->visits.count > 1
                               ? analysis->model->classes.items[visit->class_id].name
                               : NULL;
    Sizes services;
    sizes_of(&services, visit->service, sum[SUM_WORK] / sum[SUM_SERVED]);
    double work = count * sizes_mean(&services), scale = 1;
    if (!visit->service || (visit->service->kind == VALUE_FUNCTION && !visit->service->tree)) {
        scale = take_heaviest_shape(&services, analysis->model, visit);
        if (sum[SUM_SERVED] > 0)
            workload->unseen_share = fmax(workload->unseen_share, share_unseen(&services, count));
    }
    EventCause cause = {EVENTS_SERVICES, .place = centre->name, .class_name = of_class};
    add(workload, cause, count, &services, scale, INFINITY);
    add_setups(workload, analysis, centre, visit, cause);
    workload->customers += count;
    workload->is_known &= has_class && !isnan(analysis->arrival_rates[visit->row]);
    if (has_class && !analysis->model->classes.items[visit->class_id].is_sourceless)
        add_source(workload, analysis, visit, work);
    else
        workload->of_arrivals = fmax(workload->of_arrivals, 1);
}

static void add_failures(Workload *workload, const Analysis *analysis, const Centre *centre) {
    const Value *uptime = centre->property[ALGSIM_PROPERTY_UPTIME];
    const Value *repair = centre->property[ALGSIM_PROPERTY_REPAIR];
    if (!uptime || (is_number(uptime) && is_number(repair))) return;
    const Sample *whole = analysis->whole;
    const double *sum = whole->batches->rows[centre->row].sum;
    double clock = analysis->results->clock, down = sum[SUM_REPAIR_TIME];
    Sizes uptimes, repairs;
    sizes_of(&uptimes, uptime, NAN);
    double up = sizes_mean(&uptimes);
    if (is_number(uptime) && uptime->number >= clock) return;
    /* A repair of unknown length that was never seen may be as long as the run. */
    sizes_of(&repairs, repair, down > 0 && up > 0 ? up * down / sum[SUM_DUTY_TIME] : clock);

    double count =
        centre->wears ? sum[SUM_BUSY_TIME] / up : sum[SUM_DUTY_TIME] / (up + sizes_mean(&repairs));
    if (!uptimes.count)
        count = fmax(down / sizes_mean(&repairs), UNSEEN_COUNT);
    else if (up > clock && sizes_variability(&uptimes) < 0.8) /* new servers fail less often */
        count = fmin(count, sum[SUM_DUTY_TIME] / clock * sizes_chance_below(&uptimes, clock));
    add(workload, (EventCause){EVENTS_FAILURES, .place = centre->name}, count, &repairs, 1,
        INFINITY);
}

void workload_of(Workload *workload, const Analysis *analysis, size_t index) {
    const Centre *centre = &analysis->model->centres.items[index];
    workload->list.count = 0;
    /* The services alone do not tell how busy the servers of an operated centre are. */
    workload->is_known = analysis->has_flows && !centre->is_operated;
    workload->customers = workload->of_arrivals = workload->unseen_share = 0;
    LIST_EACH (visit, centre->visits) add_visit(workload, analysis, centre, visit);
    add_failures(workload, analysis, centre);
    LIST_EACH (team, centre->teams)
        add_failures(workload, analysis, &analysis->model->teams.items[*team]);
}

bool workload_of_semaphore(Workload *workload, const Analysis *analysis,
                           const PassiveQueue *queue) {
    Sizes holds;
    sizes_of(&holds, NULL, 1);
    double usual = sizes_variability(&holds);
    double scale = take_heaviest_shape(&holds, analysis->model, &(Visit){.class_id = NO_CLASS});
    workload->list.count = 0;
    workload->customers = analysis->whole->batches->rows[queue->row].sum[SUM_ARRIVALS];
    add(workload, (EventCause){EVENTS_SERVICES, .place = queue->name}, workload->customers, &holds,
        scale, INFINITY);
    workload->unseen_share = share_unseen(&holds, workload->customers);
    return sizes_variability(&holds) > usual;
}
