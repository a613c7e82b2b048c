/* The measured window: opening it, cutting it into batches and closing it. Between those moments
 * the engine keeps counters and integrals, which are moved into the sample here. */
#ifndef ENGINE_STATISTICS_H
#define ENGINE_STATISTICS_H

#include "engine/state.h"

void statistics_init(Engine *engine);
/* Passes every edge before this time. */
void statistics_advance(Engine *engine, Ticks time);
/* For when `entries` has reached `entry_edge`. */
void statistics_pass_entry_edge(Engine *engine);
void statistics_close(Engine *engine);
/* Once following has stopped. */
void statistics_finish(Engine *engine);

void statistics_change_state(Engine *engine, CentreState *centre);

static inline void statistics_count_arrival(Arrivals *arrivals, Ticks now) {
    if (UNLIKELY(arrivals->mark < 0)) {
        arrivals->mark = now;
        arrivals->gapless = 1;
    }
    arrivals->count++;
    arrivals->latest = now;
}

#endif
