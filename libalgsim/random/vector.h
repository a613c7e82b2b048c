/* Vectors of one level's native width, for a source that is built once per level. The including
 * file defines VECTOR_BYTES as 16, 32 or 64. */
#ifndef RANDOM_VECTOR_H
#define RANDOM_VECTOR_H

#include <immintrin.h>
#include <stdint.h>
#include <string.h>

#if VECTOR_BYTES == 64
#define VECTOR_TARGET __attribute__((target("avx512f,avx512dq,avx512vl")))
#define VECTOR_NAME(name) name##_avx512
#define VECTOR_INTRINSIC(name) _mm512_##name
#elif VECTOR_BYTES == 32
#define VECTOR_TARGET __attribute__((target("avx2")))
#define VECTOR_NAME(name) name##_avx2
#define VECTOR_INTRINSIC(name) _mm256_##name
#else
#define VECTOR_TARGET
#define VECTOR_NAME(name) name##_sse2
#define VECTOR_INTRINSIC(name) _mm_##name
#endif
#define VECTOR_INLINE static inline __attribute__((always_inline)) VECTOR_TARGET

enum { VECTOR_WIDTH = VECTOR_BYTES / 8 };
typedef double Reals __attribute__((vector_size(VECTOR_BYTES)));
typedef uint64_t Bits __attribute__((vector_size(VECTOR_BYTES)));
typedef int64_t Integers __attribute__((vector_size(VECTOR_BYTES)));

/* The bits of 2^52. From there to 2^53 the doubles are the integers, so adding it converts either
 * way, which only AVX-512 has an instruction for. */
#define VECTOR_INTEGER_BIAS UINT64_C(0x4330000000000000)

VECTOR_INLINE Bits vector_load(const void *from) {
    Bits bits;
    memcpy(&bits, from, sizeof bits);
    return bits;
}

VECTOR_INLINE void vector_store(void *to, Bits bits) { memcpy(to, &bits, sizeof bits); }

/* Both are for values from 0 to below 2^52. Rounding is to the nearest, ties to even. */
VECTOR_INLINE Bits vector_round(Reals x) { return (Bits)(x + 0x1p52) ^ VECTOR_INTEGER_BIAS; }
VECTOR_INLINE Reals vector_real(Bits n) { return (Reals)(n | VECTOR_INTEGER_BIAS) - 0x1p52; }

VECTOR_INLINE Bits vector_or(Bits a, Bits b) { return a | b; }
VECTOR_INLINE Bits vector_plus(Bits a, Bits b) { return a + b; }

/* Integers from 0 to 2^62 order as the doubles with their bits do, and every level can compare
 * those. A negative `a` reads as a negative double or a NaN, and vector_later then gives b. */
VECTOR_INLINE Bits vector_earlier(Bits a, Bits b) {
    return (Bits)VECTOR_INTRINSIC(min_pd)((Reals)a, (Reals)b);
}
VECTOR_INLINE Bits vector_later(Bits a, Bits b) {
    return (Bits)VECTOR_INTRINSIC(max_pd)((Reals)a, (Reals)b);
}

enum { SWAP_PAIRS = _MM_SHUFFLE(1, 0, 3, 2) };

/* Combines all lanes, by halves. */
VECTOR_INLINE uint64_t vector_fold(Bits (*combine)(Bits, Bits), Bits x) {
#if VECTOR_BYTES == 64
    x = combine(x, (Bits)_mm512_shuffle_i64x2((__m512i)x, (__m512i)x, SWAP_PAIRS));
    x = combine(x, (Bits)_mm512_permutex_epi64((__m512i)x, SWAP_PAIRS));
#elif VECTOR_BYTES == 32
    x = combine(x, (Bits)_mm256_permute4x64_epi64((__m256i)x, SWAP_PAIRS));
#endif
    return combine(x, (Bits){x[1]})[0];
}

/* 0, 1, 2, ... */
VECTOR_INLINE Bits vector_lanes(void) {
    static const uint64_t lanes[] = {0, 1, 2, 3, 4, 5, 6, 7};
    return vector_load(lanes);
}

#endif
