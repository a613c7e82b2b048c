#include "engine/supply.h"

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
    *call = (Call){{customer, owner->station}, engine->caller, draws->owner};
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

void supply_init(Engine *engine, Supply *supply, const Value *value, const Owner *owner, int use,
                 size_t variant) {
    *supply = (Supply){.fixed = -1, .value = value, .property = (AlgSimProperty)use};
    if (!value) return;
    if (value->kind == VALUE_DISTRIBUTION) {
        supply->key = run_stream_key(engine->run, owner->declaration, owner->member, use, variant);
    } else if (value->kind == VALUE_FUNCTION) {
        supply->resolution.line = value->line;
        ARENA_PUSH(&engine->arena, engine->resolutions, &supply->resolution);
    } else if (value->number >= 0) {
        supply->fixed = clock_ticks(engine->scale, value->number);
    }
}

static AlgSimWord draw(Engine *engine, Supply *supply, double scale) {
    enum { FEW_CENTRES = 4 };
    if (!supply->stream.sampler) {
        stream_open_on(engine->simd, &supply->stream, &engine->arena, supply->key,
                       &supply->value->distribution, scale);
        if (engine->model->centres.count <= FEW_CENTRES) stream_widen(&supply->stream);
    }
    return stream_next(&supply->stream);
}

static _Noreturn void fail_exhausted(Engine *engine, const Supply *supply) {
    const DataColumn *data = supply->value->distribution.data;
    FAIL(engine->sim, supply->value->line,
         "no instante %.10g, acabaram os %zu valores da coluna '%s' de %s; só um intervalo termina "
         "com o seu traco",
         "at time %.10g, the %zu values of column '%s' of %s ran out; only an intervalo ends with "
         "its traco",
         engine_time(engine, engine->now), data->count, data->name, data->file);
}

Ticks supply_next_ticks(Engine *engine, Supply *supply, const Owner *owner, Customer *customer) {
    const Value *value = supply->value;
    bool may_end = supply->property == ALGSIM_PROPERTY_INTERVAL;
    if (UNLIKELY(!value))
        FAIL(engine->sim, owner->station->centre->line,
             "'%s' não tem servico para um cliente que chegou a ele",
             "'%s' has no servico for a customer that reached it", owner->station->centre->name);
    if (value->kind == VALUE_DISTRIBUTION) {
        Ticks ticks = draw(engine, supply, engine->scale).integer;
        if (ticks == STREAM_EXHAUSTED && !may_end) fail_exhausted(engine, supply);
        return ticks;
    }

    Draws *draws = engine->sim->draws;
    draws->trace_may_end = may_end;
    double duration =
        forgive_rounding(engine, program_evaluate(engine, value->function, owner, customer));
    draws->trace_may_end = false;
    if (UNLIKELY(draws->trace_ended)) {
        draws->trace_ended = false;
        return STREAM_EXHAUSTED;
    }
    if (UNLIKELY(!(duration >= 0 && duration < INFINITY)))
        ENFORCE(engine->sim, value->line, rule_property, supply->property, duration);
    return resolution_ticks(engine, &supply->resolution, duration);
}

double supply_real(Engine *engine, Supply *supply, const Owner *owner, Customer *customer) {
    const Value *value = supply->value;
    if (value->kind == VALUE_NUMBER) return value->number;
    if (value->kind == VALUE_FUNCTION)
        return program_evaluate(engine, value->function, owner, customer);
    double sample = draw(engine, supply, 0).real;
    if (UNLIKELY(isnan(sample))) fail_exhausted(engine, supply);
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
