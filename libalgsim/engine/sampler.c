#include "engine/sampler.h"

#include "model/rules.h"
#include "random/draws.h"

#include <math.h>

/* A process may be in the middle of its own code, so what it had is put back. */
typedef struct Call {
    Caller caller;
    const Caller *outer;
    uint64_t outer_draws;
} Call;

static inline void enter_program(Engine *engine, Call *call, const Owner *owner,
                                 Customer *customer) {
    Draws *draws = engine->sim->draws;
    *call = (Call){{customer, owner->centre}, engine->caller, draws->owner};
    engine->caller = &call->caller;
    draws->owner = (uint64_t)(owner->declaration + 1) << 32 | (uint64_t)owner->member;
}

static inline void leave_program(Engine *engine, const Call *call) {
    engine->caller = call->outer;
    engine->sim->draws->owner = call->outer_draws;
}

double program_evaluate(Engine *engine, AlgSimFunction function, const Owner *owner,
                        Customer *customer) {
    Call call;
    enter_program(engine, &call, owner, customer);
    double value = function(engine->sim);
    leave_program(engine, &call);
    return value;
}

void program_execute(Engine *engine, AlgSimProcedure procedure, const Owner *owner,
                     Customer *customer) {
    Call call;
    enter_program(engine, &call, owner, customer);
    procedure(engine->sim);
    leave_program(engine, &call);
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
        stream_open_on(engine->simd, &sampler->stream, &engine->arena, sampler->key,
                       &sampler->value->distribution, scale);
        if (engine->model->centres.count <= FEW_CENTRES) stream_widen(&sampler->stream);
    }
    return stream_next(&sampler->stream);
}

static _Noreturn void fail_exhausted(Engine *engine, const ValueSampler *sampler) {
    const DataColumn *data = sampler->value->distribution.data;
    FAIL(engine->sim, sampler->value->line,
         "no instante %.10g, acabaram os %zu valores da coluna '%s' de %s; só um intervalo termina "
         "com o seu traco",
         "at time %.10g, the %zu values of column '%s' of %s ran out; only an intervalo ends with "
         "its traco",
         engine_time(engine, engine->now), data->count, data->name, data->file);
}

Ticks sampler_next_ticks(Engine *engine, ValueSampler *sampler, const Owner *owner,
                         Customer *customer) {
    const Value *value = sampler->value;
    bool may_end = sampler->property == ALGSIM_PROPERTY_INTERVAL;
    if (UNLIKELY(!value))
        FAIL(engine->sim, owner->centre->spec->line,
             "'%s' não tem servico para um cliente que chegou a ele",
             "'%s' has no servico for a customer that reached it", owner->centre->spec->name);
    if (value->kind != VALUE_FUNCTION) {
        Ticks ticks = draw(engine, sampler, engine->scale).integer;
        if (ticks == STREAM_EXHAUSTED && !may_end) fail_exhausted(engine, sampler);
        return ticks;
    }

    Draws *draws = engine->sim->draws;
    draws->trace_may_end = may_end;
    double duration =
        clamp_rounding(engine, program_evaluate(engine, value->function, owner, customer));
    draws->trace_may_end = false;
    if (UNLIKELY(draws->trace_ended)) {
        draws->trace_ended = false;
        return STREAM_EXHAUSTED;
    }
    if (UNLIKELY(!(duration >= 0 && duration < INFINITY)))
        ENFORCE(engine->sim, value->line, rule_property, sampler->property, duration);
    return resolution_ticks(engine, &sampler->resolution, duration);
}

double sampler_real(Engine *engine, ValueSampler *sampler, const Owner *owner, Customer *customer) {
    const Value *value = sampler->value;
    if (value->kind == VALUE_NUMBER) return value->number;
    if (value->kind == VALUE_FUNCTION)
        return program_evaluate(engine, value->function, owner, customer);
    double sample = draw(engine, sampler, 0).real;
    if (UNLIKELY(isnan(sample))) fail_exhausted(engine, sampler);
    return sample;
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
