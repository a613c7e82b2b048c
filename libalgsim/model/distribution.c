#include "model/distribution.h"

#include <math.h>

typedef struct RawMoments {
    double mean, square;
} RawMoments;

static RawMoments from_variance(double mean, double variance) {
    return (RawMoments){mean, mean * mean + variance};
}

static double density(double z) { return exp(-z * z / 2) / sqrt(2 * M_PI); }
static double weighted_density(double z) { return isinf(z) ? 0 : z * density(z); }

static RawMoments truncated_normal(double mean, double deviation, double low, double high) {
    if (deviation == 0) return from_variance(mean, 0);
    double a = (low - mean) / deviation, b = (high - mean) / deviation;
    /* erfc keeps its digits only in the upper tail, so a range below the mean is mirrored. */
    double mass = a + b < 0 ? erfc(-b * M_SQRT1_2) - erfc(-a * M_SQRT1_2)
                            : erfc(a * M_SQRT1_2) - erfc(b * M_SQRT1_2);
    double shift = 2 * (density(a) - density(b)) / mass;
    double spread = 1 + 2 * (weighted_density(a) - weighted_density(b)) / mass - shift * shift;
    return from_variance(mean + deviation * shift, deviation * deviation * fmax(spread, 0));
}

/* The weights, if any, follow the values. */
static RawMoments of_list(const double *values, size_t count, bool weighted) {
    RawMoments moments = {0, 0};
    for (size_t i = 0; i < count; i++) {
        double weight = weighted ? values[count + i] : 1 / (double)count;
        moments.mean += weight * values[i];
        moments.square += weight * values[i] * values[i];
    }
    return moments;
}

BetaShape distribution_beta_shape(const Distribution *distribution) {
    const double *x = distribution->arguments;
    if (distribution->kind == ALGSIM_DISTRIBUTION_BETA) return (BetaShape){x[0], x[1], x[2], x[3]};
    double mode = x[2] > x[0] ? (x[1] - x[0]) / (x[2] - x[0]) : 0;
    return (BetaShape){1 + 4 * mode, 5 - 4 * mode, x[0], x[2]};
}

static RawMoments of_beta(BetaShape shape) {
    double share = shape.a / (shape.a + shape.b), width = shape.high - shape.low;
    return from_variance(shape.low + width * share,
                         width * width * share * (1 - share) / (shape.a + shape.b + 1));
}

static RawMoments moments_of(const Distribution *distribution) {
    const double *a = distribution->arguments;
    size_t count = distribution->count;
    switch (distribution->kind) {
    case ALGSIM_DISTRIBUTION_EXPONENTIAL: return from_variance(a[0], a[0] * a[0]);
    case ALGSIM_DISTRIBUTION_CONSTANT: return from_variance(a[0], 0);
    case ALGSIM_DISTRIBUTION_UNIFORM:
        return from_variance((a[0] + a[1]) / 2, (a[1] - a[0]) * (a[1] - a[0]) / 12);
    case ALGSIM_DISTRIBUTION_TRIANGULAR: {
        double rise = a[1] - a[0], width = a[2] - a[0];
        return from_variance((a[0] + a[1] + a[2]) / 3,
                             (rise * rise + width * width - rise * width) / 18);
    }
    case ALGSIM_DISTRIBUTION_ERLANG: return from_variance(a[1], a[1] * a[1] / a[0]);
    case ALGSIM_DISTRIBUTION_GAMMA:
    case ALGSIM_DISTRIBUTION_HYPEREXPONENTIAL:
    case ALGSIM_DISTRIBUTION_LOGNORMAL: return from_variance(a[0], a[1] * a[1]);
    case ALGSIM_DISTRIBUTION_NORMAL: return truncated_normal(a[0], a[1], 0, INFINITY);
    case ALGSIM_DISTRIBUTION_TRUNCATED_NORMAL: return truncated_normal(a[0], a[1], a[2], a[3]);
    case ALGSIM_DISTRIBUTION_WEIBULL:
        return (RawMoments){a[1] * tgamma(1 + 1 / a[0]), a[1] * a[1] * tgamma(1 + 2 / a[0])};
    case ALGSIM_DISTRIBUTION_PARETO:
        return (RawMoments){a[0] > 1 ? a[0] * a[1] / (a[0] - 1) : INFINITY,
                            a[0] > 2 ? a[0] * a[1] * a[1] / (a[0] - 2) : INFINITY};
    case ALGSIM_DISTRIBUTION_BETA:
    case ALGSIM_DISTRIBUTION_PERT: return of_beta(distribution_beta_shape(distribution));
    case ALGSIM_DISTRIBUTION_RANDOM_INTEGER:
        return from_variance((a[0] + a[1]) / 2, (a[1] - a[0]) * (a[1] - a[0] + 2) / 12);
    case ALGSIM_DISTRIBUTION_POISSON: return from_variance(a[0], a[0]);
    case ALGSIM_DISTRIBUTION_GEOMETRIC: return from_variance(a[0], a[0] * (a[0] - 1));
    case ALGSIM_DISTRIBUTION_BERNOULLI: return (RawMoments){a[0], a[0]};
    case ALGSIM_DISTRIBUTION_DISCRETE: return of_list(a, count / 2, true);
    case ALGSIM_DISTRIBUTION_SEQUENCE: return of_list(a, count, false);
    case ALGSIM_DISTRIBUTION_COUNT: return (RawMoments){a[0], a[1]};
    default: return (RawMoments){distribution->data->mean, distribution->data->mean_square};
    }
}

double distribution_mean(const Distribution *distribution) { return moments_of(distribution).mean; }

double distribution_mean_square(const Distribution *distribution) {
    return moments_of(distribution).square;
}

bool distribution_is_independent(const Distribution *distribution) {
    return distribution->kind != ALGSIM_DISTRIBUTION_SEQUENCE &&
           distribution->kind != ALGSIM_DISTRIBUTION_TRACE;
}
