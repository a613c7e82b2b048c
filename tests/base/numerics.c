/* The runtime's own quantiles and root finder, against GSL and closed forms. */
#include "../unit/unit.h"
#include "base/memory.h"
#include "base/quantiles.h"
#include "base/root.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_rng.h>
#include <math.h>

static void agree(double ours, double expected, double tolerance) {
    ck_assert_msg(fabs(ours - expected) <= tolerance * fabs(expected), "%.17g for %.17g", ours,
                  expected);
}

START_TEST(normal_agrees_with_gsl) {
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    for (int i = 0; i < 10000; i++) {
        double u = gsl_rng_uniform_pos(random), tiny = pow(10, -300 * u * u), z = 45 * u - 37;
        agree(normal_quantile(u), gsl_cdf_ugaussian_Pinv(u), 1e-14);
        agree(normal_quantile(tiny), gsl_cdf_ugaussian_Pinv(tiny), 1e-14);
        /* Rounding the argument alone costs z * z units in the last place. */
        agree(normal_cdf(z), gsl_cdf_ugaussian_P(z), 1e-15 * (1 + z * z));
    }
    gsl_rng_free(random);
    ck_assert(normal_quantile(0) == -INFINITY && normal_quantile(1) == INFINITY);
    ck_assert(normal_cdf(-INFINITY) == 0 && normal_cdf(INFINITY) == 1);
}
END_TEST

static const double tails[] = {0.4999, 0.4, 0.25, 0.1, 0.05, 0.025, 0.005, 1e-4, 1e-7, 1e-12};

START_TEST(student_agrees_with_gsl) {
    for (long n = 1; n < 10000000000; n += 1 + n / 20) {
        double freedom = (double)n, t = student_upper_quantile(tails[_i], freedom);
        /* From 30 on, GSL's own t is an expansion, with only 8 digits in the far tail at first. */
        double tail = n < 1000 ? gsl_cdf_beta_P(freedom / (freedom + t * t), freedom / 2, 0.5) / 2
                               : gsl_cdf_tdist_Q(t, freedom);
        agree(tail, tails[_i], 1e-9);
    }
}
END_TEST

START_TEST(student_has_its_closed_forms) {
    double q = tails[_i];
    agree(student_upper_quantile(q, 1), 1 / tan(M_PI * q), 1e-11);
    agree(student_upper_quantile(q, 2), (1 - 2 * q) / sqrt(2 * q * (1 - q)), 1e-11);
    ck_assert(student_upper_quantile(0.5, _i + 1) == 0);
}
END_TEST

typedef struct Curve {
    double root, power;
    int calls;
} Curve;

static double decay(double x, void *argument) {
    Curve *curve = argument;
    curve->calls++;
    return exp(-pow(x / curve->root, curve->power)) - exp(-1);
}

/* Flat or vertical at the root, where interpolation is of no use. */
static double signed_power(double x, void *argument) {
    const Curve *curve = argument;
    return copysign(pow(fabs(x / curve->root - 1), curve->power), x - curve->root);
}

START_TEST(roots_are_found) {
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    for (int i = 0; i < 2000; i++) {
        Curve curve = {.root = pow(10, 40 * gsl_rng_uniform(random) - 20),
                       .power = 0.2 + 5 * gsl_rng_uniform(random)};
        double low = i % 2 ? 0 : curve.root * gsl_rng_uniform(random);
        double high = curve.root * (1 + 20 * gsl_rng_uniform(random));
        agree(root_between(decay, &curve, low, high), curve.root, 1e-12);
        ck_assert_int_le(curve.calls, 25); /* bisection takes over 40 */
        agree(root_between(signed_power, &curve, high, low), curve.root, 1e-12);
        ck_assert(root_between(signed_power, &curve, low, curve.root) == curve.root);
    }
    gsl_rng_free(random);
}
END_TEST

Suite *unit_suite(void) {
    Suite *suite = suite_create("numerics");
    TCase *tests = tcase_create("numerics");
    tcase_add_test(tests, normal_agrees_with_gsl);
    tcase_add_loop_test(tests, student_agrees_with_gsl, 0, COUNT_OF(tails));
    tcase_add_loop_test(tests, student_has_its_closed_forms, 0, COUNT_OF(tails));
    tcase_add_test(tests, roots_are_found);
    suite_add_tcase(suite, tests);
    return suite;
}
