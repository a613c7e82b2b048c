/* The report of a deadlock among processes. */
#ifndef ENGINE_PROCESS_DEADLOCK_H
#define ENGINE_PROCESS_DEADLOCK_H

#include "engine/state.h"

/* For when no event is pending. Fails if some process waits for what only another could give. */
void deadlock_check(Engine *engine);

#endif
