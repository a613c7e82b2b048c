/* The measured window: opening it, cutting it into batches and closing it. Between those moments
 * the engine keeps counters and gauges, which are moved into the sample here. */
#ifndef ENGINE_METER_H
#define ENGINE_METER_H

#include "engine/state.h"

void meter_init(Engine *engine);
/* Passes every edge before this time. */
void meter_advance(Engine *engine, Ticks time);
/* For when `entries` has reached `entry_edge`. */
void meter_pass_entry_edge(Engine *engine);
void meter_close(Engine *engine);
/* Once following has stopped. */
void meter_finish(Engine *engine);

void meter_change_state(Engine *engine, Station *station);

static inline void meter_count_arrival(Arrivals *arrivals, Ticks now) {
    if (UNLIKELY(arrivals->mark < 0)) {
        arrivals->mark = now;
        arrivals->gapless = 1;
    }
    arrivals->count++;
    arrivals->latest = now;
}

#endif
