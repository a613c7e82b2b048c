/* FIFO centres with any routes, loops and menor_fila included. Visits are taken in order of time,
 * but each takes one step rather than a start and an end, as its departure is known at once. */
#ifndef RECURRENCE_NETWORK_H
#define RECURRENCE_NETWORK_H

#include "recurrence/attempt.h"

void network_run(Attempt *attempt);

#endif
