/* The one source of passes.h, which passes_sse2.c, passes_avx2.c and passes_avx512.c each build. */
#include "random/vector.h"
#include "recurrence/passes.h"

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

static VECTOR_TARGET uint64_t add_up_gaps(Ticks clock, Ticks *gaps, size_t count) {
    Bits time = (Bits){0} + (uint64_t)clock, bits = {0};
    for (size_t i = 0; i < count; i += VECTOR_WIDTH) {
        Bits gap = vector_load(&gaps[i]);
        bits |= gap;
        vector_store(&gaps[i], scan_on(vector_plus, &time, gap));
    }
    return vector_fold(vector_or, bits);
}

/* A departure is the work so far plus the most idle time that any arrival so far implies, so the
 * recurrence is a running sum and a running maximum. */
static VECTOR_TARGET void serve_alone(Ticks free, const Ticks *arrivals, Ticks *services,
                                      Ticks *departures, size_t count) {
    Bits most_idle = (Bits){0} + (uint64_t)free, all_work = {0};
    for (size_t i = 0; i < count; i += VECTOR_WIDTH) {
        Bits service = vector_load(&services[i]), work = scan_on(vector_plus, &all_work, service);
        Bits idle = vector_later(vector_load(&arrivals[i]) + service - work, (Bits){0});
        Bits departure = scan_on(vector_later, &most_idle, idle) + work;
        vector_store(&departures[i], departure);
        vector_store(&services[i], departure - service);
    }
}

static VECTOR_TARGET void add_waits(Ticks *waited, const Ticks *arrivals, const Ticks *starts,
                                    size_t count) {
    for (size_t i = 0; i < count; i += VECTOR_WIDTH)
        vector_store(&waited[i],
                     vector_load(&waited[i]) + vector_load(&starts[i]) - vector_load(&arrivals[i]));
}

const Passes VECTOR_NAME(passes) = {add_up_gaps, serve_alone, add_waits};
