/* Each distribution's shape, tails and mean, against distribution functions from GSL and textbooks.
 * Every bound is five standard errors or more. */
#include "random/stream.h"
#include "suite.h"

#include <gsl/gsl_cdf.h>
#include <math.h>
#include <stdlib.h>

typedef struct Shape {
    AlgSimDistribution kind;
    size_t count;
    double x[6];
} Shape;

#define SHAPE(id, ...)                                                                             \
    {                                                                                              \
        ALGSIM_DISTRIBUTION_##id, sizeof((double[]){__VA_ARGS__}) / sizeof(double), {              \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

static const Shape shapes[] = {
    SHAPE(EXPONENTIAL, 2.5),
    SHAPE(CONSTANT, 0.3),
    SHAPE(UNIFORM, -1, 4),
    SHAPE(TRIANGULAR, 1, 2, 7),
    SHAPE(TRIANGULAR, 1, 1, 7),
    SHAPE(TRIANGULAR, 1, 7, 7),
    SHAPE(BETA, 2, 5, 1, 4),
    SHAPE(BETA, 0.4, 0.7, 0, 1),
    SHAPE(PERT, 1, 2, 9),
    SHAPE(ERLANG, 3, 6),
    SHAPE(ERLANG, 50, 6),
    SHAPE(GAMMA, 2, 1.5),
    SHAPE(GAMMA, 2, 2),
    SHAPE(GAMMA, 2, 6),
    SHAPE(GAMMA, 1, 0.05),
    SHAPE(HYPEREXPONENTIAL, 2, 5),
    SHAPE(HYPEREXPONENTIAL, 2, 2),
    SHAPE(LOGNORMAL, 5, 2),
    SHAPE(LOGNORMAL, 1, 3),
    SHAPE(NORMAL, -3, 2),
    SHAPE(TRUNCATED_NORMAL, 1, 2, 0, INFINITY),
    SHAPE(TRUNCATED_NORMAL, 10, 2, 3, 15),
    SHAPE(TRUNCATED_NORMAL, 10, 2, 9, 9.5),
    SHAPE(TRUNCATED_NORMAL, 0, 1, 25, 26),
    SHAPE(TRUNCATED_NORMAL, 0, 1, -INFINITY, -8),
    SHAPE(WEIBULL, 0.7, 3),
    SHAPE(WEIBULL, 4, 3),
    SHAPE(PARETO, 3.5, 2),
    SHAPE(PARETO, 0.8, 2),
    SHAPE(RANDOM_INTEGER, -2, 3),
    SHAPE(RANDOM_INTEGER, 1, 1e12),
    SHAPE(POISSON, 0),
    SHAPE(POISSON, 0.4),
    SHAPE(POISSON, 9.9),
    SHAPE(POISSON, 10),
    SHAPE(POISSON, 700),
    SHAPE(POISSON, 1e9),
    SHAPE(GEOMETRIC, 1),
    SHAPE(GEOMETRIC, 4.5),
    SHAPE(BERNOULLI, 0.3),
    SHAPE(BERNOULLI, 1),
    SHAPE(DISCRETE, 5, 1, 3, 0.2, 0.7, 0.1),
    SHAPE(DISCRETE, 5, 1, 3, 0, 1, 0),
};

static double hyperexponential_cdf(double mean, double deviation, double t) {
    double squared = pow(deviation / mean, 2), p = (1 + sqrt((squared - 1) / (squared + 1))) / 2;
    return 1 - p * exp(-2 * p * t / mean) - (1 - p) * exp(-2 * (1 - p) * t / mean);
}

static double truncated_cdf(const double *x, double t) {
    double (*side)(double, double) = x[2] > x[0] ? gsl_cdf_gaussian_Q : gsl_cdf_gaussian_P;
    double low = side(x[2] - x[0], x[1]);
    return (side(t - x[0], x[1]) - low) / (side(x[3] - x[0], x[1]) - low);
}

/* The probability of at most t, for a t that can occur. */
static double cdf(const Shape *shape, double t) {
    const double *x = shape->x;
    switch (shape->kind) {
    case ALGSIM_DISTRIBUTION_EXPONENTIAL: return gsl_cdf_exponential_P(t, x[0]);
    case ALGSIM_DISTRIBUTION_UNIFORM: return gsl_cdf_flat_P(t, x[0], x[1]);
    case ALGSIM_DISTRIBUTION_BETA: return gsl_cdf_beta_P((t - x[2]) / (x[3] - x[2]), x[0], x[1]);
    case ALGSIM_DISTRIBUTION_PERT:
        return gsl_cdf_beta_P((t - x[0]) / (x[2] - x[0]), 1 + 4 * (x[1] - x[0]) / (x[2] - x[0]),
                              1 + 4 * (x[2] - x[1]) / (x[2] - x[0]));
    case ALGSIM_DISTRIBUTION_TRIANGULAR:
        return t < x[1] ? pow(t - x[0], 2) / ((x[2] - x[0]) * (x[1] - x[0]))
                        : 1 - pow(x[2] - t, 2) / ((x[2] - x[0]) * (x[2] - x[1]));
    case ALGSIM_DISTRIBUTION_ERLANG: return gsl_cdf_gamma_P(t, x[0], x[1] / x[0]);
    case ALGSIM_DISTRIBUTION_GAMMA:
        return gsl_cdf_gamma_P(t, pow(x[0] / x[1], 2), x[1] * x[1] / x[0]);
    case ALGSIM_DISTRIBUTION_HYPEREXPONENTIAL: return hyperexponential_cdf(x[0], x[1], t);
    case ALGSIM_DISTRIBUTION_LOGNORMAL:
        return gsl_cdf_lognormal_P(t, log(x[0] * x[0] / hypot(x[0], x[1])),
                                   sqrt(2 * log(hypot(x[0], x[1]) / x[0])));
    case ALGSIM_DISTRIBUTION_NORMAL: return gsl_cdf_gaussian_P(t - x[0], x[1]);
    case ALGSIM_DISTRIBUTION_TRUNCATED_NORMAL: return truncated_cdf(x, t);
    case ALGSIM_DISTRIBUTION_WEIBULL: return gsl_cdf_weibull_P(t, x[1], x[0]);
    case ALGSIM_DISTRIBUTION_PARETO: return gsl_cdf_pareto_P(t, x[0], x[1]);
    case ALGSIM_DISTRIBUTION_RANDOM_INTEGER: return (floor(t) - x[0] + 1) / (x[1] - x[0] + 1);
    case ALGSIM_DISTRIBUTION_POISSON:
        if (x[0] > 1e6) return gsl_cdf_gaussian_P(t + 0.5 - x[0], sqrt(x[0]));
        return x[0] > 0 ? gsl_cdf_poisson_P((unsigned)t, x[0]) : t == 0;
    case ALGSIM_DISTRIBUTION_GEOMETRIC: return 1 - pow(1 - 1 / x[0], floor(t));
    case ALGSIM_DISTRIBUTION_BERNOULLI: return t == 1 ? 1 : 1 - x[0];
    case ALGSIM_DISTRIBUTION_DISCRETE:
        return (x[0] <= t) * x[3] + (x[1] <= t) * x[4] + (x[2] <= t) * x[5];
    default: return t == x[0];
    }
}

enum { SAMPLES = 200000 };
static double samples[SAMPLES];

static int rising(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void check_rank(const Shape *shape, size_t rank) {
    size_t at_most = rank;
    while (at_most < SAMPLES && samples[at_most] == samples[rank - 1]) at_most++;
    double p = fmin(cdf(shape, samples[rank - 1]), 1), expected = p * SAMPLES;
    ck_assert_msg(fabs((double)at_most - expected) <= 5 * sqrt(expected * (1 - p)) + 2,
                  "%zu samples are at most %g, not about %g", at_most, samples[rank - 1], expected);
}

START_TEST(shape_tails_and_mean) {
    const Shape *shape = &shapes[_i];
    Distribution distribution = {shape->kind, shape->x, shape->count, NULL};
    Arena arena = {0};
    Stream stream;
    stream_open_on(simd_level(), &stream, &arena, (StreamKey)_i, &distribution, 0);
    double sum = 0, squares = 0;
    for (size_t i = 0; i < SAMPLES; i++) sum += samples[i] = stream_next(&stream).real;
    for (size_t i = 0; i < SAMPLES; i++) squares += pow(samples[i] - sum / SAMPLES, 2);
    arena_free(&arena);

    double mean =
        shape->kind == ALGSIM_DISTRIBUTION_NORMAL ? shape->x[0] : distribution_mean(&distribution);
    if (isfinite(mean))
        ck_assert_double_eq_tol(sum / SAMPLES, mean, 5 * sqrt(squares) / SAMPLES + 1e-9);

    qsort(samples, SAMPLES, sizeof *samples, rising);
    for (size_t rank = SAMPLES / 50; rank < SAMPLES; rank += SAMPLES / 50) check_rank(shape, rank);
    for (size_t tail = 40; tail < SAMPLES / 50; tail *= 3) {
        check_rank(shape, tail);
        check_rank(shape, SAMPLES - tail);
    }
}
END_TEST

START_TEST(a_normal_duration_redraws_negative_samples) {
    Distribution normal = {ALGSIM_DISTRIBUTION_NORMAL, (double[]){3, 1}, 2, NULL};
    Arena arena = {0};
    Stream reals, ticks;
    stream_open_on(simd_level(), &reals, &arena, 1, &normal, 0);
    stream_open_on(simd_level(), &ticks, &arena, 1, &normal, 1e9);
    int redrawn = 0, wrong = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        double real = stream_next(&reals).real;
        int64_t duration = stream_next(&ticks).integer;
        redrawn += real < 0;
        wrong += real < 0 ? duration <= 0 : duration != llrint(real * 1e9);
    }
    ck_assert(redrawn > 100 && wrong == 0);
    arena_free(&arena);
}
END_TEST

/* Rejections must not shift the later samples of one scenario against those of another. */
START_TEST(scenarios_stay_paired) {
    Arena arena = {0};
    Stream a, b;
    stream_open_on(simd_level(), &a, &arena, 1,
                   &(Distribution){ALGSIM_DISTRIBUTION_GAMMA, (double[]){2, 1.5}, 2, NULL}, 0);
    stream_open_on(simd_level(), &b, &arena, 1,
                   &(Distribution){ALGSIM_DISTRIBUTION_GAMMA, (double[]){3, 1.5}, 2, NULL}, 0);
    double covariance = 0;
    for (size_t i = 0; i < SAMPLES; i++)
        covariance += (stream_next(&a).real - 2) * (stream_next(&b).real - 3) / SAMPLES;
    ck_assert_double_gt(covariance / (1.5 * 1.5), 0.9);
    arena_free(&arena);
}
END_TEST

START_TEST(lists_and_data) {
    const double values[] = {4, 1, 2};
    DataColumn column = {.values = values, .count = 3};
    Arena arena = {0};
    Stream sequence, trace, empirical;
    stream_open_on(simd_level(), &sequence, &arena, 1,
                   &(Distribution){ALGSIM_DISTRIBUTION_SEQUENCE, values, 3, NULL}, 10);
    stream_open_on(simd_level(), &trace, &arena, 1,
                   &(Distribution){.kind = ALGSIM_DISTRIBUTION_TRACE, .data = &column}, 10);
    stream_open_on(simd_level(), &empirical, &arena, 1,
                   &(Distribution){.kind = ALGSIM_DISTRIBUTION_EMPIRICAL, .data = &column}, 0);
    double seen[5] = {0};
    for (size_t i = 0; i < 3000; i++) {
        int64_t expected = 10 * (int64_t)values[i % 3];
        ck_assert_int_eq(stream_next(&sequence).integer, expected);
        ck_assert_int_eq(stream_next(&trace).integer, i < 3 ? expected : STREAM_EXHAUSTED);
        seen[(int)stream_next(&empirical).real]++;
    }
    for (size_t i = 0; i < 3; i++) ck_assert_double_eq_tol(seen[(int)values[i]], 1000, 130);
    arena_free(&arena);
}
END_TEST

TCase *shape_tests(void) {
    TCase *tests = tcase_create("shapes");
    tcase_add_loop_test(tests, shape_tails_and_mean, 0, (int)COUNT_OF(shapes));
    tcase_add_test(tests, a_normal_duration_redraws_negative_samples);
    tcase_add_test(tests, scenarios_stay_paired);
    tcase_add_test(tests, lists_and_data);
    return tests;
}
