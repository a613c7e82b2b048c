/* FIFO centres with any routes that read no state, feedback included. Visits are taken in order of
 * time, but each takes one step rather than a start and an end, as its departure is known at once.
 */
#ifndef RECURRENCE_NETWORK_H
#define RECURRENCE_NETWORK_H

#include "recurrence/attempt.h"

/* For a model of one plain source and plain centres. */
bool network_applies(const Model *model);
/* Returns when the last of the window's customers left. */
Ticks network_run(Attempt *attempt);

#endif
