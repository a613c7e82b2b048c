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

/* Each lane combined with those before it; 0 must change nothing. */
VECTOR_INLINE Bits scan(Bits (*combine)(Bits, Bits), Bits x) {
    const Bits zero = {0};
#if VECTOR_BYTES == 64
    x = combine(x, (Bits)_mm512_alignr_epi64((__m512i)x, (__m512i)zero, 7));
    x = combine(x, (Bits)_mm512_alignr_epi64((__m512i)x, (__m512i)zero, 6));
    return combine(x, (Bits)_mm512_alignr_epi64((__m512i)x, (__m512i)zero, 4));
#elif VECTOR_BYTES == 32
    x = combine(x, (Bits)_mm256_unpacklo_epi64((__m256i)zero, (__m256i)x));
    return combine(x, (Bits)_mm256_permute4x64_epi64((__m256i)x, 0x55) & (Bits){0, 0, ~0UL, ~0UL});
#else
    return combine(x, (Bits)_mm_unpacklo_epi64((__m128i)zero, (__m128i)x));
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
    return vector_fold(vector_or, bits);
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

typedef struct Extremes {
    Bits earliest, latest;
} Extremes;

VECTOR_INLINE Extremes widen(Extremes extremes, Bits times) {
    return (Extremes){earlier(extremes.earliest, times), later(extremes.latest, times)};
}

VECTOR_INLINE void note_extremes(Summary *summary, Moment moment, Extremes extremes) {
    summary->earliest[moment] = (Ticks)vector_fold(earlier, extremes.earliest);
    summary->latest[moment] = (Ticks)vector_fold(later, extremes.latest);
}

VECTOR_INLINE double total(Bits sums) { return (double)(int64_t)vector_fold(plus, sums); }

/* At a centre, arrivals and starts are in order. Through the network they are not, but starts mean
 * nothing there, and nor do the counts of those who waited. */
VECTOR_INLINE bool summarise_at(bool centre, Visits v, Ticks target, Summary *summary, Ticks *waits,
                                Ticks *responses) {
    Extremes arrivals = {(Bits){0} + TICKS_FAR, {0}}, departures = arrivals;
    Bits arrival_sum = {0}, wait_sum = {0}, response_sum = {0}, waited = {0}, late = {0},
         sizes = {0};
    for (size_t i = 0; i < v.count; i += VECTOR_WIDTH) {
        Bits arrival = vector_load(&v.arrival[i]), departure = vector_load(&v.departure[i]);
        Bits response = departure - arrival, wait = response - vector_load(&v.work[i]);
        vector_store(&waits[i], wait);
        vector_store(&responses[i], response);
        departures = widen(departures, departure);
        arrival_sum += arrival;
        wait_sum += wait;
        response_sum += response;
        sizes |= response;
        if (centre) {
            waited += -wait >> 63;
            late += ((uint64_t)target - wait) >> 63;
        } else {
            arrivals = widen(arrivals, arrival);
        }
    }
    if (vector_fold(vector_or, sizes) >> 52) return false;

    note_extremes(summary, AT_DEPARTURE, departures);
    size_t last = v.count - 1;
    if (centre) {
        summary->earliest[AT_ARRIVAL] = v.arrival[0];
        summary->latest[AT_ARRIVAL] = v.arrival[last];
    } else {
        note_extremes(summary, AT_ARRIVAL, arrivals);
    }
    summary->earliest[AT_START] = summary->earliest[AT_ARRIVAL] + (centre ? waits[0] : 0);
    summary->latest[AT_START] = summary->latest[AT_ARRIVAL] + (centre ? waits[last] : 0);
    uint64_t first = (uint64_t)summary->earliest[AT_ARRIVAL];
    summary->count = (double)(int64_t)v.count;
    summary->waited = total(waited);
    summary->in_target = summary->count - total(late);
    summary->lateness = (double)(int64_t)(vector_fold(plus, arrival_sum) - v.count * first);
    summary->wait = total(wait_sum);
    summary->work = total(response_sum - wait_sum);
    return !(((uint64_t)summary->latest[AT_ARRIVAL] - first) >> 52);
}

static VECTOR_TARGET bool summarise(const Visits *visits, bool at_centre, Ticks target,
                                    Summary *summary, Ticks *waits, Ticks *responses) {
    return at_centre ? summarise_at(true, *visits, target, summary, waits, responses)
                     : summarise_at(false, *visits, target, summary, waits, responses);
}

static VECTOR_TARGET void add(Ticks *sums, const Ticks *terms, size_t count) {
    for (size_t i = 0; i < count; i += VECTOR_WIDTH)
        vector_store(&sums[i], vector_load(&sums[i]) + vector_load(&terms[i]));
}

const Passes VECTOR_NAME(passes) = {summarise, accumulate, serve_alone, add};
