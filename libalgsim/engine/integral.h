/* A count and its integral over time, at one addition per change. */
#ifndef ENGINE_INTEGRAL_H
#define ENGINE_INTEGRAL_H

#include "replication/clock.h"

/* low and high make a 128-bit offset: the integral since the last reading, minus level * now. */
typedef struct TimeIntegral {
    uint64_t low;
    int64_t high, level;
} TimeIntegral;

/* Written out, since gcc takes 128-bit operands through the stack. */
static inline void integral_raise(TimeIntegral *integral, Ticks now) {
    integral->level++;
    __asm__("sub %2, %0; sbbq $0, %1"
            : "+m"(integral->low), "+m"(integral->high)
            : "r"(now)
            : "cc");
}

static inline void integral_lower(TimeIntegral *integral, Ticks now) {
    integral->level--;
    __asm__("add %2, %0; adcq $0, %1"
            : "+m"(integral->low), "+m"(integral->high)
            : "r"(now)
            : "cc");
}

static inline __int128 integral_offset(const TimeIntegral *integral) {
    return integral->high * ((__int128)1 << 64) + integral->low;
}

static inline void integral_set(TimeIntegral *integral, __int128 offset, int64_t level) {
    *integral = (TimeIntegral){(uint64_t)offset, (int64_t)(offset >> 64), level};
}

static inline void integral_move(TimeIntegral *integral, Ticks now, int64_t change) {
    integral_set(integral, integral_offset(integral) - (__int128)now * change,
                 integral->level + change);
}

/* The integral since the last reading, in ticks. */
static inline __int128 integral_read(TimeIntegral *integral, Ticks now) {
    __int128 held = (__int128)integral->level * now, area = integral_offset(integral) + held;
    integral_set(integral, -held, integral->level);
    return area;
}

#endif
