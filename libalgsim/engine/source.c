#include "engine/source.h"

#include "engine/source_steps.h"
#include "engine/stall.h"
#include "model/rules.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* Arrivals in a row without a gap, from an endless source, that can only mean a frozen clock. */
enum { MOST_GAPLESS = 1000000 };

/* The files that a source reads with traco. Row n of each belongs to its nth arrival. */
typedef struct Rows {
    size_t current, count;
    LIST(const DataColumn *) files; /* a column of each */
} Rows;

/* Each arrival spends one unit exponential at the rates that hold in turn. */
typedef struct FollowedRate {
    Stream unit_exponential;
    double rate, needed; /* as they were at: */
    Ticks since;
    EventSlot slot; /* of the source's one pending event, which is */
    enum { DUE_ARRIVAL, DUE_PERIOD, DUE_NOW } due;
} FollowedRate;

bool source_reads(const SourceState *source, const DataColumn *data) {
    if (!source->rows) return false;
    LIST_EACH (known, source->rows->files)
        if (*known == data || strcmp((*known)->file, data->file) == 0) return true;
    return false;
}

size_t source_read_row(Engine *engine, SourceState *source, const DataColumn *data) {
    Rows *rows = source->rows;
    if (!rows) return NO_ROW;
    if (!source_reads(source, data)) ARENA_PUSH(&engine->arena, rows->files, data);
    if (data->count < rows->count) rows->count = data->count;
    return rows->current;
}

static void follow_rate(Engine *engine, SourceState *source) {
    FollowedRate *followed = source->followed;
    const Value *value = source->gap.value;
    double spent = followed->rate * (double)(engine->now - followed->since) * engine->unit;
    Level level = program_level(engine, value, &source->owner);
    ENFORCE(engine->sim, value->line, rule_property, ALGSIM_PROPERTY_RATE, level.value);
    followed->needed = fmax(followed->needed - spent, 0);
    followed->since = engine->now;
    followed->rate = level.value;
    events_cancel(&engine->events, &followed->slot);
    Ticks arrival = level.value > 0
                        ? engine->now + resolution_ticks(engine, &source->gap.resolution,
                                                         followed->needed / level.value)
                        : TICKS_NEVER;
    followed->due = arrival < level.until ? DUE_ARRIVAL : DUE_PERIOD;
    Ticks time = followed->due == DUE_ARRIVAL ? arrival : level.until;
    if (time <= source->end && level.highest > 0)
        followed->slot = events_add(&engine->events, time, EVENT_ARRIVAL, source);
}

static void draw_needed(Engine *engine, FollowedRate *followed) {
    followed->needed = stream_next(&followed->unit_exponential).real;
    followed->since = engine->now;
}

void source_reconsider(Engine *engine, SourceState *source) {
    FollowedRate *followed = source->followed;
    if (!followed || followed->due == DUE_NOW || source->left <= 0 || engine->now > source->end)
        return;
    events_cancel(&engine->events, &followed->slot);
    followed->due = DUE_NOW;
    followed->slot = events_add(&engine->events, engine->now, EVENT_ARRIVAL, source);
}

static void open_followed_rate(Engine *engine, SourceState *source, const Value *rate,
                               Ticks start) {
    FollowedRate *followed = source->followed = NEW(&engine->arena, FollowedRate);
    sampler_init(engine, &source->gap, rate, &source->owner, ALGSIM_PROPERTY_RATE, 0);
    stream_open_variate(
        engine->simd, &followed->unit_exponential, &engine->arena,
        run_stream_key(engine->run, source->spec->declaration, 0, ALGSIM_PROPERTY_RATE, 0),
        VARIATE_EXPONENTIAL);
    draw_needed(engine, followed);
    source->is_general = true;
    source->is_simple = source->is_lone = false;
    /* Until the source opens, no change of the variables needs another event. */
    followed->due = DUE_NOW;
    if (start <= source->end) events_add(&engine->events, start, EVENT_ARRIVAL, source);
}

static void count_gapless(Engine *engine, SourceState *source) {
    if (source->gapless_at != engine->now) source->gapless = 0;
    source->gapless_at = engine->now;
    bool must_end =
        source->left < INT64_MAX / 2 || (source->spec->may_end && !source->spec->closed);
    if (must_end)
        engine->stalled = 0;
    else if (++source->gapless == MOST_GAPLESS || source->gap.fixed == 0)
        stall_fail_frozen(engine, source->gap.value->line, source->spec->name);
}

Ticks source_next_time(Engine *engine, SourceState *source, Ticks time, Ticks gap) {
    if (source->periods) return periods_next(source->periods, time);
    if (gap < 0) gap = sampler_next_ticks(engine, &source->gap, &source->owner, NULL);
    if (gap == STREAM_EXHAUSTED) return TICKS_NEVER;
    if (gap == 0) count_gapless(engine, source);
    return time + gap;
}

void source_pause(Engine *engine, SourceState *source, const Customer *member) {
    Ticks pause = member && source->pauses_on_entry ? member->pause
                  : source->gap.value ? sampler_ticks(engine, &source->gap, &source->owner, NULL)
                                      : 0;
    if (pause != STREAM_EXHAUSTED) schedule_at(engine, source, engine->now + pause);
}

void source_describe_customer(Engine *engine, SourceState *source, Customer *customer) {
    const Source *spec = source->spec;
    /* An attribute that this class was not given is an error to read. */
    for (size_t slot = 0; slot < engine->model->attribute_names.count; slot++)
        customer->attributes[slot] = NAN;
    if (source->rows) customer->attributes[engine->model->row_slot] = (double)source->rows->current;
    if (engine->run->trace) *customer_number(engine, customer) = (double)++engine->customer_serial;
    for (size_t i = 0; i < spec->attributes.count; i++)
        customer->attributes[spec->attributes.items[i].slot] =
            sampler_real(engine, &source->attributes[i], &source->owner, customer);
    if (spec->class_count > 1) {
        customer->class_id = customer->trip_class =
            (uint32_t)next_hop_next(&source->lines.next_hop);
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

void source_arrive_general(Engine *engine, SourceState *source) {
    FollowedRate *followed = source->followed;
    if (followed) followed->slot = 0;
    if (followed && followed->due != DUE_ARRIVAL) {
        engine->steps++;
        follow_rate(engine, source);
        return;
    }
    int64_t size = source->batch.value ? batch_size(engine, source) : 1;
    if (source->batch.value) require_room(engine, source->batch.value, size);
    /* Even empty batches must use up the time for following. */
    engine->moves += size == 0;
    for (int64_t i = 0; i < size; i++) enter(engine, source, NULL, SHAPE_ANY);
    if (source->rows && ++source->rows->current >= source->rows->count) source->left = 0;
    if (!followed) {
        schedule_next(engine, source, size);
    } else if ((source->left -= size) > 0) {
        draw_needed(engine, followed);
        follow_rate(engine, source);
    } else {
        events_cancel(&engine->events, &followed->slot);
    }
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
    /* A lone arrival goes last in its instant, so it must not tie with the review of a batch. */
    source->is_lone = engine->model->sources.count == 1 && !spec->closed && !engine->processes &&
                      (!engine->model->has_operations || property[ALGSIM_PROPERTY_RATE]);
    source->gap.fixed = -1;
    if (spec->class_count > 1)
        selector_init_lines(&source->lines, engine->simd, &engine->arena, engine->run);
    if (engine->model->replays_traces && spec->may_end && !spec->closed) {
        source->rows = NEW(&engine->arena, Rows);
        source->rows->count = SIZE_MAX;
    }
    source->is_general = source->batch.value || source->rows;
    source->is_simple = !source->is_general && engine->job_offset == sizeof(Customer) &&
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
    source->pauses_on_entry =
        spec->property[ALGSIM_PROPERTY_PAUSE] && source_draws_pause_on_entry(spec);
    sampler_init(engine, &source->gap, spec->property[ALGSIM_PROPERTY_PAUSE], &source->owner,
                 ALGSIM_PROPERTY_PAUSE, 0);
    for (size_t i = 0; i < spec->class_count; i++)
        engine->class_totals[spec->first_class + i].population = source;
    for (int64_t i = 0; i < (int64_t)size->number; i++) source_pause(engine, source, NULL);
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
    if (rate && rate->kind == VALUE_NUMBER && rate->number == 0) source->left = 0;
    if (!source->left) return;
    if (rate && rate->kind == VALUE_FUNCTION) {
        open_followed_rate(engine, source, rate, start);
        return;
    }
    if (!rate)
        sampler_init(engine, &source->gap, spec->property[ALGSIM_PROPERTY_INTERVAL], &source->owner,
                     ALGSIM_PROPERTY_INTERVAL, 0);
    else if (rate->kind == VALUE_NUMBER)
        sampler_init(engine, &source->gap, intervals_at_rate(engine, rate), &source->owner,
                     ALGSIM_PROPERTY_RATE, 0);
    else
        source->periods =
            periods_new(engine->simd, &engine->arena,
                        run_stream_key(engine->run, spec->declaration, 0, ALGSIM_PROPERTY_RATE, 0),
                        &rate->schedule, engine->scale, start);

    /* inicio takes the place of the first row's interval, which still tells which file is read. */
    if (source->rows && opening && !rate &&
        (source->is_computed || value_is_trace(source->gap.value)))
        sampler_next_ticks(engine, &source->gap, &source->owner, NULL);
    if (start == TICKS_FAR || (opening && !rate))
        schedule_at(engine, source, start);
    else
        schedule_after(engine, source, start);
}
