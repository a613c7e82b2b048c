/* The basic variates, many at a time, from eight interleaved xoshiro256+ generators (Blackman and
 * Vigna) that SplitMix64 seeds. */
#ifndef RANDOM_BULK_H
#define RANDOM_BULK_H

#include "algsim/types.h"
#include "random/simd.h"

enum { GENERATOR_LANES = 8, GENERATOR_WORDS = 4 };
typedef struct Generator {
    uint64_t state[GENERATOR_WORDS][GENERATOR_LANES];
} Generator;

/* SplitMix64 adds the step to its state, and mixes that. MIX takes a scalar or a vector. */
#define SPLITMIX_STEP UINT64_C(0x9e3779b97f4a7c15)
#define SPLITMIX_MIX(z)                                                                            \
    ((z) = ((z) ^ (z) >> 30) * UINT64_C(0xbf58476d1ce4e5b9),                                       \
     (z) = ((z) ^ (z) >> 27) * UINT64_C(0x94d049bb133111eb), (z) ^ (z) >> 31)

/* Those from VARIATE_NORMAL on take a logarithm; those up to it, a uniform as it is. */
typedef enum Variate {
    VARIATE_BITS,
    VARIATE_UNIFORM,           /* in (0, 1) */
    VARIATE_NORMAL,            /* standard */
    VARIATE_EXPONENTIAL,       /* of the given mean */
    VARIATE_EXPONENTIAL_TICKS, /* the same, rounded; the mean is at most BULK_MOST_MEAN_TICKS */
} Variate;

/* No sample exceeds 37 means, and the vector rounding holds below 2^52. */
#define BULK_MOST_MEAN_TICKS (0x1p52 / 37)

typedef struct Bulk {
    void (*seed)(Generator *generator, uint64_t key);
    /* The count is a multiple of GENERATOR_LANES. */
    void (*fill)(Generator *generator, Variate variate, double mean, AlgSimWord *out, size_t count);
    /* Scales and rounds reals in place. False, with nothing changed, unless all come to 0 to 2^52.
     */
    bool (*round)(AlgSimWord *values, size_t count, double scale);
    /* Turns each x into e^(origin + scale x), for exponents between -700 and 700. */
    void (*exponentiate)(AlgSimWord *values, size_t count, double origin, double scale);
} Bulk;

extern const Bulk bulk_sse2, bulk_avx2, bulk_avx512;

static inline const Bulk *bulk_for(SimdLevel level) {
    return level == SIMD_AVX512 ? &bulk_avx512 : level == SIMD_AVX2 ? &bulk_avx2 : &bulk_sse2;
}

#endif
