#include "engine/sampler.h"

#include "engine/customer.h"
#include "engine/engine.h"
#include "engine/queries.h"
#include "engine/servers.h"
#include "engine/source.h"
#include "model/rules.h"
#include "random/draws.h"

#include <math.h>

/* A process may be in the middle of its own code, so what it had is put back. */
typedef struct NestedCall {
    Caller caller;
    const Caller *outer;
    uint64_t outer_draws;
    Level *level;    /* in program_level; else NULL */
    bool is_waiting; /* it is a servico or a paciencia, so the customer has yet to be served */
    size_t row;      /* that the customer reserved for this value, or NO_ROW */
} NestedCall;

static inline void enter_program(Engine *engine, NestedCall *call, const Owner *owner,
                                 Customer *customer) {
    Draws *draws = engine->sim->draws;
    *call =
        (NestedCall){{customer, owner->centre}, engine->caller, draws->owner, NULL, false, NO_ROW};
    engine->caller = &call->caller;
    draws->owner = draws_owner(owner->declaration, owner->member);
    draws->model = engine->model;
}

static inline void leave_program(Engine *engine, const NestedCall *call) {
    engine->caller = call->outer;
    engine->sim->draws->owner = call->outer_draws;
}

double program_evaluate(Engine *engine, AlgSimFunction function, const Owner *owner,
                        Customer *customer) {
    NestedCall call;
    enter_program(engine, &call, owner, customer);
    double value = function(engine->sim);
    leave_program(engine, &call);
    return value;
}

void program_execute(Engine *engine, AlgSimProcedure procedure, const Owner *owner,
                     Customer *customer) {
    NestedCall call;
    enter_program(engine, &call, owner, customer);
    procedure(engine->sim);
    leave_program(engine, &call);
}

Level program_level(Engine *engine, const Value *value, const Owner *owner) {
    Level level = {.until = TICKS_NEVER};
    NestedCall call;
    enter_program(engine, &call, owner, NULL);
    call.level = &level;
    level.value = value->function(engine->sim);
    leave_program(engine, &call);
    level.highest = fmax(level.highest, level.value);
    return level;
}

double algsim_period_level(AlgSim *sim, AlgSimProperty property, const double *lengths,
                           int length_count, const double *levels, int level_count, int line) {
    const Engine *engine = running_engine(sim, line);
    size_t count = (size_t)level_count, step = length_count > 1, current = 0;
    ENFORCE(sim, line, rule_periods, property, lengths, (size_t)length_count, levels, count);
    Ticks cycle = 0;
    for (size_t i = 0; i < count && cycle < TICKS_FAR; i++)
        cycle += clock_ticks(engine->scale, lengths[i * step]);
    if (!cycle) clock_refuse(sim, lengths[0], line);
    Ticks end = engine->now - engine->now % cycle;
    while ((end += clock_ticks(engine->scale, lengths[current * step])) <= engine->now) current++;
    Level *level = engine->caller ? CONTAINER_OF(engine->caller, NestedCall, caller)->level : NULL;
    if (!level) return levels[current];
    if (end < TICKS_FAR) level->until = end;
    for (size_t i = cycle < TICKS_FAR ? 0 : current; i < count; i++)
        level->highest = fmax(level->highest, levels[i]);
    return levels[current];
}

/* A visit joins the customer's own sum only when it gives up its place. */
static Ticks wait_at_caller(const Engine *engine, const Caller *caller) {
    const Customer *customer = caller->customer;
    if (!caller->centre) return 0;
    if (CONTAINER_OF(caller, NestedCall, caller)->is_waiting)
        return engine->now - customer->arrived;
    Ticks wait = customer->since - customer->arrived - customer->work;
    return customer->holding && customer->outlet == ALGSIM_OUTLET_SERVED && wait > 0 ? wait : 0;
}

Ticks program_wait_so_far(Engine *engine) {
    const Caller *caller = engine->caller;
    const Process *process = caller ? NULL : engine->running;
    const Customer *customer = caller ? caller->customer : NULL;
    Ticks wait = caller ? wait_at_caller(engine, caller) : 0;
    for (;;) {
        if (process) {
            wait += engine->process_calls->waited(process);
            customer = engine->process_calls->customer(process);
        }
        if (!customer) return wait;
        wait += customer->waited;
        if (customer->role == ROLE_CUSTOMER) return wait;
        process = customer->role == ROLE_COPY ? NULL : customer->process;
        if (!process) customer = customer->parent;
    }
}

const Model *engine_model(const Engine *engine) { return engine->model; }

void algsim_variables_changed(AlgSim *sim) {
    Engine *engine = sim->engine;
    if (!engine) return;
    LIST_EACH (index, engine->model->following_centres)
        servers_reconsider(engine, &engine->centres[*index]);
    LIST_EACH (index, engine->model->following_teams)
        servers_reconsider(engine, &engine->teams[*index]);
    if (!engine->sources) return; /* they have yet to start */
    LIST_EACH (index, engine->model->following_sources)
        source_reconsider(engine, &engine->sources[*index]);
}

OwnRow sampler_own_row(const Engine *engine) {
    const Model *model = engine->model;
    const Customer *customer = customer_at_hand(engine);
    if (customer)
        return (OwnRow){&engine->sources[model->classes.items[customer->trip_class].source],
                        (size_t)customer->attributes[model->row_slot]};
    const Customer *visitor = engine->caller ? engine->caller->customer : NULL;
    const Process *task = !engine->caller                            ? engine->running
                          : visitor && visitor->role >= ROLE_VISITOR ? visitor->process
                                                                     : NULL;
    return task ? engine->process_calls->inherited_row(task) : (OwnRow){0};
}

/* The row of this file that belongs to the arrival being made or served; NO_ROW where none does. */
static size_t owned_row(Engine *engine, const DataColumn *data) {
    if (!engine || !engine->model->replays_traces) return NO_ROW;
    const Model *model = engine->model;
    AlgSimName name = draws_declaration(engine->sim->draws);
    if (name != ALGSIM_NO_NAME && model->declarations.items[name].kind == DECLARED_SOURCE)
        return source_read_row(engine, &engine->sources[model->declarations.items[name].first],
                               data);
    OwnRow own = sampler_own_row(engine);
    return own.source && source_reads(own.source, data) ? own.row : NO_ROW;
}

void sampler_reserve_row(Engine *engine, const ValueSampler *service, Customer *customer) {
    if (!service->value || !service->value->row_site) return;
    size_t row = (*draws_cursor(engine->sim->draws, service->value->row_site - 1, NULL))++;
    customer->attributes[engine->model->row_slot + 1] = (double)row;
}

static void use_reserved_row(const Engine *engine, NestedCall *call, const Value *value) {
    if (value->row_site && call->caller.centre->features & FEATURE_RESERVES_ROWS)
        call->row = (size_t)call->caller.customer->attributes[engine->model->row_slot + 1];
}

/* `site` and `subject` tell the written traco from the others. */
static double read_trace(AlgSim *sim, int site, const void *subject, const DataColumn *data,
                         int line) {
    size_t row = owned_row(sim->engine, data);
    if (row == NO_ROW && sim->engine && sim->engine->caller)
        row = CONTAINER_OF(sim->engine->caller, NestedCall, caller)->row;
    if (row == NO_ROW) row = (*draws_cursor(sim->draws, site, subject))++;
    if (row >= data->count)
        FAIL(sim, line,
             "no instante %.10g, acabaram os %zu valores da coluna '%s' de %s; só uma fonte "
             "termina com o seu traco",
             "at time %.10g, the %zu values of column '%s' of %s ran out; only a source ends with "
             "its traco",
             algsim_clock(sim), data->count, data->name, data->file);
    return data->values[row];
}

static const DataColumn *from_time_zero(AlgSim *sim, const DataColumn *data, int line) {
    return sim->engine ? model_from_time_zero(sim, sim->engine->model, data, line) : data;
}

double algsim_draw_data(AlgSim *sim, int site, AlgSimDistribution kind, const char *file,
                        const char *column, int line) {
    const DataColumn *data = draws_column(sim, site, kind, file, column, line);
    if (kind != ALGSIM_DISTRIBUTION_TRACE) return draws_resample(sim, site);
    data = from_time_zero(sim, data, line);
    if (sim->engine) data = model_in_arrival_order(sim, sim->engine->model, data, line);
    return read_trace(sim, site, data, data, line);
}

double algsim_elapsed(AlgSim *sim, int end_site, double end, int start_site, double start,
                      int line) {
    const DataColumn *ends = draws_last_column(sim, end_site),
                     *starts = draws_last_column(sim, start_site);
    if (ends && starts && ends->kind != DATA_NUMBERS)
        end += data_days_between(sim, from_time_zero(sim, ends, line),
                                 from_time_zero(sim, starts, line), end - start,
                                 sim->engine ? model_start_hour(sim, sim->engine->model) : 0, line);
    return instants_difference(end, start);
}

void algsim_check_duration_data(AlgSim *sim, int site, int line) {
    model_refuse_instants(sim, from_time_zero(sim, draws_last_column(sim, site), line),
                          TR(sim->language, "este valor", "this value"), line);
}

static bool is_replayed(const Engine *engine, const Value *value) {
    return engine->model->replays_traces && value_is_trace(value);
}

static double replay(Engine *engine, const Value *value, const Owner *owner, Customer *customer) {
    NestedCall call;
    enter_program(engine, &call, owner, customer);
    use_reserved_row(engine, &call, value);
    double sample = read_trace(engine->sim, -1, value, value->distribution.data, value->line);
    leave_program(engine, &call);
    return sample;
}

void sampler_init(Engine *engine, ValueSampler *sampler, const Value *value, const Owner *owner,
                  int use, size_t variant) {
    *sampler = (ValueSampler){.fixed = -1, .value = value, .property = (AlgSimProperty)use};
    if (!value) return;
    if (value->kind == VALUE_DISTRIBUTION || value->kind == VALUE_EXPRESSION) {
        sampler->key = run_stream_key(engine->run, owner->declaration, owner->member, use, variant);
    } else if (value->kind == VALUE_FUNCTION) {
        sampler->resolution.line = value->line;
        ARENA_PUSH(&engine->arena, engine->resolutions, &sampler->resolution);
    } else if (value->number >= 0) {
        sampler->fixed = clock_ticks(engine->scale, value->number);
    }
}

static AlgSimWord draw(Engine *engine, ValueSampler *sampler, double scale) {
    enum { FEW_CENTRES = 4 };
    if (!sampler->stream.sampler) {
        if (sampler->value->kind == VALUE_EXPRESSION)
            stream_open_expression(engine->simd, &sampler->stream, &engine->arena, sampler->key,
                                   sampler->value->tree, scale);
        else
            stream_open_on(engine->simd, &sampler->stream, &engine->arena, sampler->key,
                           &sampler->value->distribution, scale);
        if (engine->model->centres.count <= FEW_CENTRES) stream_widen(&sampler->stream);
    }
    return stream_next(&sampler->stream);
}

Ticks sampler_next_ticks(Engine *engine, ValueSampler *sampler, const Owner *owner,
                         Customer *customer) {
    const Value *value = sampler->value;
    if (UNLIKELY(!value))
        FAIL(engine->sim, owner->centre->spec->line,
             "'%s' não tem servico para um cliente que chegou a ele",
             "'%s' has no servico for a customer that reached it", owner->centre->spec->name);
    if (value->kind != VALUE_FUNCTION)
        return is_replayed(engine, value)
                   ? clock_ticks(engine->scale, replay(engine, value, owner, customer))
                   : draw(engine, sampler, engine->scale).integer;
    NestedCall call;
    enter_program(engine, &call, owner, customer);
    call.is_waiting = true;
    use_reserved_row(engine, &call, value);
    double duration = clamp_rounding(engine, value->function(engine->sim));
    leave_program(engine, &call);
    if (UNLIKELY(!(duration >= 0 && duration < INFINITY))) {
        ENFORCE(engine->sim, value->line, rule_property, sampler->property, duration);
        if (property_ends_at_infinity(sampler->property)) return STREAM_EXHAUSTED;
    }
    return resolution_ticks(engine, &sampler->resolution, duration);
}

double sampler_real(Engine *engine, ValueSampler *sampler, const Owner *owner, Customer *customer) {
    const Value *value = sampler->value;
    if (value->kind == VALUE_NUMBER) return value->number;
    if (value->kind == VALUE_FUNCTION)
        return program_evaluate(engine, value->function, owner, customer);
    return is_replayed(engine, value) ? replay(engine, value, owner, customer)
                                      : draw(engine, sampler, 0).real;
}

double algsim_draw_normal_for(AlgSim *sim, int site, AlgSimProperty property, double mean,
                              double deviation, int line) {
    const double arguments[] = {mean, deviation};
    double sample = algsim_draw(sim, site, ALGSIM_DISTRIBUTION_NORMAL, arguments, 2, line);
    ENFORCE(sim, line, rule_distribution_for, property, ALGSIM_DISTRIBUTION_NORMAL, arguments, 2);
    while (sample < 0)
        sample = algsim_draw(sim, site, ALGSIM_DISTRIBUTION_NORMAL, arguments, 2, line);
    return sample;
}
