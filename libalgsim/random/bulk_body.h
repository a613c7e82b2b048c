/* The one source of bulk.h, which bulk_sse2.c, bulk_avx2.c and bulk_avx512.c each build. Only
 * correctly rounded operations are used, and none is fused, so the bits are the same on all. */
#include "base/memory.h"
#include "random/bulk.h"
#include "random/vector.h"

#include <math.h>

#define BITS_OF_ONE UINT64_C(0x3ff0000000000000)
#define BITS_OF_ROOT_HALF UINT64_C(0x3fe6a09e667f3bcd)
#define FRACTION_MASK UINT64_C(0x000fffffffffffff)

VECTOR_INLINE Bits next_bits(Bits s[GENERATOR_WORDS]) {
    Bits result = s[0] + s[3], shifted = s[1] << 17;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = s[3] << 45 | s[3] >> 19;
    return result;
}

/* An odd multiple of 2^-53, from the top 52 bits: never 0 or 1. */
VECTOR_INLINE Reals uniform_of(Bits bits) {
    return (Reals)(bits >> 12 | BITS_OF_ONE) - (1 - 0x1p-53);
}

/* Of an odd number of coefficients, two at a time, which halves the chain of dependent steps. */
VECTOR_INLINE Reals polynomial(Reals x, const double *c, size_t count) {
    Reals square = x * x, sum = square * c[count - 1] + (x * c[count - 2] + c[count - 3]);
#pragma GCC unroll 8
    for (size_t i = count - 3; i > 0; i -= 2) sum = sum * square + (x * c[i - 1] + c[i - 2]);
    return sum;
}

/* With u = m 2^k and m between the roots of 1/2 and 2, -ln u = -k ln 2 - 2 atanh s, where
 * s = (u - 2^k) / (u + 2^k). The two halves below give it within 1e-15, relatively. */
typedef struct Reduced {
    Reals octaves, s;
} Reduced;

VECTOR_INLINE Reduced reduce(Reals u) {
    Bits shifted = (Bits)u + (BITS_OF_ONE - BITS_OF_ROOT_HALF);
    Reals minus_k = (0x1p52 + 1023) - (Reals)(shifted >> 52 | VECTOR_INTEGER_BIAS);
    Reals power = (Reals)(shifted & ~FRACTION_MASK);
    return (Reduced){minus_k * M_LN2, (u - power) / (u + power)};
}

VECTOR_INLINE Reals minus_log(Reduced u) {
    /* 2 atanh(s) / s in powers of s^2, interpolated at Chebyshev nodes. */
    static const double series[] = {2.0000000000000004, 0.6666666666655292,  0.40000000061741614,
                                    0.2857141602110767, 0.22223434547517906, 0.18121934431215214,
                                    0.16837659970680485};
    return u.octaves - u.s * polynomial(u.s * u.s, series, COUNT_OF(series));
}

/* Box and Muller's method. Half a turn gives the sine all its values. */
VECTOR_INLINE Reals normal_of(Reals exponential, Reals u) {
    /* sin(pi x) / x in powers of x^2 for |x| < 1/2, interpolated at Chebyshev nodes. */
    static const double series[] = {
        3.141592653589793,     -5.167712780049969,      2.5501640398773007,
        -0.5992645293189447,   0.0821458865731029,      -0.007370430505916944,
        0.0004662998161898394, -2.1903497074626018e-05, 7.697826768224191e-07};
    Reals radius = VECTOR_INTRINSIC(sqrt_pd)(2 * exponential), x = u - 0.5;
    return radius * (x * polynomial(x * x, series, COUNT_OF(series)));
}

enum { ROUND = 256 };

/* What the generator's pass leaves for the logarithm's. As one loop, a step would be too long for
 * the processor to overlap with the next. */
typedef struct Halfway {
    _Alignas(64) double octaves[ROUND], s[ROUND];
} Halfway;

VECTOR_INLINE void generate(Generator *generator, Variate variate, AlgSimWord *out, size_t count,
                            Halfway *halfway) {
    for (size_t lane = 0; lane < GENERATOR_LANES; lane += VECTOR_WIDTH) {
        Bits state[GENERATOR_WORDS];
#pragma GCC unroll 4
        for (size_t w = 0; w < GENERATOR_WORDS; w++)
            state[w] = vector_load(&generator->state[w][lane]);
        for (size_t i = lane; i < count; i += GENERATOR_LANES) {
            if (variate >= VARIATE_NORMAL) {
                Reduced u = reduce(uniform_of(next_bits(state)));
                vector_store(&halfway->octaves[i], (Bits)u.octaves);
                vector_store(&halfway->s[i], (Bits)u.s);
            }
            if (variate <= VARIATE_NORMAL) {
                Bits bits = next_bits(state);
                vector_store(&out[i], variate == VARIATE_BITS ? bits : (Bits)uniform_of(bits));
            }
        }
#pragma GCC unroll 4
        for (size_t w = 0; w < GENERATOR_WORDS; w++)
            vector_store(&generator->state[w][lane], state[w]);
    }
}

VECTOR_INLINE void finish(Variate variate, double mean, AlgSimWord *out, size_t count,
                          const Halfway *halfway) {
    for (size_t i = 0; i < count; i += VECTOR_WIDTH) {
        Reals x = minus_log((Reduced){(Reals)vector_load(&halfway->octaves[i]),
                                      (Reals)vector_load(&halfway->s[i])});
        x = variate == VARIATE_NORMAL ? normal_of(x, (Reals)vector_load(&out[i])) : x * mean;
        vector_store(&out[i], variate == VARIATE_EXPONENTIAL_TICKS ? vector_round(x) : (Bits)x);
    }
}

VECTOR_INLINE void fill_with(Generator *generator, Variate variate, double mean, AlgSimWord *out,
                             size_t count) {
    Halfway halfway;
    for (size_t done = 0; done < count; done += ROUND) {
        size_t part = count - done < ROUND ? count - done : ROUND;
        generate(generator, variate, out + done, part, &halfway);
        if (variate >= VARIATE_NORMAL) finish(variate, mean, out + done, part, &halfway);
    }
}

static VECTOR_TARGET void fill(Generator *generator, Variate variate, double mean, AlgSimWord *out,
                               size_t count) {
    switch (variate) {
#define SPECIALISE(constant)                                                                       \
    case constant: fill_with(generator, constant, mean, out, count); break
        SPECIALISE(VARIATE_BITS);
        SPECIALISE(VARIATE_UNIFORM);
        SPECIALISE(VARIATE_NORMAL);
        SPECIALISE(VARIATE_EXPONENTIAL);
        SPECIALISE(VARIATE_EXPONENTIAL_TICKS);
#undef SPECIALISE
    }
}

/* The state is the first 32 outputs of SplitMix64, in the order of memory. */
static VECTOR_TARGET void seed(Generator *generator, uint64_t key) {
    Bits counter = (vector_lanes() + 1) * SPLITMIX_STEP + key;
    for (size_t w = 0; w < GENERATOR_WORDS; w++) {
        for (size_t lane = 0; lane < GENERATOR_LANES; lane += VECTOR_WIDTH) {
            Bits z = counter;
            vector_store(&generator->state[w][lane], SPLITMIX_MIX(z));
            counter += VECTOR_WIDTH * SPLITMIX_STEP;
        }
    }
}

static VECTOR_TARGET bool round_all(AlgSimWord *values, size_t count, double scale) {
    Bits bits = {0};
    for (size_t i = 0; i < count; i += VECTOR_WIDTH)
        bits |= vector_round((Reals)vector_load(&values[i]) * scale);
    if (vector_fold(vector_or, bits) >> 52) return false;
    for (size_t i = 0; i < count; i += VECTOR_WIDTH)
        vector_store(&values[i], vector_round((Reals)vector_load(&values[i]) * scale));
    return true;
}

/* With x = k ln 2 + r, e^x is 2^k times the series of e^r, within 1e-15 relatively. */
static VECTOR_TARGET void exponentiate(AlgSimWord *values, size_t count, double origin,
                                       double scale) {
    static const double series[] = {1,
                                    1,
                                    1.0 / 2,
                                    1.0 / 6,
                                    1.0 / 24,
                                    1.0 / 120,
                                    1.0 / 720,
                                    1.0 / 5040,
                                    1.0 / 40320,
                                    1.0 / 362880,
                                    1.0 / 3628800,
                                    1.0 / 39916800,
                                    1.0 / 479001600};
    const double ln2_high = 0x1.62e42feep-1, ln2_low = 0x1.a39ef35793c76p-33, bias = 0x1.8p52;
    for (size_t i = 0; i < count; i += VECTOR_WIDTH) {
        Reals x = origin + scale * (Reals)vector_load(&values[i]);
        Reals biased = x * M_LOG2E + bias, k = biased - bias;
        Reals power = polynomial(x - k * ln2_high - k * ln2_low, series, COUNT_OF(series));
        vector_store(&values[i], (Bits)power + ((Bits)biased << 52));
    }
}

const Bulk VECTOR_NAME(bulk) = {seed, fill, round_all, exponentiate};
