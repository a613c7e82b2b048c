/* A count and its integral over time, at one addition per change. */
#ifndef ENGINE_GAUGE_H
#define ENGINE_GAUGE_H

#include "engine/clock.h"

/* low and high make a 128-bit offset: the integral since the last reading, minus level * now. */
typedef struct Gauge {
    uint64_t low;
    int64_t high, level;
} Gauge;

/* Written out, since gcc takes 128-bit operands through the stack. */
static inline void gauge_raise(Gauge *gauge, Ticks now) {
    gauge->level++;
    __asm__("sub %2, %0; sbbq $0, %1" : "+m"(gauge->low), "+m"(gauge->high) : "r"(now) : "cc");
}

static inline void gauge_lower(Gauge *gauge, Ticks now) {
    gauge->level--;
    __asm__("add %2, %0; adcq $0, %1" : "+m"(gauge->low), "+m"(gauge->high) : "r"(now) : "cc");
}

static inline __int128 gauge_offset(const Gauge *gauge) {
    return gauge->high * ((__int128)1 << 64) + gauge->low;
}

static inline void gauge_set(Gauge *gauge, __int128 offset, int64_t level) {
    *gauge = (Gauge){(uint64_t)offset, (int64_t)(offset >> 64), level};
}

static inline void gauge_move(Gauge *gauge, Ticks now, int64_t change) {
    gauge_set(gauge, gauge_offset(gauge) - (__int128)now * change, gauge->level + change);
}

/* The integral since the last reading, in ticks. */
static inline __int128 gauge_read(Gauge *gauge, Ticks now) {
    __int128 held = (__int128)gauge->level * now, area = gauge_offset(gauge) + held;
    gauge_set(gauge, -held, gauge->level);
    return area;
}

#endif
