#include "engine/source.h"

#include "engine/impasse.h"
#include "engine/source_steps.h"
#include "model/rules.h"

#include <inttypes.h>
#include <math.h>

/* Arrivals in a row without a gap, from an endless source, that can only mean a frozen clock. */
enum { MOST_GAPLESS = 1000000 };

static void count_gapless(Engine *engine, Inlet *inlet) {
    if (inlet->gapless_at != engine->now) inlet->gapless = 0;
    inlet->gapless_at = engine->now;
    bool must_end = inlet->left < INT64_MAX / 2 || inlet->source->may_end ||
                    inlet->gap.value->distribution.kind == ALGSIM_DISTRIBUTION_TRACE;
    if (must_end)
        engine->stalled = 0;
    else if (++inlet->gapless == MOST_GAPLESS || inlet->gap.fixed == 0)
        impasse_fail_frozen(engine, inlet->gap.value->line, inlet->source->name);
}

Ticks source_next_time(Engine *engine, Inlet *inlet, Ticks time, Ticks gap) {
    if (inlet->periods) return periods_next_arrival(engine, inlet->periods, time);
    if (gap < 0) gap = supply_next_ticks(engine, &inlet->gap, &inlet->owner, NULL);
    if (gap == STREAM_EXHAUSTED) return TICKS_NEVER;
    if (gap == 0) count_gapless(engine, inlet);
    return time + gap;
}

void source_pause(Engine *engine, Inlet *inlet) {
    Ticks pause = inlet->gap.value ? supply_ticks(engine, &inlet->gap, &inlet->owner, NULL) : 0;
    schedule_at(engine, inlet, engine->now + pause);
}

void source_describe_customer(Engine *engine, Inlet *inlet, Customer *customer) {
    const Source *source = inlet->source;
    /* An attribute that this class was not given is an error to read. */
    for (size_t slot = 0; slot < engine->model->attribute_names.count; slot++)
        customer->attributes[slot] = NAN;
    if (engine->run->trace) *customer_number(engine, customer) = (double)++engine->customer_serial;
    for (size_t i = 0; i < source->attributes.count; i++)
        customer->attributes[source->attributes.items[i].slot] =
            supply_real(engine, &inlet->attributes[i], &inlet->owner, customer);
    if (source->class_count > 1) {
        customer->customers = (uint32_t)way_next(&inlet->lines.way);
        customer->priority = -(double)customer->customers;
    }
    if (!inlet->priority.value) return;
    customer->priority = supply_real(engine, &inlet->priority, &inlet->owner, customer);
    if (UNLIKELY(!isfinite(customer->priority)))
        ENFORCE(engine->sim, inlet->priority.value->line, rule_property, ALGSIM_PROPERTY_PRIORITY,
                customer->priority);
}

static int64_t batch_size(Engine *engine, Inlet *inlet) {
    double size = supply_real(engine, &inlet->batch, &inlet->owner, NULL);
    if (UNLIKELY(!(size >= 0 && size <= 0x1p53 && size == (double)(int64_t)size)))
        ENFORCE(engine->sim, inlet->batch.value->line, rule_property, ALGSIM_PROPERTY_BATCH, size);
    return (int64_t)size < inlet->left ? (int64_t)size : inlet->left;
}

static void require_room(Engine *engine, const Value *value, int64_t customers) {
    if (customers > engine->run->max_present)
        FAIL(engine->sim, value->line,
             "%" PRId64 " clientes de uma vez passam do limite de %" PRId64
             " presentes (--max-present)",
             "%" PRId64 " customers at once exceed the limit of %" PRId64
             " present (--max-present)",
             customers, engine->run->max_present);
}

void source_arrive_in_batch(Engine *engine, Inlet *inlet) {
    int64_t size = batch_size(engine, inlet);
    require_room(engine, inlet->batch.value, size);
    /* Even empty batches must use up the time for following. */
    engine->moves += size == 0;
    for (int64_t i = 0; i < size; i++) enter(engine, inlet, NULL, SHAPE_ANY);
    schedule_next(engine, inlet, size);
}

static void open_lines(Engine *engine, Inlet *inlet) {
    size_t count = inlet->source->class_count;
    Target shares = {.selector = ALGSIM_SELECTOR_CHOICE,
                     .index = engine->model->selectors.count,
                     .options = {NEW_ARRAY(&engine->arena, Option, count), count, count}};
    /* A class takes the place of a centre. */
    Target *classes = NEW_ARRAY(&engine->arena, Target, count);
    for (size_t i = 0; i < count; i++) {
        classes[i].destination = (Destination)i;
        shares.options.items[i] = (Option){&classes[i], engine->model->classes.items[i].share};
    }
    selector_init(&inlet->lines, engine->simd, &engine->arena, engine->run, &shares);
}

static void open_inlet(Engine *engine, Inlet *inlet, const Source *source) {
    const Value *const *property = source->property;
    double end = value_number(property[ALGSIM_PROPERTY_END], INFINITY),
           limit = value_number(property[ALGSIM_PROPERTY_LIMIT], INFINITY);
    inlet->source = source;
    inlet->way = routing_way_of(engine, &source->arrows, &inlet->own_way);
    inlet->owner = (Owner){.declaration = source->declaration};
    inlet->end =
        end * engine->scale < (double)TICKS_FAR ? clock_ticks(engine->scale, end) : TICKS_NEVER - 1;
    inlet->left = source->closed ? 0 : limit < INFINITY ? (int64_t)limit : INT64_MAX;
    supply_init(engine, &inlet->batch, property[ALGSIM_PROPERTY_BATCH], &inlet->owner,
                ALGSIM_PROPERTY_BATCH, 0);
    supply_init(engine, &inlet->priority, property[ALGSIM_PROPERTY_PRIORITY], &inlet->owner,
                ALGSIM_PROPERTY_PRIORITY, 0);
    inlet->attributes = NEW_ARRAY(&engine->arena, Supply, source->attributes.count);
    for (size_t i = 0; i < source->attributes.count; i++) {
        const Attribute *attribute = &source->attributes.items[i];
        supply_init(engine, &inlet->attributes[i], attribute->value, &inlet->owner, USE_ATTRIBUTE,
                    (size_t)attribute->slot);
    }
    inlet->is_computed = property[ALGSIM_PROPERTY_INTERVAL] &&
                         property[ALGSIM_PROPERTY_INTERVAL]->kind == VALUE_FUNCTION;
    inlet->is_lone = engine->model->sources.count == 1 && !source->closed && !engine->processes;
    inlet->gap.fixed = -1;
    if (source->class_count > 1) open_lines(engine, inlet);
    inlet->is_simple = !inlet->batch.value && engine->customer_size == sizeof(Customer) &&
                       source->class_count == 1 && !inlet->priority.value;
}

static const Value *intervals_at_rate(Engine *engine, const Value *rate) {
    double *mean = NEW(&engine->arena, double);
    *mean = 1 / rate->number;
    Value *intervals = NEW(&engine->arena, Value);
    *intervals = (Value){.kind = VALUE_DISTRIBUTION,
                         .line = rate->line,
                         .distribution = {ALGSIM_DISTRIBUTION_EXPONENTIAL, mean, 1, NULL}};
    return intervals;
}

static void start_population(Engine *engine, Inlet *inlet) {
    const Source *source = inlet->source;
    const Value *size = source->property[ALGSIM_PROPERTY_SIZE];
    require_room(engine, size, (int64_t)size->number);
    supply_init(engine, &inlet->gap, source->property[ALGSIM_PROPERTY_PAUSE], &inlet->owner,
                ALGSIM_PROPERTY_PAUSE, 0);
    for (size_t i = 0; i < source->class_count; i++)
        engine->flows[source->first_class + i].population = inlet;
    for (int64_t i = 0; i < (int64_t)size->number; i++) source_pause(engine, inlet);
}

void source_start(Engine *engine, Inlet *inlet, const Source *source) {
    open_inlet(engine, inlet, source);
    if (source->closed) {
        start_population(engine, inlet);
        return;
    }
    const Value *rate = source->property[ALGSIM_PROPERTY_RATE],
                *opening = source->property[ALGSIM_PROPERTY_START];
    Ticks start = clock_ticks(engine->scale, value_number(opening, 0));
    if (!inlet->left || (rate && rate->kind == VALUE_NUMBER && rate->number == 0)) return;
    if (!rate)
        supply_init(engine, &inlet->gap, source->property[ALGSIM_PROPERTY_INTERVAL], &inlet->owner,
                    ALGSIM_PROPERTY_INTERVAL, 0);
    else if (rate->kind == VALUE_NUMBER)
        supply_init(engine, &inlet->gap, intervals_at_rate(engine, rate), &inlet->owner,
                    ALGSIM_PROPERTY_RATE, 0);
    else
        inlet->periods = periods_open(engine, source->declaration, &rate->schedule, start);

    if (start == TICKS_FAR || (opening && !rate))
        schedule_at(engine, inlet, start);
    else
        schedule_after(engine, inlet, start);
}
