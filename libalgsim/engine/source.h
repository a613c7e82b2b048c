/* Sources: when customers come, and what each brings into the network. The common case is in
 * source_steps.h. */
#ifndef ENGINE_SOURCE_H
#define ENGINE_SOURCE_H

#include "engine/periods.h"
#include "engine/selector.h"
#include "engine/state.h"

typedef struct Inlet {
    Supply gap; /* intervalo, pausa, or the intervals of a constant taxa */
    Ticks end;
    int64_t left;
    bool is_simple;   /* one at a time, of one class, with nothing to evaluate */
    bool is_lone;     /* see Engine.lone_arrival */
    bool is_computed; /* its intervalo is a function */
    Way *way, own_way;
    const Source *source;
    Owner owner;
    Periods *periods;
    Supply batch, priority, *attributes;
    Chooser lines;
    int64_t gapless; /* arrivals in a row at this time: */
    Ticks gapless_at;
} Inlet;

/* Schedules the source's first arrival, or each pause of a population. */
void source_start(Engine *engine, Inlet *inlet, const Source *source);
/* A member of a population has left the network. */
void source_pause(Engine *engine, Inlet *inlet);

void source_arrive_in_batch(Engine *engine, Inlet *inlet);
void source_describe_customer(Engine *engine, Inlet *inlet, Customer *customer);
/* The arrival after `time`, where supply_ready_ticks gave no gap above 0. TICKS_NEVER for none. */
Ticks source_next_time(Engine *engine, Inlet *inlet, Ticks time, Ticks gap);

#endif
