/* Percentiles from histograms, against those of the sorted values. */
#include "stats/histogram.h"

#include "../unit/unit.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

static double value_at(const Histogram *histogram, uint64_t rank) {
    double value;
    histogram_values_at(histogram, &rank, &value, 1);
    return value;
}

static int rising(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

START_TEST(every_rank_is_within_one_percent_after_a_merge) {
    enum { MOST = 3000 };
    static double values[MOST], found[MOST];
    static uint64_t ranks[MOST];
    srand48(_i);
    size_t count = 1 + (size_t)(pow(drand48(), 3) * MOST);
    double zeros = drand48() / 2, spread = 600 * pow(drand48(), 6);
    Histogram parts[2] = {{0}};
    for (size_t i = 0; i < count; i++) {
        values[i] = drand48() < zeros ? 0 : exp(spread * (2 * drand48() - 1));
        histogram_add(&parts[lrand48() % 2], values[i]);
        ranks[i] = i + 1;
    }
    histogram_merge(&parts[0], &parts[1]);
    ck_assert_uint_eq(histogram_total(&parts[0]), count);

    qsort(values, count, sizeof *values, rising);
    histogram_values_at(&parts[0], ranks, found, count);
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++) wrong += !(fabs(found[i] - values[i]) <= 0.01 * values[i]);
    ck_assert_uint_eq(wrong, 0);

    uint32_t key = (1023 << HISTOGRAM_FRACTION_BITS) + (uint32_t)(lrand48() % 1000) - 500;
    size_t below = 0;
    while (below < count && values[below] < histogram_key_floor(key)) below++;
    ck_assert_uint_eq(histogram_count_below(&parts[0], key), below);
    histogram_free(&parts[0]);
    histogram_free(&parts[1]);
}
END_TEST

START_TEST(continuous_data_is_interpolated) {
    Histogram histogram = {0};
    for (int i = 0; i < 100000; i++) histogram_add(&histogram, (i + 0.5) / 1000);
    ck_assert_double_eq_tol(value_at(&histogram, 90123), 90.1225, 0.002);
    histogram_free(&histogram);
}
END_TEST

START_TEST(a_repeated_round_value_is_exact) {
    static const double atoms[] = {2, 0.3, 0.1, 1500, 0.25, 7.5, 1e-6, 12};
    double atom = atoms[(size_t)_i % COUNT_OF(atoms)];
    Histogram histogram = {0};
    for (int i = 0; i < 1000; i++) {
        histogram_add(&histogram, _i < (int)COUNT_OF(atoms) ? atom : nextafter(atom, 0));
        histogram_add(&histogram, atom * (1 + i / 500.0));
    }
    ck_assert_double_eq(value_at(&histogram, 1), atom);
    ck_assert_double_eq(value_at(&histogram, 900), atom);
    histogram_free(&histogram);
}
END_TEST

START_TEST(large_counts_survive_growth_and_clearing) {
    Histogram histogram = {0};
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 200000; i++) histogram_add(&histogram, i % 2 ? 3 : -0.0);
        histogram_add(&histogram, 1e-9);
        Bucket bucket;
        size_t cursor = 0;
        ck_assert(histogram_next(&histogram, &cursor, &bucket));
        ck_assert(bucket.key == 0 && bucket.count == 100000);
        histogram_add_bucket(&histogram, (Bucket){0, UINT64_C(1) << 40});
        ck_assert_uint_eq(histogram_total(&histogram), (UINT64_C(1) << 40) + 200001);
        ck_assert_double_eq(value_at(&histogram, (UINT64_C(1) << 40) + 100000), 0);
        ck_assert_double_eq(value_at(&histogram, (UINT64_C(1) << 40) + 100002), 3);
        histogram_clear(&histogram);
        ck_assert_uint_eq(histogram_total(&histogram), 0);
    }
    histogram_free(&histogram);
}
END_TEST

START_TEST(blocks_count_as_single_values_do) {
    Histogram blocks = {0}, singles = {0};
    srand48(_i);
    for (int round = 0; round < 2000; round++) {
        int64_t ticks[HISTOGRAM_BLOCK];
        double values[HISTOGRAM_BLOCK];
        size_t count = (size_t)lrand48() % (HISTOGRAM_BLOCK + 1);
        double bits = round % 10 ? 30 : 62;
        for (size_t i = 0; i < count; i++) {
            ticks[i] = drand48() < 0.4 ? 0 : (int64_t)exp2(bits * drand48());
            values[i] = (double)ticks[i] * 1e-7;
            histogram_add(&singles, values[i]);
        }
        if (round % 3)
            histogram_add_ticks(&blocks, (SimdLevel)_i, ticks, count, 1e-7);
        else
            histogram_add_reals(&blocks, (SimdLevel)_i, values, count);
    }
    ck_assert_uint_eq(histogram_total(&blocks), histogram_total(&singles));
    Bucket a, b;
    for (size_t at_a = 0, at_b = 0; histogram_next(&singles, &at_a, &a);)
        ck_assert(histogram_next(&blocks, &at_b, &b) && a.key == b.key && a.count == b.count);
    histogram_free(&blocks);
    histogram_free(&singles);
}
END_TEST

START_TEST(merging_carries) {
    Histogram sum = {0}, part = {0};
    for (uint64_t round = 1; round <= 4; round++) {
        for (int i = 0; i < 20000; i++) histogram_add(&part, 5);
        histogram_merge(&sum, &part);
        ck_assert_uint_eq(histogram_total(&sum), 10000 * round * (round + 1));
    }
    histogram_free(&sum);
    histogram_free(&part);
}
END_TEST

Suite *unit_suite(void) {
    Suite *suite = suite_create("histogram");
    TCase *tests = tcase_create("histogram");
    tcase_add_loop_test(tests, every_rank_is_within_one_percent_after_a_merge, 0, 100);
    tcase_add_test(tests, continuous_data_is_interpolated);
    tcase_add_loop_test(tests, a_repeated_round_value_is_exact, 0, 16);
    tcase_add_test(tests, large_counts_survive_growth_and_clearing);
    tcase_add_test(tests, merging_carries);
    tcase_add_loop_test(tests, blocks_count_as_single_values_do, 0, (int)simd_level() + 1);
    suite_add_tcase(suite, tests);
    return suite;
}
