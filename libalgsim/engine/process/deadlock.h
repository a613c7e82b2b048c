/* The report of a deadlock among processes. */
#ifndef ENGINE_PROCESS_DEADLOCK_H
#define ENGINE_PROCESS_DEADLOCK_H

#include "engine/state.h"

/* For when no event is pending. Fails if some process waits for what only another could give. */
void deadlock_check(Engine *engine);
/* The same while events are pending: fails if nothing that can still run could release one. */
void deadlock_check_among_running(Engine *engine);
/* That check, spaced so that its cost per event stays small. `events` have passed since the last
 * call. */
void deadlock_check_at_times(Engine *engine, int64_t events);

#endif
