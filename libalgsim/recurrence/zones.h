/* Where the window's batches end. The event engine finds out as it goes; the recurrence books a
 * departure as soon as its customer arrives, so it must know beforehand. */
#ifndef RECURRENCE_ZONES_H
#define RECURRENCE_ZONES_H

#include "recurrence/attempt.h"

/* Sets the attempt's ends, last_zone and close. Cuts by count take a pass over the arrivals. */
void zones_lay_out(Attempt *attempt);
/* Adds the batches' durations to the sample, given when the last customer left. */
void zones_finish(Attempt *attempt, Ticks last_departure);

/* The hint is the zone of some time near by. */
static inline size_t zone_of(const Attempt *attempt, Ticks time, size_t hint) {
    while (time > attempt->ends[hint]) hint++;
    while (hint && time <= attempt->ends[hint - 1]) hint--;
    return hint;
}

#endif
