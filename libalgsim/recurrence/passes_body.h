/* The one source of passes.h, which passes_sse2.c, passes_avx2.c and passes_avx512.c each build. */
#include "random/vector.h"
#include "recurrence/passes.h"

/* Times are not negative, so their bits order as doubles do, and every level can compare those. A
 * negative `a` reads as a negative double or a NaN, and `later` then gives b. */
VECTOR_INLINE Bits earlier(Bits a, Bits b) {
    return (Bits)VECTOR_INTRINSIC(min_pd)((Reals)a, (Reals)b);
}

VECTOR_INLINE Bits later(Bits a, Bits b) {
    return (Bits)VECTOR_INTRINSIC(max_pd)((Reals)a, (Reals)b);
}

VECTOR_INLINE Bits plus(Bits a, Bits b) { return a + b; }
VECTOR_INLINE Bits either(Bits a, Bits b) { return a | b; }

/* Combines all lanes, by halves. */
VECTOR_INLINE uint64_t fold(Bits (*combine)(Bits, Bits), Bits x) {
#if VECTOR_BYTES == 64
    x = combine(x, __builtin_shufflevector(x, x, 4, 5, 6, 7, 0, 1, 2, 3));
    x = combine(x, __builtin_shufflevector(x, x, 2, 3, 0, 1, 6, 7, 4, 5));
#elif VECTOR_BYTES == 32
    x = combine(x, __builtin_shufflevector(x, x, 2, 3, 0, 1));
#endif
    return combine(x, (Bits){x[1]})[0];
}

/* Each lane combined with those before it; 0 must change nothing. */
VECTOR_INLINE Bits scan(Bits (*combine)(Bits, Bits), Bits x) {
    const Bits zero = {0};
#if VECTOR_BYTES == 64
    x = combine(x, (Bits)_mm512_alignr_epi64((__m512i)x, (__m512i)zero, 7));
    x = combine(x, (Bits)_mm512_alignr_epi64((__m512i)x, (__m512i)zero, 6));
    return combine(x, (Bits)_mm512_alignr_epi64((__m512i)x, (__m512i)zero, 4));
#elif VECTOR_BYTES == 32
    x = combine(x, __builtin_shufflevector(zero, x, 0, 4, 2, 6));
    return combine(x, __builtin_shufflevector(x, x, 1, 1, 1, 1) & (Bits){0, 0, ~0UL, ~0UL});
#else
    return combine(x, __builtin_shufflevector(zero, x, 0, 2));
#endif
}

/* Continues a scan from `carry`, which then moves past this vector. */
VECTOR_INLINE Bits scan_on(Bits (*combine)(Bits, Bits), Bits *carry, Bits x) {
    Bits own = scan(combine, x), whole = combine(own, *carry);
    *carry = combine((Bits){0} + own[VECTOR_WIDTH - 1], *carry);
    return whole;
}

static VECTOR_TARGET uint64_t accumulate(Ticks clock, Ticks *gaps, size_t count) {
    Bits time = (Bits){0} + (uint64_t)clock, bits = {0};
    for (size_t i = 0; i < count; i += VECTOR_WIDTH) {
        Bits gap = vector_load(&gaps[i]);
        bits |= gap;
        vector_store(&gaps[i], scan_on(plus, &time, gap));
    }
    return fold(either, bits);
}

/* A departure is the work so far plus the most idle time that any arrival so far implies, so the
 * recurrence is a running sum and a running maximum. */
static VECTOR_TARGET void serve_alone(Ticks free, const Ticks *arrivals, const Ticks *services,
                                      Ticks *departures, size_t count) {
    Bits most_idle = (Bits){0} + (uint64_t)free, all_work = {0};
    for (size_t i = 0; i < count; i += VECTOR_WIDTH) {
        Bits service = vector_load(&services[i]), work = scan_on(plus, &all_work, service);
        Bits idle = later(vector_load(&arrivals[i]) + service - work, (Bits){0});
        vector_store(&departures[i], scan_on(later, &most_idle, idle) + work);
    }
}

static VECTOR_TARGET bool summarise(const Visits *visits, Ticks target, Summary *summary,
                                    Ticks *waits, Ticks *responses) {
    const Visits v = *visits;
    Bits earliest[MOMENT_COUNT], latest[MOMENT_COUNT];
    Bits arrivals = {0}, wait_sum = {0}, response_sum = {0}, waited = {0}, late = {0}, sizes = {0};
#pragma GCC unroll 3
    for (int m = 0; m < MOMENT_COUNT; m++) {
        earliest[m] = (Bits){0} + TICKS_FAR;
        latest[m] = (Bits){0};
    }
    for (size_t i = 0; i < v.count; i += VECTOR_WIDTH) {
        Bits arrival = vector_load(&v.arrival[i]), departure = vector_load(&v.departure[i]);
        Bits times[MOMENT_COUNT] = {arrival, departure - vector_load(&v.work[i]), departure};
        Bits wait = times[AT_START] - arrival, response = departure - arrival;
#pragma GCC unroll 3
        for (int m = 0; m < MOMENT_COUNT; m++) {
            earliest[m] = earlier(earliest[m], times[m]);
            latest[m] = later(latest[m], times[m]);
        }
        vector_store(&waits[i], wait);
        vector_store(&responses[i], response);
        arrivals += arrival;
        wait_sum += wait;
        response_sum += response;
        waited += -wait >> 63;
        late += ((uint64_t)target - wait) >> 63;
        sizes |= response;
    }
#pragma GCC unroll 3
    for (int m = 0; m < MOMENT_COUNT; m++) {
        summary->earliest[m] = (Ticks)fold(earlier, earliest[m]);
        summary->latest[m] = (Ticks)fold(later, latest[m]);
    }
    uint64_t first = (uint64_t)summary->earliest[AT_ARRIVAL];
    summary->count = (double)(int64_t)v.count;
    summary->waited = (double)(int64_t)fold(plus, waited);
    summary->in_target = (double)(int64_t)(v.count - fold(plus, late));
    summary->lateness = (double)(int64_t)(fold(plus, arrivals) - v.count * first);
    summary->wait = (double)(int64_t)fold(plus, wait_sum);
    summary->response = (double)(int64_t)fold(plus, response_sum);
    return !((fold(either, sizes) | ((uint64_t)summary->latest[AT_ARRIVAL] - first)) >> 52);
}

/* As histogram_add, but zeros are spread over their slots by lane. */
static VECTOR_TARGET bool find_slots(const Histogram *histogram, const Ticks *durations,
                                     size_t count, double unit, uint64_t *slots) {
    uint64_t first = histogram->first_key, last = (uint64_t)histogram->width - 1;
    Bits zero_slots = vector_lanes() - HISTOGRAM_ZERO_SLOTS, outside = {0};
    for (size_t i = 0; i < count; i += VECTOR_WIDTH) {
        Reals value = vector_real(vector_load(&durations[i])) * unit;
        Bits is_zero = (Bits)(value == 0);
        Bits offset = (((Bits)value >> HISTOGRAM_KEY_SHIFT) - first) & ~is_zero;
        outside |= offset | (last - offset);
        vector_store(&slots[i], (offset | (zero_slots & is_zero)) + HISTOGRAM_ZERO_SLOTS);
    }
    return !(fold(either, outside) >> 63);
}

static VECTOR_TARGET void add(Ticks *sums, const Ticks *terms, size_t count) {
    for (size_t i = 0; i < count; i += VECTOR_WIDTH)
        vector_store(&sums[i], vector_load(&sums[i]) + vector_load(&terms[i]));
}

const Passes VECTOR_NAME(passes) = {summarise, find_slots, accumulate, serve_alone, add};
