/* Evaluating a model's properties and conditions: from a stream, or by calling the program. */
#ifndef ENGINE_SAMPLER_H
#define ENGINE_SAMPLER_H

#include "engine/state.h"

Ticks program_wait_so_far(Engine *engine); /* of the customer that the program's code sees */
double program_evaluate(Engine *engine, AlgSimFunction function, const Owner *owner,
                        Customer *customer);
void program_execute(Engine *engine, AlgSimProcedure procedure, const Owner *owner,
                     Customer *customer);

/* What a taxa or servidores that follows the variables comes to, until they change. */
typedef struct Level {
    double value;
    Ticks until;    /* the end of its period, or TICKS_NEVER */
    double highest; /* from now on */
} Level;
Level program_level(Engine *engine, const Value *value, const Owner *owner);

/* `use` is the property, or another use of replication/run.h for a value that has no range. */
void sampler_init(Engine *engine, ValueSampler *sampler, const Value *value, const Owner *owner,
                  int use, size_t variant);

/* A duration, or STREAM_EXHAUSTED when the trace of an intervalo has ended, or for the infinito of
 * property_ends_at_infinity. */
Ticks sampler_next_ticks(Engine *engine, ValueSampler *sampler, const Owner *owner,
                         Customer *customer);
double sampler_real(Engine *engine, ValueSampler *sampler, const Owner *owner, Customer *customer);

/* Keeps for a customer that has been admitted the next row of this servico's traces. */
void sampler_reserve_row(Engine *engine, const ValueSampler *service, Customer *customer);

/* The common cases of sampler_next_ticks; below 0 where that has to be called. */
static inline Ticks sampler_ready_ticks(ValueSampler *sampler) {
    return LIKELY(sampler->stream.next != sampler->stream.end) ? sampler->stream.next++->integer
                                                               : sampler->fixed;
}

static inline Ticks sampler_ticks(Engine *engine, ValueSampler *sampler, const Owner *owner,
                                  Customer *customer) {
    Ticks ticks = sampler_ready_ticks(sampler);
    return LIKELY(ticks >= 0) ? ticks : sampler_next_ticks(engine, sampler, owner, customer);
}

/* `target - relogio()` may be a hair below zero, since the clock was rounded to a tick. */
static inline double clamp_rounding(const Engine *engine, double duration) {
    return duration < 0 && duration > -2 * engine->unit ? 0 : duration;
}

static inline void resolution_note(Resolution *resolution, double ticks) {
    resolution->ticks += ticks;
    resolution->count++;
}

/* Rounds a duration that the program computed. */
static inline Ticks resolution_ticks(const Engine *engine, Resolution *resolution,
                                     double duration) {
    resolution_note(resolution, duration * engine->scale);
    return clock_ticks(engine->scale, duration);
}

/* Where the model replays traces: the row of the customer at hand, or of the one that started the
 * task at hand. */
OwnRow sampler_own_row(const Engine *engine);

#endif
