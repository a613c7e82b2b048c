/* The customers that the open sources send, merged in the event engine's order, a block at a time.
 */
#ifndef RECURRENCE_ARRIVALS_H
#define RECURRENCE_ARRIVALS_H

#include "recurrence/attempt.h"
#include "recurrence/tournament.h"

typedef struct Arrivals {
    Attempt *attempt;
    struct SourceTimes *sources; /* as the model's; a population has ended from the start */
    double per_tick;             /* the instants expected, of all */
    Tournament heads;            /* each source's next instant, where there are several */
    int64_t *orders, next_order; /* by source: when that instant was scheduled */
    struct Batches *batches;     /* NULL unless some source has a lote */

    Ticks clock;      /* no customer is yet to come before this */
    Ticks last_event; /* the latest instant of a source, even if its batch was empty */
    int64_t sent;
    bool ended;
    bool out_of_range; /* some source ended only because the clock cannot hold its next arrival */
} Arrivals;

Arrivals *arrivals_open(Attempt *attempt);
/* Writes up to BLOCK times, but not many beyond the instant wanted, and returns how many: 0 only
 * once they have ended. Writes their classes too, where the model has several. */
size_t arrivals_next(Arrivals *arrivals, Ticks wanted, Ticks *times, uint32_t *classes);
/* A ClassIsActive for an Attempt, once all who entered before the window closed have left. */
bool arrivals_class_is_active(void *attempt, size_t class_id);
/* Cuts the whole window ahead, since a departure is added as soon as its customer arrives. Cuts by
 * count take a pass over the arrivals. */
void arrivals_cut_window(Attempt *attempt);

/* How many of the rising times are at most `instant`. */
static inline size_t times_until(const Ticks *times, size_t count, Ticks instant) {
    while (count && times[count - 1] > instant) count--;
    return count;
}

#endif
