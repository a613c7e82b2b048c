/* Builds the state of a replication from its model, and schedules the first events. */
#ifndef ENGINE_SETUP_H
#define ENGINE_SETUP_H

#include "engine/state.h"

Shape setup_replication(Engine *engine);

#endif
