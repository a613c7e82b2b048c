/* Our digits against printf's. */
#include "fixture.h"
#include "report/decimal.h"

#include <inttypes.h>
#include <math.h>

static void expect_as_printf(double number, int digits) {
    char ours[DECIMAL_ROOM], theirs[DECIMAL_ROOM];
    *decimal_real(ours, number, digits) = '\0';
    snprintf(theirs, sizeof theirs, "%.*g", digits, number);
    if (strcmp(ours, theirs) != 0) ck_abort_msg("%a: %s, not %s", number, ours, theirs);
}

START_TEST(random_reals) {
    uint64_t state = 1;
    for (int i = 0; i < 20000; i++) {
        double fraction = (double)(next_random(&state) >> 11) * 0x1p-53;
        expect_as_printf(ldexp(fraction - 0.5, (int)(next_random(&state) % 80) - 20), _i);
        /* Short binary fractions give exact ties, and short decimals give trailing zeros. */
        expect_as_printf((double)(1 + next_random(&state) % 100000) / 1024, _i);
        expect_as_printf((double)(1 + next_random(&state) % 100000) / 1000, _i);
    }
}
END_TEST

START_TEST(around_powers) {
    for (int exponent = -60; exponent <= 60; exponent++)
        for (int steps = -40; steps <= 40; steps++) {
            expect_as_printf(pow(10, exponent) * (1 + steps * 0x1p-53), _i);
            expect_as_printf(pow(10, exponent) * (1 + steps * pow(10, -_i - 1)), _i);
            expect_as_printf(ldexp(1 + steps * 0x1p-53, exponent), _i);
        }
}
END_TEST

START_TEST(zero_has_no_sign) {
    char text[DECIMAL_ROOM];
    *decimal_real(text, -0.0, 10) = '\0';
    ck_assert_str_eq(text, "0");
}
END_TEST

START_TEST(whole_numbers) {
    uint64_t state = 2;
    for (int i = 0; i < 100000; i++) {
        uint64_t number = next_random(&state) >> i % 64;
        char ours[DECIMAL_ROOM], theirs[DECIMAL_ROOM];
        *decimal_whole(ours, number) = '\0';
        snprintf(theirs, sizeof theirs, "%" PRIu64, number);
        if (strcmp(ours, theirs) != 0) ck_abort_msg("%s, not %s", ours, theirs);
    }
}
END_TEST

TCase *decimal_tests(void) {
    TCase *tests = tcase_create("decimal");
    tcase_add_loop_test(tests, random_reals, 1, 16);
    tcase_add_loop_test(tests, around_powers, 1, 16);
    tcase_add_test(tests, zero_has_no_sign);
    tcase_add_test(tests, whole_numbers);
    return tests;
}
