/* The program's own measures. */
#ifndef ENGINE_MEASURES_H
#define ENGINE_MEASURES_H

#include "engine/state.h"

enum { MEASURE_PAGE = 64 };

void measures_init(Engine *engine);
/* Moves what the measure has gathered into the current batch, or drops it if there is none. */
void measures_post(Engine *engine, Gathered *measure);
void measures_set_level(Engine *engine, Gathered *measure, double level);

static inline void measures_observe(Engine *engine, Gathered *measure, double value) {
    if (measure->over_time) {
        measures_set_level(engine, measure, value);
        return;
    }
    measure->page[measure->count] = value;
    if (UNLIKELY(++measure->count == MEASURE_PAGE)) measures_post(engine, measure);
}

#endif
