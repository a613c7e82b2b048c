/* Evaluating a model's properties and conditions: from a stream, or by calling the program. */
#ifndef ENGINE_SUPPLY_H
#define ENGINE_SUPPLY_H

#include "engine/state.h"

double program_evaluate(Engine *engine, AlgSimFunction function, const Owner *owner,
                        Customer *customer);
void program_execute(Engine *engine, AlgSimProcedure procedure, const Owner *owner,
                     Customer *customer);

/* `use` is the property, or another use of engine/run.h for a value that has no range. */
void supply_init(Engine *engine, Supply *supply, const Value *value, const Owner *owner, int use,
                 size_t variant);

/* A duration, or STREAM_EXHAUSTED when the trace of an intervalo has ended. */
Ticks supply_next_ticks(Engine *engine, Supply *supply, const Owner *owner, Customer *customer);
double supply_real(Engine *engine, Supply *supply, const Owner *owner, Customer *customer);

/* The common cases of supply_next_ticks; below 0 where that has to be called. */
static inline Ticks supply_ready_ticks(Supply *supply) {
    return LIKELY(supply->stream.next != supply->stream.end) ? supply->stream.next++->integer
                                                             : supply->fixed;
}

static inline Ticks supply_ticks(Engine *engine, Supply *supply, const Owner *owner,
                                 Customer *customer) {
    Ticks ticks = supply_ready_ticks(supply);
    return LIKELY(ticks >= 0) ? ticks : supply_next_ticks(engine, supply, owner, customer);
}

/* `target - relogio()` may be a hair below zero, since the clock was rounded to a tick. */
static inline double forgive_rounding(const Engine *engine, double duration) {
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

#endif
