/* Sources: when customers come, and what each brings into the network. */
#ifndef ENGINE_SOURCE_H
#define ENGINE_SOURCE_H

#include "engine/state.h"

typedef struct Inlet Inlet;

/* Schedules the source's first arrival, or each pause of a population. */
void source_start(Engine *engine, const Source *source);
/* At EVENT_ARRIVAL. */
void source_arrive(Engine *engine, Inlet *inlet);
/* A member of a population has left the network. */
void source_pause(Engine *engine, Inlet *inlet);
const Source *source_of(const Inlet *inlet);

#endif
