/* The times at which the model's one source sends customers, a block at a time. */
#ifndef RECURRENCE_ARRIVALS_H
#define RECURRENCE_ARRIVALS_H

#include "recurrence/attempt.h"

typedef struct Arrivals {
    Stream gaps;
    const Passes *passes;
    Ticks clock, end; /* of the latest arrival; of the last possible one */
    int64_t sent, limit;
    double per_tick; /* the expected number */
    bool skips_gap;  /* the next arrival is at the clock itself */
    bool ended;
    bool out_of_range; /* it ended only because the clock cannot hold its next arrival */
} Arrivals;

void arrivals_open(Arrivals *arrivals, const Attempt *attempt);
/* Writes up to BLOCK times, but not many beyond the instant wanted, and returns how many. */
size_t arrivals_next(Arrivals *arrivals, Ticks wanted, Ticks *times);

/* How many of the rising times are at most `instant`. */
size_t times_until(const Ticks *times, size_t count, Ticks instant);

#endif
