/* One centre, or several in series. A block of customers crosses each centre in turn, so no two
 * centres' clocks need agree, and memory does not grow with the queues. */
#ifndef RECURRENCE_SERIES_H
#define RECURRENCE_SERIES_H

#include "recurrence/attempt.h"

/* How many centres the source's customers cross; 0 unless all cross the same ones, once each. */
size_t series_length(const Model *model);
/* Returns when the last of the window's customers left. */
Ticks series_run(Attempt *attempt, size_t length);

#endif
