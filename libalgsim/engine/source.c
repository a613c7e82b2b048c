#include "engine/source.h"

#include "engine/customer.h"
#include "engine/impasse.h"
#include "engine/meter.h"
#include "engine/routing.h"
#include "engine/selector.h"
#include "model/rules.h"

#include <inttypes.h>
#include <math.h>

/* Arrivals in a row without a gap, from an endless source, that can only mean a frozen clock. */
enum { MOST_GAPLESS = 1000000 };

/* Poisson arrivals at a rate that changes by period. */
typedef struct Periods {
    const Schedule *schedule;
    Stream unit_exponential;
    size_t current;
    Ticks current_end;
    Ticks cycle;           /* 0 if it does not repeat */
    double cycle_arrivals; /* expected in one cycle */
} Periods;

struct Inlet {
    Supply gap; /* intervalo, pausa, or the intervals of a constant taxa */
    Ticks end;
    int64_t left, gapless;
    bool is_simple; /* one at a time, of one class, with nothing to evaluate */
    const Source *source;
    Owner owner;
    Periods *periods;
    Supply batch, priority, *attributes;
    Chooser lines;
};

const Source *source_of(const Inlet *inlet) { return inlet->source; }

static Ticks period_length(const Engine *engine, const Periods *periods) {
    return clock_ticks(engine->scale, periods->schedule->lengths[periods->current]);
}

static void enter_next_period(const Engine *engine, Periods *periods) {
    periods->current = (periods->current + 1) % periods->schedule->count;
    periods->current_end += period_length(engine, periods);
}

static void skip_cycles(Periods *periods, Ticks *time, Ticks length) {
    *time += length;
    periods->current_end += length;
}

/* Spends one unit exponential at each period's rate in turn, which is exact across boundaries. */
static Ticks next_by_period(Engine *engine, Periods *periods, Ticks time) {
    const Schedule *schedule = periods->schedule;
    double needed = stream_next(&periods->unit_exponential).real;
    if (periods->cycle && needed > periods->cycle_arrivals) {
        if (periods->cycle_arrivals == 0) return TICKS_NEVER;
        double cycles = floor(needed / periods->cycle_arrivals);
        if (cycles * (double)periods->cycle >= (double)(TICKS_FAR - periods->current_end))
            return TICKS_FAR;
        skip_cycles(periods, &time, (Ticks)cycles * periods->cycle);
        needed = fmax(needed - cycles * periods->cycle_arrivals, 0);
    }
    for (;; enter_next_period(engine, periods)) {
        double rate = schedule->levels[periods->current];
        double expected = rate * (double)(periods->current_end - time) * engine->unit;
        if (needed < expected) return time + clock_ticks(engine->scale, needed / rate);
        if (periods->current_end >= TICKS_FAR)
            return rate == 0 && schedule->lengths[periods->current] == INFINITY ? TICKS_NEVER
                                                                                : TICKS_FAR;
        needed -= expected;
        time = periods->current_end;
    }
}

static Periods *open_periods(Engine *engine, const Inlet *inlet, const Schedule *schedule,
                             Ticks start) {
    static const double one = 1;
    static const Distribution unit_exponential = {ALGSIM_DISTRIBUTION_EXPONENTIAL, &one, 1, NULL};
    Periods *periods = NEW(&engine->arena, Periods);
    periods->schedule = schedule;
    stream_open_on(
        engine->simd, &periods->unit_exponential, &engine->arena,
        run_stream_key(engine->run, inlet->owner.declaration, 0, ALGSIM_PROPERTY_RATE, 0),
        &unit_exponential, 0);
    for (; periods->current < schedule->count && periods->cycle < TICKS_FAR; periods->current++) {
        periods->cycle += period_length(engine, periods);
        periods->cycle_arrivals +=
            schedule->levels[periods->current] * schedule->lengths[periods->current];
    }
    if (periods->cycle >= TICKS_FAR) periods->cycle = 0;
    periods->current = 0;
    periods->current_end =
        period_length(engine, periods) + (periods->cycle ? start - start % periods->cycle : 0);
    while (periods->current_end <= start && periods->current_end < TICKS_FAR)
        enter_next_period(engine, periods);
    return periods;
}

static void count_gapless(Engine *engine, Inlet *inlet) {
    bool must_end = inlet->left < INT64_MAX / 2 || inlet->source->may_end ||
                    inlet->gap.value->distribution.kind == ALGSIM_DISTRIBUTION_TRACE;
    if (must_end)
        engine->stalled = 0;
    else if (++inlet->gapless == MOST_GAPLESS || inlet->gap.fixed == 0)
        impasse_fail_frozen(engine, inlet->gap.value->line, inlet->source->name);
}

ALWAYS_INLINE void schedule_at(Engine *engine, Inlet *inlet, Ticks time) {
    if (LIKELY(time <= inlet->end)) events_add(&engine->events, time, EVENT_ARRIVAL, inlet);
}

ALWAYS_INLINE void schedule_after(Engine *engine, Inlet *inlet, Ticks time) {
    if (UNLIKELY(inlet->periods)) {
        schedule_at(engine, inlet, next_by_period(engine, inlet->periods, time));
        return;
    }
    Ticks gap = supply_ticks(engine, &inlet->gap, &inlet->owner, NULL);
    if (UNLIKELY(gap == STREAM_EXHAUSTED)) return;
    if (UNLIKELY(gap == 0))
        count_gapless(engine, inlet);
    else
        inlet->gapless = 0;
    schedule_at(engine, inlet, time + gap);
}

void source_pause(Engine *engine, Inlet *inlet) {
    Ticks pause = inlet->gap.value ? supply_ticks(engine, &inlet->gap, &inlet->owner, NULL) : 0;
    schedule_at(engine, inlet, engine->now + pause);
}

static void describe_customer(Engine *engine, Inlet *inlet, Customer *customer) {
    const Source *source = inlet->source;
    /* An attribute that this class was not given is an error to read. */
    for (size_t slot = 0; slot < engine->model->attribute_names.count; slot++)
        customer->attributes[slot] = NAN;
    if (engine->run->trace) *customer_number(engine, customer) = (double)++engine->customer_serial;
    for (size_t i = 0; i < source->attributes.count; i++)
        customer->attributes[source->attributes.items[i].slot] =
            supply_real(engine, &inlet->attributes[i], &inlet->owner, customer);
    if (source->class_count > 1) {
        customer->customers = (uint32_t)inlet->lines.pick(&inlet->lines);
        customer->priority = -(double)customer->customers;
    }
    if (!inlet->priority.value) return;
    customer->priority = supply_real(engine, &inlet->priority, &inlet->owner, customer);
    if (UNLIKELY(!isfinite(customer->priority)))
        ENFORCE(engine->sim, inlet->priority.value->line, rule_property, ALGSIM_PROPERTY_PRIORITY,
                customer->priority);
}

ALWAYS_INLINE void enter(Engine *engine, Inlet *inlet) {
    Customer *customer = customer_new(engine, ROLE_CUSTOMER, (uint32_t)inlet->source->first_class);
    customer->entered = engine->now;
    customer->priority = 0;
    if (!inlet->is_simple) describe_customer(engine, inlet, customer);
    Flow *flow = &engine->flows[customer->customers];
    gauge_move(&flow->present, engine->now, 1);
    customer->trip = flow->tally;
    if (LIKELY(flow->tally)) {
        flow->tally->sum[SUM_ARRIVALS] += 1;
        engine->followed++;
        engine->entries++;
    }
    routing_send(engine, customer, &inlet->source->arrows, &inlet->owner);
    if (UNLIKELY(engine->entries == engine->entry_edge)) meter_pass_entry_edge(engine);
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

void source_arrive(Engine *engine, Inlet *inlet) {
    int64_t size = 1;
    if (UNLIKELY(inlet->batch.value))
        require_room(engine, inlet->batch.value, size = batch_size(engine, inlet));
    /* Arrivals that reach no centre must use up the time for following too. */
    int64_t moves = engine->moves;
    for (int64_t i = 0; i < size; i++) enter(engine, inlet);
    engine->moves += engine->moves == moves;
    if (inlet->source->closed) return;
    inlet->left -= size;
    if (LIKELY(inlet->left > 0)) schedule_after(engine, inlet, engine->now);
}

static void open_lines(Engine *engine, Inlet *inlet) {
    size_t count = inlet->source->class_count;
    Target shares = {.selector = ALGSIM_SELECTOR_CHOICE,
                     .index = engine->model->selectors.count,
                     .options = {NEW_ARRAY(&engine->arena, Option, count), count, count}};
    for (size_t i = 0; i < count; i++)
        shares.options.items[i].probability = engine->model->classes.items[i].share;
    selector_init(&inlet->lines, engine->simd, &engine->arena, engine->run, &shares);
}

static Inlet *open_inlet(Engine *engine, const Source *source) {
    const Value *const *property = source->property;
    Inlet *inlet = NEW(&engine->arena, Inlet);
    double end = value_number(property[ALGSIM_PROPERTY_END], INFINITY),
           limit = value_number(property[ALGSIM_PROPERTY_LIMIT], INFINITY);
    inlet->source = source;
    inlet->owner = (Owner){.declaration = source->declaration};
    inlet->end =
        end * engine->scale < (double)TICKS_FAR ? clock_ticks(engine->scale, end) : TICKS_NEVER - 1;
    inlet->left = limit < INFINITY ? (int64_t)limit : INT64_MAX;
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
    if (source->class_count > 1) open_lines(engine, inlet);
    inlet->is_simple = engine->customer_size == sizeof(Customer) && source->class_count == 1 &&
                       !inlet->priority.value;
    return inlet;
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

void source_start(Engine *engine, const Source *source) {
    Inlet *inlet = open_inlet(engine, source);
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
        inlet->periods = open_periods(engine, inlet, &rate->schedule, start);

    if (start == TICKS_FAR || (opening && !rate))
        schedule_at(engine, inlet, start);
    else
        schedule_after(engine, inlet, start);
}
