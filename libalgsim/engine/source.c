#include "engine/source.h"

#include "engine/source_steps.h"
#include "engine/stall.h"
#include "model/rules.h"

#include <inttypes.h>
#include <math.h>

/* Arrivals in a row without a gap, from an endless source, that can only mean a frozen clock. */
enum { MOST_GAPLESS = 1000000 };

static void count_gapless(Engine *engine, SourceState *source) {
    if (source->gapless_at != engine->now) source->gapless = 0;
    source->gapless_at = engine->now;
    bool must_end = source->left < INT64_MAX / 2 || source->spec->may_end ||
                    source->gap.value->distribution.kind == ALGSIM_DISTRIBUTION_TRACE;
    if (must_end)
        engine->stalled = 0;
    else if (++source->gapless == MOST_GAPLESS || source->gap.fixed == 0)
        stall_fail_frozen(engine, source->gap.value->line, source->spec->name);
}

Ticks source_next_time(Engine *engine, SourceState *source, Ticks time, Ticks gap) {
    if (source->periods) return periods_next_arrival(engine, source->periods, time);
    if (gap < 0) gap = sampler_next_ticks(engine, &source->gap, &source->owner, NULL);
    if (gap == STREAM_EXHAUSTED) return TICKS_NEVER;
    if (gap == 0) count_gapless(engine, source);
    return time + gap;
}

void source_pause(Engine *engine, SourceState *source) {
    Ticks pause = source->gap.value ? sampler_ticks(engine, &source->gap, &source->owner, NULL) : 0;
    schedule_at(engine, source, engine->now + pause);
}

void source_describe_customer(Engine *engine, SourceState *source, Customer *customer) {
    const Source *spec = source->spec;
    /* An attribute that this class was not given is an error to read. */
    for (size_t slot = 0; slot < engine->model->attribute_names.count; slot++)
        customer->attributes[slot] = NAN;
    if (engine->run->trace) *customer_number(engine, customer) = (double)++engine->customer_serial;
    for (size_t i = 0; i < spec->attributes.count; i++)
        customer->attributes[spec->attributes.items[i].slot] =
            sampler_real(engine, &source->attributes[i], &source->owner, customer);
    if (spec->class_count > 1) {
        customer->class_id = (uint32_t)next_hop_next(&source->lines.next_hop);
        customer->priority = -(double)customer->class_id;
    }
    if (!source->priority.value) return;
    customer->priority = sampler_real(engine, &source->priority, &source->owner, customer);
    if (UNLIKELY(!isfinite(customer->priority)))
        ENFORCE(engine->sim, source->priority.value->line, rule_property, ALGSIM_PROPERTY_PRIORITY,
                customer->priority);
}

static int64_t batch_size(Engine *engine, SourceState *source) {
    double size = sampler_real(engine, &source->batch, &source->owner, NULL);
    if (UNLIKELY(!(size >= 0 && size <= 0x1p53 && size == (double)(int64_t)size)))
        ENFORCE(engine->sim, source->batch.value->line, rule_property, ALGSIM_PROPERTY_BATCH, size);
    return (int64_t)size < source->left ? (int64_t)size : source->left;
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

void source_arrive_in_batch(Engine *engine, SourceState *source) {
    int64_t size = batch_size(engine, source);
    require_room(engine, source->batch.value, size);
    /* Even empty batches must use up the time for following. */
    engine->moves += size == 0;
    for (int64_t i = 0; i < size; i++) enter(engine, source, NULL, SHAPE_ANY);
    schedule_next(engine, source, size);
}

static void open_lines(Engine *engine, SourceState *source) {
    size_t count = source->spec->class_count;
    Target shares = {.selector = ALGSIM_SELECTOR_CHOICE,
                     .index = engine->model->selectors.count,
                     .options = {NEW_ARRAY(&engine->arena, Option, count), count, count}};
    /* A class takes the place of a centre. */
    Target *classes = NEW_ARRAY(&engine->arena, Target, count);
    for (size_t i = 0; i < count; i++) {
        classes[i].destination = (Destination)i;
        shares.options.items[i] = (Option){&classes[i], engine->model->classes.items[i].share};
    }
    selector_init(&source->lines, engine->simd, &engine->arena, engine->run, &shares);
}

static void open_source(Engine *engine, SourceState *source, const Source *spec) {
    const Value *const *property = spec->property;
    double end = value_number(property[ALGSIM_PROPERTY_END], INFINITY),
           limit = value_number(property[ALGSIM_PROPERTY_LIMIT], INFINITY);
    source->spec = spec;
    source->next_hop = routing_next_hop_of(engine, &spec->edges, &source->own_hop);
    source->owner = (Owner){.declaration = spec->declaration};
    source->end =
        end * engine->scale < (double)TICKS_FAR ? clock_ticks(engine->scale, end) : TICKS_NEVER - 1;
    source->left = spec->closed ? 0 : limit < INFINITY ? (int64_t)limit : INT64_MAX;
    sampler_init(engine, &source->batch, property[ALGSIM_PROPERTY_BATCH], &source->owner,
                 ALGSIM_PROPERTY_BATCH, 0);
    sampler_init(engine, &source->priority, property[ALGSIM_PROPERTY_PRIORITY], &source->owner,
                 ALGSIM_PROPERTY_PRIORITY, 0);
    source->attributes = NEW_ARRAY(&engine->arena, ValueSampler, spec->attributes.count);
    for (size_t i = 0; i < spec->attributes.count; i++) {
        const Attribute *attribute = &spec->attributes.items[i];
        sampler_init(engine, &source->attributes[i], attribute->value, &source->owner,
                     USE_ATTRIBUTE, (size_t)attribute->slot);
    }
    source->is_computed = property[ALGSIM_PROPERTY_INTERVAL] &&
                          property[ALGSIM_PROPERTY_INTERVAL]->kind == VALUE_FUNCTION;
    source->is_lone = engine->model->sources.count == 1 && !spec->closed && !engine->processes;
    source->gap.fixed = -1;
    if (spec->class_count > 1) open_lines(engine, source);
    source->is_simple = !source->batch.value && engine->customer_size == sizeof(Customer) &&
                        spec->class_count == 1 && !source->priority.value;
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

static void start_population(Engine *engine, SourceState *source) {
    const Source *spec = source->spec;
    const Value *size = spec->property[ALGSIM_PROPERTY_SIZE];
    require_room(engine, size, (int64_t)size->number);
    sampler_init(engine, &source->gap, spec->property[ALGSIM_PROPERTY_PAUSE], &source->owner,
                 ALGSIM_PROPERTY_PAUSE, 0);
    for (size_t i = 0; i < spec->class_count; i++)
        engine->class_totals[spec->first_class + i].population = source;
    for (int64_t i = 0; i < (int64_t)size->number; i++) source_pause(engine, source);
}

void source_start(Engine *engine, SourceState *source, const Source *spec) {
    open_source(engine, source, spec);
    if (spec->closed) {
        start_population(engine, source);
        return;
    }
    const Value *rate = spec->property[ALGSIM_PROPERTY_RATE],
                *opening = spec->property[ALGSIM_PROPERTY_START];
    Ticks start = clock_ticks(engine->scale, value_number(opening, 0));
    if (!source->left || (rate && rate->kind == VALUE_NUMBER && rate->number == 0)) return;
    if (!rate)
        sampler_init(engine, &source->gap, spec->property[ALGSIM_PROPERTY_INTERVAL], &source->owner,
                     ALGSIM_PROPERTY_INTERVAL, 0);
    else if (rate->kind == VALUE_NUMBER)
        sampler_init(engine, &source->gap, intervals_at_rate(engine, rate), &source->owner,
                     ALGSIM_PROPERTY_RATE, 0);
    else
        source->periods = periods_open(engine, spec->declaration, &rate->schedule, start);

    if (start == TICKS_FAR || (opening && !rate))
        schedule_at(engine, source, start);
    else
        schedule_after(engine, source, start);
}
