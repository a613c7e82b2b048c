/* The program's own measures. */
#ifndef ENGINE_MEASURES_H
#define ENGINE_MEASURES_H

#include "engine/state.h"

enum { MEASURE_PAGE = 64 };

void measures_init(Engine *engine);
/* Moves what the measure has gathered into the current batch or, past the window, the last one. */
void measures_post_page(Engine *engine, Gathered *measure);
/* The same, with the level up to now. */
void measures_post(Engine *engine, Gathered *measure);

/* Once following has stopped. `tasks_left` if some task of the window was still in a queue. */
void measures_finish(Engine *engine, bool tasks_left);

void measures_date(Engine *engine, Gathered *measure, const Customer *customer);

/* It counts in the period in which the customer entered or, with NULL, in the current one. */
static inline void measures_add(Engine *engine, Gathered *measure, double value,
                                const Customer *customer) {
    if (engine->accumulator.window.periods.in_cycle) measures_date(engine, measure, customer);
    measure->page[measure->count] = value;
    if (UNLIKELY(++measure->count == MEASURE_PAGE)) measures_post_page(engine, measure);
}

/* A level that lasted no time is left out. */
static inline void measures_set_level(Engine *engine, Gathered *measure, double level) {
    Ticks length = engine->now - measure->since;
    measure->page[measure->count] = measure->level;
    measure->lengths[measure->count] = (double)length * engine->unit;
    measure->count += length > 0;
    measure->since = engine->now;
    measure->level = level;
    if (UNLIKELY(measure->count == MEASURE_PAGE)) measures_post_page(engine, measure);
}

#endif
