/* The gaps behind intervalo_medio: from each arrival of the window to the next one. Together they
 * reach from the window's first arrival to the first after it, so a run goes on until that comes.
 * One that takes far longer than the window gives reason to expect is taken never to come. */
#ifndef REPLICATION_GAPS_H
#define REPLICATION_GAPS_H

#include "replication/accumulator.h"

/* Adding a visit does this too. */
static inline void gaps_note_arrival(Recorder *recorder, size_t batch, Ticks time) {
    recorder->first_arrivals[batch] = ticks_min(recorder->first_arrivals[batch], time);
}

/* For arrivals of the window, of which `last` is the latest. */
void gaps_count_arrivals(Recorder *recorder, size_t batch, int64_t count, Ticks last);

/* Whether a customer of this class, which may be NO_CLASS, is in the network or may yet enter. */
typedef bool ClassIsActive(void *engine, size_t class_id);

/* Whether some centre may yet have that arrival, given that all before `now` have been noted. */
bool gaps_await_arrival(Accumulator *accumulator, Ticks now, ClassIsActive *is_active,
                        void *engine);
void gaps_finish(Accumulator *accumulator);

#endif
