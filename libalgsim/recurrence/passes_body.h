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

/* Each lane takes the next one's value, and the last takes `filler`'s. */
VECTOR_INLINE Bits shift_down(Bits x, Bits filler) {
#if VECTOR_BYTES == 64
    return (Bits)_mm512_alignr_epi64((__m512i)filler, (__m512i)x, 1);
#elif VECTOR_BYTES == 32
    return (Bits)_mm256_blend_epi32(_mm256_permute4x64_epi64((__m256i)x, 0x39), (__m256i)filler,
                                    0xc0);
#else
    return (Bits){x[1], filler[0]};
#endif
}

/* The free times stay sorted in `rows` registers, dealt out in turn, so that moving them all down
 * by one shifts the lanes of only one register. */
VECTOR_INLINE void serve_in_rows(size_t rows, Ticks *servers, const Ticks *arrivals,
                                 Ticks *services, Ticks *departures, size_t count) {
    const Bits zero = {0};
    Bits free[MOST_SORTED_SERVERS / VECTOR_WIDTH + 1], first = zero + (uint64_t)servers[0];
    Ticks dealt[MOST_SORTED_SERVERS];
    for (size_t s = 0; s < rows * VECTOR_WIDTH; s++)
        dealt[s % rows * VECTOR_WIDTH + s / rows] = servers[s];
#pragma GCC unroll 16
    for (size_t row = 0; row < rows; row++) free[row] = vector_load(&dealt[row * VECTOR_WIDTH]);
    for (size_t i = 0; i < count; i++) {
        Bits start = vector_later(first, zero + (uint64_t)arrivals[i]);
        Bits end = start + (uint64_t)services[i];
        services[i] = (Ticks)start[0];
        departures[i] = (Ticks)end[0];
        first = vector_earlier(zero + free[1][0], end);
        free[rows] = shift_down(free[0], zero + TICKS_FAR);
#pragma GCC unroll 16
        for (size_t row = 0; row < rows; row++)
            free[row] = vector_earlier(free[row + 1], vector_later(free[row], end));
    }
#pragma GCC unroll 16
    for (size_t row = 0; row < rows; row++) vector_store(&dealt[row * VECTOR_WIDTH], free[row]);
    for (size_t s = 0; s < rows * VECTOR_WIDTH; s++)
        servers[s] = dealt[s % rows * VECTOR_WIDTH + s / rows];
}

static VECTOR_TARGET void serve_sorted(Ticks *servers, size_t server_count, const Ticks *arrivals,
                                       Ticks *services, Ticks *departures, size_t count) {
#define SERVE(most)                                                                                \
    serve_in_rows((most) / VECTOR_WIDTH, servers, arrivals, services, departures, count)
    if (server_count <= 8 && VECTOR_WIDTH < 8)
        SERVE(VECTOR_WIDTH < 8 ? 8 : 16);
    else if (server_count <= 16)
        SERVE(16);
    else
        SERVE(MOST_SORTED_SERVERS);
#undef SERVE
}

static VECTOR_TARGET void add_waits(Ticks *waited, const Ticks *arrivals, const Ticks *starts,
                                    size_t count) {
    for (size_t i = 0; i < count; i += VECTOR_WIDTH)
        vector_store(&waited[i],
                     vector_load(&waited[i]) + vector_load(&starts[i]) - vector_load(&arrivals[i]));
}

VECTOR_INLINE Bits blend(Integers mask, Bits set, Bits clear) {
    return (set & (Bits)mask) | (clear & ~(Bits)mask);
}

/* Looks at every entry, since where a search would stop is a coin toss. */
static VECTOR_TARGET void insert_sorted(SortedEntries *entries, size_t count, Ticks key,
                                        void *item) {
    const Bits own_key = (Bits){0} + (uint64_t)key, own_item = (Bits){0} + (uintptr_t)item;
    for (size_t row = count / VECTOR_WIDTH + 1; row-- > 0;) {
        Ticks *keys = &entries->keys[1 + row * VECTOR_WIDTH];
        void **items = &entries->items[1 + row * VECTOR_WIDTH];
        Bits here = vector_load(keys), before = vector_load(keys - 1);
        Integers leaves = (Reals)here <= (Reals)own_key, comes = (Reals)before <= (Reals)own_key;
        vector_store(keys, vector_later(here, vector_earlier(before, own_key)));
        vector_store(items, blend(comes, vector_load(items - 1),
                                  blend(leaves, own_item, vector_load(items))));
    }
}

const Passes VECTOR_NAME(passes) = {add_up_gaps, serve_alone, serve_sorted, add_waits,
                                    insert_sorted};
