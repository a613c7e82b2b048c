/* A network without loops. Blocks of customers cross each place in turn, so no two places' clocks
 * need agree, and a place sorts only what reaches it out of order. */
#ifndef RECURRENCE_PIPELINE_H
#define RECURRENCE_PIPELINE_H

#include "recurrence/attempt.h"

/* Runs the attempt. False, with nothing done, where the network is not of this kind. */
bool pipeline_run(Attempt *attempt);

#endif
