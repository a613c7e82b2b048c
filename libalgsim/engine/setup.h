/* Builds the state of a replication from its model, and schedules the first events. */
#ifndef ENGINE_SETUP_H
#define ENGINE_SETUP_H

#include "engine/state.h"

void setup_state(Engine *engine);
/* This may run the program's own code. */
Shape setup_first_events(Engine *engine);

#endif
