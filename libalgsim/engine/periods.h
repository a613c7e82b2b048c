/* Poisson arrivals at a rate that changes by period. */
#ifndef ENGINE_PERIODS_H
#define ENGINE_PERIODS_H

#include "engine/state.h"

typedef struct Periods Periods;

Periods *periods_open(Engine *engine, AlgSimName source, const Schedule *schedule, Ticks start);
/* `time` is the start, or else the previous arrival. TICKS_NEVER when no more will come. */
Ticks periods_next_arrival(Engine *engine, Periods *periods, Ticks time);

#endif
