#include "replication/periods.h"

#include <math.h>

struct Periods {
    const Schedule *schedule;
    double scale, unit;
    Stream unit_exponential;
    size_t current;
    Ticks current_end;
    Ticks cycle;           /* 0 if it does not repeat */
    double cycle_arrivals; /* expected in one cycle */
};

static Ticks period_length(const Periods *periods) {
    return clock_ticks(periods->scale, periods->schedule->lengths[periods->current]);
}

static void enter_next_period(Periods *periods) {
    periods->current = (periods->current + 1) % periods->schedule->count;
    periods->current_end += period_length(periods);
}

static void skip_cycles(Periods *periods, Ticks *time, Ticks length) {
    *time += length;
    periods->current_end += length;
}

/* Spends one unit exponential at each period's rate in turn, which is exact across boundaries. */
Ticks periods_next(Periods *periods, Ticks time) {
    const Schedule *schedule = periods->schedule;
    double needed = stream_next(&periods->unit_exponential).real;
    if (periods->cycle && needed > periods->cycle_arrivals) {
        if (periods->cycle_arrivals == 0) return TICKS_NEVER;
        double cycles = floor(needed / periods->cycle_arrivals);
        if (cycles * (double)periods->cycle >= (double)(TICKS_FAR - periods->current_end))
            return TICKS_FAR;
        skip_cycles(periods, &time, (Ticks)cycles * periods->cycle);
        needed = fmax(needed - cycles * periods->cycle_arrivals, 0);
    }
    for (;; enter_next_period(periods)) {
        double rate = schedule->levels[periods->current];
        double expected = rate * (double)(periods->current_end - time) * periods->unit;
        if (needed < expected) return time + clock_ticks(periods->scale, needed / rate);
        if (periods->current_end >= TICKS_FAR)
            return rate == 0 && schedule->lengths[periods->current] == INFINITY ? TICKS_NEVER
                                                                                : TICKS_FAR;
        needed -= expected;
        time = periods->current_end;
    }
}

Periods *periods_new(SimdLevel level, Arena *arena, StreamKey key, const Schedule *schedule,
                     double scale, Ticks start) {
    Periods *periods = NEW(arena, Periods);
    *periods = (Periods){.schedule = schedule, .scale = scale, .unit = 1 / scale};
    stream_open_variate(level, &periods->unit_exponential, arena, key, VARIATE_EXPONENTIAL);
    for (; periods->current < schedule->count && periods->cycle < TICKS_FAR; periods->current++) {
        periods->cycle += period_length(periods);
        periods->cycle_arrivals +=
            schedule->levels[periods->current] * schedule->lengths[periods->current];
    }
    if (periods->cycle >= TICKS_FAR) periods->cycle = 0;
    periods->current = 0;
    periods->current_end =
        period_length(periods) + (periods->cycle ? start - start % periods->cycle : 0);
    while (periods->current_end <= start && periods->current_end < TICKS_FAR)
        enter_next_period(periods);
    return periods;
}
