/* Leaving a batch or an assembly before the others do. */
#ifndef ENGINE_OPERATIONS_RING_H
#define ENGINE_OPERATIONS_RING_H

#include "engine/operations/job.h"

/* For one of several. The last succeeds the leader, so that those who leave in order cost O(1). */
void ring_leave(Engine *engine, CentreState *centre, Customer *customer);

#endif
