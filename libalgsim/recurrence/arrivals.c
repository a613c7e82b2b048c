#include "recurrence/arrivals.h"

#include <math.h>

void arrivals_open(Arrivals *arrivals, const Attempt *attempt) {
    const Source *source = attempt->run->model->sources.items;
    const Value *const *property = source->property;
    const Value *rate = property[ALGSIM_PROPERTY_RATE], *start = property[ALGSIM_PROPERTY_START];
    double scale = attempt->plan.scale;
    double limit = value_number(property[ALGSIM_PROPERTY_LIMIT], INFINITY);
    *arrivals =
        (Arrivals){.passes = attempt->passes,
                   .clock = clock_ticks(scale, value_number(start, 0)),
                   .end = clock_ticks(scale, value_number(property[ALGSIM_PROPERTY_END], INFINITY)),
                   .limit = limit < INFINITY ? (int64_t)limit : INT64_MAX,
                   .per_tick = source_rate(source) * attempt->unit,
                   .skips_gap = start && !rate};

    AlgSimProperty use = rate ? ALGSIM_PROPERTY_RATE : ALGSIM_PROPERTY_INTERVAL;
    StreamKey key = run_stream_key(attempt->run, source->declaration, 0, (int)use, 0);
    if (rate) {
        double mean = 1 / rate->number;
        stream_open_on(attempt->level, &arrivals->gaps, attempt->arena, key,
                       &(Distribution){ALGSIM_DISTRIBUTION_EXPONENTIAL, &mean, 1, NULL}, scale);
    } else {
        attempt_open_durations(attempt, &arrivals->gaps, key, property[use]);
    }
}

static size_t count_wanted(const Arrivals *arrivals, Ticks wanted) {
    double expected =
        (double)(ticks_min(wanted, arrivals->end) - arrivals->clock) * arrivals->per_tick;
    double most = (double)(arrivals->limit - arrivals->sent);
    if (expected > most) expected = most;
    if (expected >= BLOCK - PASS_STEP) return BLOCK;
    return ((size_t)(expected > 0 ? expected : 0) / PASS_STEP + 1) * PASS_STEP;
}

/* How many of the times come before the source ends. A trace that ran out steps backwards. */
static size_t count_before_end(Arrivals *arrivals, const Ticks *times, size_t count) {
    Ticks previous = arrivals->clock;
    for (size_t i = 0; i < count; previous = times[i++]) {
        if (arrivals->sent + (int64_t)i == arrivals->limit ||
            ticks_minus(times[i], previous) == STREAM_EXHAUSTED)
            return i;
        if ((uint64_t)times[i] >= (uint64_t)TICKS_FAR) {
            arrivals->out_of_range = arrivals->end == TICKS_FAR;
            return i;
        }
        if (times[i] > arrivals->end) return i;
    }
    return count;
}

size_t arrivals_next(Arrivals *arrivals, Ticks wanted, Ticks *times) {
    if (arrivals->ended) return 0;
    size_t count = count_wanted(arrivals, wanted);
    times[0] = 0;
    stream_read(&arrivals->gaps, (AlgSimWord *)times + arrivals->skips_gap,
                count - arrivals->skips_gap);
    arrivals->skips_gap = false;

    uint64_t gap_bits = arrivals->passes->accumulate(arrivals->clock, times, count);
    bool may_have_wrapped = gap_bits >= TICKS_FAR / BLOCK;
    if (may_have_wrapped || times[count - 1] >= arrivals->end ||
        arrivals->limit - arrivals->sent < (int64_t)count) {
        size_t drawn = count;
        count = count_before_end(arrivals, times, count);
        arrivals->ended = count < drawn;
    }
    if (count) arrivals->clock = times[count - 1];
    arrivals->sent += (int64_t)count;
    return count;
}

size_t times_until(const Ticks *times, size_t count, Ticks instant) {
    while (count && times[count - 1] > instant) count--;
    return count;
}
