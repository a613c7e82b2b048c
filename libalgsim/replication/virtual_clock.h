/* Processor sharing. Everybody present advances at one rate, so a centre keeps a clock that runs at
 * that rate, and a customer ends when that clock has advanced by its work. */
#ifndef REPLICATION_VIRTUAL_CLOCK_H
#define REPLICATION_VIRTUAL_CLOCK_H

#include "replication/clock.h"

/* A zeroed one stands still at 0. */
typedef struct VirtualClock {
    Ticks reading, read_at;
    double rate, slowdown; /* each is the other's inverse */
} VirtualClock;

/* Exact where nothing is shared, even beyond the 53 bits of a double. */
static inline Ticks virtual_clock_scaled(Ticks ticks, double factor) {
    return __builtin_expect(ticks >> 53 && factor == 1, 0) ? ticks
                                                           : clock_ticks(factor, (double)ticks);
}

/* The work that a customer always present would have received by now. */
static inline Ticks virtual_clock_read(const VirtualClock *clock, Ticks now) {
    return clock->reading + virtual_clock_scaled(now - clock->read_at, clock->rate);
}

/* From now on, when the clock shows `reading`, so many customers share so many servers. */
static inline void virtual_clock_share(VirtualClock *clock, Ticks now, Ticks reading,
                                       int64_t present, int64_t servers) {
    double sharers = (double)(present > servers ? present : servers);
    *clock = (VirtualClock){reading, now, servers ? (double)servers / sharers : 0,
                            servers == 1 ? sharers
                            : servers    ? sharers / (double)servers
                                         : 0};
}

/* When the clock, which must be running, will show `reading`. */
static inline Ticks virtual_clock_reaches(const VirtualClock *clock, Ticks reading) {
    return clock->read_at +
           virtual_clock_scaled(ticks_max(reading - clock->reading, 0), clock->slowdown);
}

#endif
