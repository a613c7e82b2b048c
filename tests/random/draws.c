/* algsim_draw: a stream per site and owner, whose arguments may change at any draw. */
#include "random/draws.h"

#include "algsim/model.h"
#include "suite.h"

#include <stdlib.h>
#include <string.h>

static Draws draws;
static AlgSim context = {.draws = &draws, .language = LANGUAGE_EN};

static void start(void) { draws_restart(&draws, 42); }
static void finish(void) { draws_free(&draws); }

static double exponential(int site, uint64_t owner, double mean) {
    draws.owner = owner;
    return algsim_draw(&context, site, ALGSIM_DISTRIBUTION_EXPONENTIAL, &mean, 1, 7);
}

START_TEST(a_site_is_untouched_by_other_sites_and_by_its_arguments) {
    enum { DRAWS = 300 };
    double alone[DRAWS];
    for (int i = 0; i < DRAWS; i++) alone[i] = exponential(3, 5, 1);
    start();
    for (int i = 0; i < DRAWS; i++) {
        ck_assert_double_ne(exponential(3, 6 + (uint64_t)i, 1), alone[0]);
        ck_assert_double_ne(exponential(4 + i, 5, 1), alone[0]);
        double mean = 1 + (i >> 1);
        ck_assert_double_eq(exponential(3, 5, mean), alone[i] * mean);
    }
    draws_restart(&draws, 43);
    ck_assert_double_ne(exponential(3, 5, 1), alone[0]);
}
END_TEST

START_TEST(a_sequence_keeps_its_position_per_owner_as_its_values_change) {
    for (int round = 0; round < 7; round++) {
        for (draws.owner = 0; draws.owner < 100; draws.owner++) {
            double values[] = {round, round + 10, round + 20};
            ck_assert_double_eq(
                algsim_draw(&context, 0, ALGSIM_DISTRIBUTION_SEQUENCE, values, 3, 1),
                values[round % 3]);
        }
    }
}
END_TEST

static void draw_with_a_negative_mean(AlgSim *sim, void *argument) {
    (void)sim, (void)argument;
    exponential(0, 0, -1);
}

START_TEST(changed_arguments_are_checked) {
    exponential(0, 0, 1);
    ck_assert(!context_try(&context, draw_with_a_negative_mean, NULL));
    ck_assert(strstr(context.failure, ":7: error") && strstr(context.failure, "exponencial"));
    free(context.failure);
    context.failure = NULL;
}
END_TEST

TCase *draw_tests(void) {
    TCase *tests = tcase_create("draws");
    tcase_add_checked_fixture(tests, start, finish);
    tcase_add_test(tests, a_site_is_untouched_by_other_sites_and_by_its_arguments);
    tcase_add_test(tests, a_sequence_keeps_its_position_per_owner_as_its_values_change);
    tcase_add_test(tests, changed_arguments_are_checked);
    return tests;
}
