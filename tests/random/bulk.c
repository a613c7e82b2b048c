/* The generator against its reference outputs, and the vector functions against libm, on every
 * level that this processor has. */
#include "random/stream.h"
#include "suite.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = 1 << 16 };
static AlgSimWord bits[2 * COUNT], values[COUNT], others[COUNT];

static void fill(int level, uint64_t key, Variate variate, double mean, AlgSimWord *out,
                 size_t count) {
    Generator generator;
    bulk_for((SimdLevel)level)->seed(&generator, key);
    bulk_for((SimdLevel)level)->fill(&generator, variate, mean, out, count);
}

static long double uniform_of(AlgSimWord word) {
    return ((long double)((uint64_t)word.integer >> 12) + 0.5L) * 0x1p-52L;
}

/* What the authors' splitmix64.c gives from the seed 1234567. */
START_TEST(seeding_is_splitmix64) {
    static const uint64_t expected[] = {6457827717110365317U, 3203168211198807973U,
                                        9817491932198370423U, 4593380528125082431U,
                                        16408922859458223821U};
    Generator generator;
    bulk_for((SimdLevel)_i)->seed(&generator, 1234567);
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        ck_assert_uint_eq(generator.state[0][i], expected[i]);
}
END_TEST

/* What the authors' xoshiro256plus.c gives from the state 1, 2, 3, 4. */
START_TEST(each_lane_is_xoshiro256_plus) {
    static const uint64_t expected[] = {5U,
                                        211106232532999U,
                                        211106635186183U,
                                        9223759065350669058U,
                                        9250833439874351877U,
                                        13862484359527728515U,
                                        2346507365006083650U,
                                        1168864526675804870U,
                                        34095955243042024U,
                                        3466914240207415127U};
    const Bulk *bulk = bulk_for((SimdLevel)_i);
    for (size_t lane = 0; lane < GENERATOR_LANES; lane++) {
        Generator generator;
        bulk->seed(&generator, 1);
        for (size_t w = 0; w < GENERATOR_WORDS; w++) generator.state[w][lane] = w + 1;
        bulk->fill(&generator, VARIATE_BITS, 0, bits, GENERATOR_LANES * COUNT_OF(expected));
        for (size_t i = 0; i < COUNT_OF(expected); i++)
            ck_assert_uint_eq((uint64_t)bits[GENERATOR_LANES * i + lane].integer, expected[i]);
    }
}
END_TEST

static double log_error(AlgSimWord word, AlgSimWord exponential) {
    return (double)fabsl(exponential.real / -logl(uniform_of(word)) - 1);
}

START_TEST(logarithm_matches_libm) {
    double worst = 0;
    for (uint64_t key = 0; key < 8; key++) {
        fill(_i, key, VARIATE_BITS, 0, bits, COUNT);
        fill(_i, key, VARIATE_EXPONENTIAL, 1, values, COUNT);
        for (size_t i = 0; i < COUNT; i++) worst = fmax(worst, log_error(bits[i], values[i]));
    }
    /* A generator's first output is the sum of two words, so any uniform can be planted: here the
     * extremes, and both sides of every power of two. */
    for (int shift = 0; shift < 64; shift++) {
        uint64_t power = UINT64_C(1) << shift;
        Generator generator = {{{0, UINT64_MAX, power, power - 1, ~power, -power, 3 * power}}};
        memcpy(bits, generator.state[0], sizeof generator.state[0]);
        bulk_for((SimdLevel)_i)->fill(&generator, VARIATE_EXPONENTIAL, 1, values, GENERATOR_LANES);
        for (size_t i = 0; i < GENERATOR_LANES; i++) {
            ck_assert(values[i].real > 0 && values[i].real < 37);
            worst = fmax(worst, log_error(bits[i], values[i]));
        }
    }
    ck_assert_double_lt(worst, 1e-15);
}
END_TEST

START_TEST(normal_matches_libm) {
    fill(_i, 5, VARIATE_BITS, 0, bits, COUNT_OF(bits));
    fill(_i, 5, VARIATE_NORMAL, 0, values, COUNT);
    long double worst = 0;
    for (size_t i = 0; i < COUNT; i++) {
        const AlgSimWord *pair = &bits[2 * i - i % GENERATOR_LANES];
        long double expected = sqrtl(-2 * logl(uniform_of(pair[0]))) *
                               sinl(M_PIl * (uniform_of(pair[GENERATOR_LANES]) - 0.5L));
        worst = fmaxl(worst, fabsl(values[i].real / expected - 1));
    }
    ck_assert_double_lt((double)worst, 2e-15);
}
END_TEST

START_TEST(levels_give_the_same_bits) {
    for (Variate variate = VARIATE_BITS; variate <= VARIATE_EXPONENTIAL_TICKS; variate++) {
        fill(SIMD_SSE2, 9, variate, 12345.678, values, COUNT);
        fill(_i, 9, variate, 12345.678, others, COUNT);
        ck_assert_mem_eq(values, others, sizeof values);
    }
}
END_TEST

/* Huge means leave the vector rounding, and must still follow the same path. */
START_TEST(ticks_are_the_rounded_reals_however_they_are_read) {
    const double scales[] = {1000, BULK_MOST_MEAN_TICKS, 0x1p50, 0x1p61};
    Distribution exponential = {ALGSIM_DISTRIBUTION_EXPONENTIAL, (double[]){1}, 1, NULL};
    Arena arena = {0};
    for (size_t s = 0; s < COUNT_OF(scales); s++) {
        Stream reals, ticks, block;
        stream_open_on((SimdLevel)_i, &reals, &arena, 3, &exponential, 0);
        stream_open_on((SimdLevel)_i, &ticks, &arena, 3, &exponential, scales[s]);
        stream_open_on((SimdLevel)_i, &block, &arena, 3, &exponential, scales[s]);
        stream_read(&block, values, 21);
        stream_read(&block, values + 21, 1003);
        for (size_t i = 0; i < 1024; i++) {
            int64_t expected = llrint(fmin(stream_next(&reals).real * scales[s], 0x1p62));
            ck_assert(stream_next(&ticks).integer == expected && values[i].integer == expected);
        }
    }
    arena_free(&arena);
}
END_TEST

/* Seeds, replications and parts are all small numbers, and their streams must be unrelated. */
START_TEST(neighbouring_keys_are_independent) {
    enum { SIDE = 200, CELLS = 16 };
    double cells[CELLS][CELLS] = {{0}}, chi_square = 0;
    for (uint64_t seed = 0; seed < SIDE; seed++) {
        for (uint64_t part = 0; part < SIDE; part++) {
            fill(SIMD_SSE2, stream_key(seed, part + 1), VARIATE_UNIFORM, 0, values, 8);
            fill(SIMD_SSE2, stream_key(seed + 1, part), VARIATE_UNIFORM, 0, others, 8);
            cells[(int)(values[0].real * CELLS)][(int)(others[0].real * CELLS)]++;
        }
    }
    double expected = (double)SIDE * SIDE / (CELLS * CELLS);
    for (int i = 0; i < CELLS; i++)
        for (int j = 0; j < CELLS; j++) chi_square += pow(cells[i][j] - expected, 2) / expected;
    ck_assert_double_eq_tol(chi_square, 255, 5 * sqrt(2 * 255));
}
END_TEST

START_TEST(the_environment_caps_the_level) {
    unsetenv("ALGSIM_SIMD");
    SimdLevel best = simd_level();
    setenv("ALGSIM_SIMD", "sse2", 1);
    ck_assert_int_eq(simd_level(), SIMD_SSE2);
    setenv("ALGSIM_SIMD", "avx2", 1);
    ck_assert_int_eq(simd_level(), best < SIMD_AVX2 ? best : SIMD_AVX2);
    setenv("ALGSIM_SIMD", "avx512", 1);
    ck_assert_int_eq(simd_level(), best);
}
END_TEST

TCase *bulk_tests(void) {
    TCase *tests = tcase_create("bulk");
    int levels = (int)simd_level() + 1;
    tcase_add_loop_test(tests, seeding_is_splitmix64, 0, levels);
    tcase_add_loop_test(tests, each_lane_is_xoshiro256_plus, 0, levels);
    tcase_add_loop_test(tests, logarithm_matches_libm, 0, levels);
    tcase_add_loop_test(tests, normal_matches_libm, 0, levels);
    tcase_add_loop_test(tests, levels_give_the_same_bits, 0, levels);
    tcase_add_loop_test(tests, ticks_are_the_rounded_reals_however_they_are_read, 0, levels);
    tcase_add_test(tests, neighbouring_keys_are_independent);
    tcase_add_test(tests, the_environment_caps_the_level);
    return tests;
}
