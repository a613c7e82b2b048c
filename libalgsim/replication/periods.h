/* Poisson arrivals at a rate that changes by period. */
#ifndef REPLICATION_PERIODS_H
#define REPLICATION_PERIODS_H

#include "replication/clock.h"

typedef struct Periods Periods;

Periods *periods_new(SimdLevel level, Arena *arena, StreamKey key, const Schedule *schedule,
                     double scale, Ticks start);
/* The arrival after `time`, which is the start or else the previous arrival. TICKS_NEVER when no
 * more will come. */
Ticks periods_next(Periods *periods, Ticks time);

#endif
