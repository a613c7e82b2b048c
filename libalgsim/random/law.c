#include "random/law.h"

#include "base/quantiles.h"

#include <math.h>

void law_open(Law *law, SimdLevel level, Arena *arena, StreamKey key) {
    *law = (Law){.arena = arena, .key = key, .level = level};
}

static Stream *opened(Law *law, Substream substream) {
    static const Variate variates[SUBSTREAM_COUNT] = {
        VARIATE_EXPONENTIAL, VARIATE_UNIFORM, VARIATE_NORMAL, VARIATE_UNIFORM, VARIATE_NORMAL};
    Stream *stream = &law->substreams[substream];
    if (!stream->sampler)
        stream_open_variate(law->level, stream, law->arena, law_substream_key(law->key, substream),
                            variates[substream]);
    return stream;
}

static __attribute__((noinline)) double refill_and_take(Law *law, Substream substream) {
    return stream_next(opened(law, substream)).real;
}

static inline double take(Law *law, Substream substream) {
    Stream *stream = &law->substreams[substream];
    if (__builtin_expect(stream->next == stream->end, 0)) return refill_and_take(law, substream);
    return stream->next++->real;
}

/* For values from 0 to 2^63, without the library call that floor is on plain x86-64. */
static inline double whole_part(double x) { return (double)(int64_t)x; }

/* Laws that shift, scale or bend one variate. */

static double constant(Law *law) { return law->plain.origin; }

static double exponential(Law *law) { return take(law, SUBSTREAM_EXPONENTIAL) * law->plain.scale; }

static double uniform(Law *law) {
    return law->plain.origin + law->plain.scale * take(law, SUBSTREAM_UNIFORM);
}

static double normal(Law *law) {
    return law->plain.origin + law->plain.scale * take(law, SUBSTREAM_NORMAL);
}

static double normal_duration(Law *law) {
    double x = normal(law);
    while (x < 0) x = law->plain.origin + law->plain.scale * take(law, SUBSTREAM_SPARE_NORMAL);
    return x;
}

static double lognormal(Law *law) { return exp(normal(law)); }

static double weibull(Law *law) {
    return law->plain.scale * pow(take(law, SUBSTREAM_EXPONENTIAL), law->plain.power);
}

static double pareto(Law *law) {
    return law->plain.scale * exp(take(law, SUBSTREAM_EXPONENTIAL) * law->plain.power);
}

static double random_integer(Law *law) {
    return law->plain.origin + whole_part(law->plain.scale * take(law, SUBSTREAM_UNIFORM));
}

static double geometric(Law *law) { return 1 + floor(exponential(law)); }

static double bernoulli(Law *law) { return take(law, SUBSTREAM_UNIFORM) < law->plain.scale; }

static inline double erlang(Law *law) {
    double sum = 0;
    for (int phase = (int)law->plain.power; phase > 0; phase--)
        sum += take(law, SUBSTREAM_EXPONENTIAL);
    return sum * law->plain.scale;
}

static void set_plain(Law *law, double (*sample)(Law *), double origin, double scale,
                      double power) {
    law->sample = sample;
    law->plain.origin = origin;
    law->plain.scale = scale;
    law->plain.power = power;
}

static void set_constant(Law *law, double value) { set_plain(law, constant, value, 0, 0); }

static void set_lognormal(Law *law, double mean, double deviation) {
    double variance = log1p((deviation / mean) * (deviation / mean));
    set_plain(law, lognormal, log(mean) - variance / 2, sqrt(variance), 0);
}

/* The side is an index, since a branch would be a coin toss. */
static inline double triangular(Law *law) {
    double u = take(law, SUBSTREAM_UNIFORM);
    size_t side = u > law->triangle.peak_share;
    return law->triangle.ends[side] +
           law->triangle.slopes[side] * sqrt(fabs((double)(int)side - u));
}

static void set_triangular(Law *law, double low, double peak, double high) {
    law->sample = triangular;
    law->triangle.ends[0] = low;
    law->triangle.ends[1] = high;
    law->triangle.peak_share = high > low ? (peak - low) / (high - low) : 1;
    law->triangle.slopes[0] = sqrt(high - low) * sqrt(peak - low);
    law->triangle.slopes[1] = -sqrt(high - low) * sqrt(high - peak);
}

static double hyperexponential(Law *law) {
    double mean = law->phases.mean[take(law, SUBSTREAM_UNIFORM) < law->phases.share];
    return mean * take(law, SUBSTREAM_EXPONENTIAL);
}

static void set_hyperexponential(Law *law, double mean, double deviation) {
    double squared = (deviation / mean) * (deviation / mean);
    /* (1 - root) / 2, in a form that does not cancel when the deviation is large. */
    double rare = 1 / ((squared + 1) * (1 + sqrt(fmax(0, 1 - 2 / (squared + 1)))));
    law->sample = hyperexponential;
    law->phases.share = rare;
    law->phases.mean[0] = mean / (2 * (1 - rare));
    law->phases.mean[1] = mean / (2 * rare);
}

/* Marsaglia and Tsang (2000). A shape below 1 is drawn one higher and scaled down. */
static inline double unboosted_gamma(Law *law, const GammaShape *shape) {
    double z = take(law, SUBSTREAM_NORMAL), u = take(law, SUBSTREAM_UNIFORM);
    for (;;) {
        double root = 1 + shape->c * z, v = root * root * root, square = z * z;
        if (root > 0 &&
            (u < 1 - 0.0331 * square * square || log(u) < square / 2 + shape->d * (1 - v + log(v))))
            return shape->d * v;
        z = take(law, SUBSTREAM_SPARE_NORMAL);
        u = take(law, SUBSTREAM_SPARE_UNIFORM);
    }
}

static double log_of_boost(Law *law, const GammaShape *shape) {
    return shape->boost > 0 ? -take(law, SUBSTREAM_EXPONENTIAL) * shape->boost : 0;
}

static double gamma_sample(Law *law) {
    const GammaShape *shape = &law->gamma.shape;
    double scale =
        shape->boost > 0 ? law->gamma.scale * exp(log_of_boost(law, shape)) : law->gamma.scale;
    return scale * unboosted_gamma(law, shape);
}

static GammaShape gamma_shape(double shape) {
    double d = shape + (shape < 1) - 1.0 / 3;
    return (GammaShape){d, 1 / sqrt(9 * d), shape < 1 ? 1 / shape : 0};
}

/* X / (X + Y) for two gammas. Their boosts are joined as logarithms, since each may underflow. */
static double beta_sample(Law *law) {
    const GammaShape *shapes = law->beta.shapes;
    double x = unboosted_gamma(law, &shapes[0]), y = unboosted_gamma(law, &shapes[1]);
    double boost = -log_of_boost(law, &shapes[0]);
    boost += log_of_boost(law, &shapes[1]);
    double share = x / (x + (boost == 0 ? y : y * exp(boost)));
    return fmin(law->beta.low + share * (law->beta.high - law->beta.low), law->beta.high);
}

static void set_beta(Law *law, BetaShape shape) {
    law->sample = beta_sample;
    law->beta.shapes[0] = gamma_shape(shape.a);
    law->beta.shapes[1] = gamma_shape(shape.b);
    law->beta.low = shape.low;
    law->beta.high = shape.high;
}

static void set_gamma(Law *law, double shape, double mean) {
    if (!(shape < 1e32)) { /* the spread is below a double's precision */
        set_constant(law, mean);
        return;
    }
    law->sample = gamma_sample;
    law->gamma.shape = gamma_shape(shape);
    law->gamma.scale = mean / shape;
}

static void set_erlang(Law *law, double phases, double mean) {
    enum { MOST_PHASES_SUMMED = 8 };
    if (phases <= MOST_PHASES_SUMMED)
        set_plain(law, erlang, 0, mean / phases, phases);
    else
        set_gamma(law, phases, mean);
}

/* A truncated normal is mirrored, by the sign of its deviation, so that it lies from `far` to
 * `near` on the negative side, where the distribution function keeps its precision. */

static double within_cut(const Law *law, double z) {
    double x = law->cut.mean + law->cut.deviation * z;
    return x < law->cut.low ? law->cut.low : x > law->cut.high ? law->cut.high : x;
}

static double cut_by_rejection(Law *law) {
    double z = take(law, SUBSTREAM_NORMAL);
    while (z < law->cut.far || z > law->cut.near) z = take(law, SUBSTREAM_SPARE_NORMAL);
    return within_cut(law, z);
}

static double cut_by_inversion(Law *law) {
    double p = law->cut.below + law->cut.width * take(law, SUBSTREAM_UNIFORM);
    return within_cut(law, normal_quantile(p));
}

static void set_truncated_normal(Law *law, double mean, double deviation, double low, double high) {
    double from = (low - mean) / deviation, to = (high - mean) / deviation;
    bool mirrored = from + to > 0;
    double far = mirrored ? -to : from, near = mirrored ? -from : to;
    if (!(far < near)) { /* the range is too narrow to tell its ends apart */
        set_constant(law, fmin(fmax(mean, low), high));
        return;
    }
    law->cut.mean = mean;
    law->cut.deviation = mirrored ? -deviation : deviation;
    law->cut.low = low;
    law->cut.high = high;
    law->cut.far = far;
    law->cut.near = near;
    if (near >= 2) {
        law->sample = cut_by_rejection;
    } else {
        law->sample = cut_by_inversion;
        law->cut.below = normal_cdf(far);
        law->cut.width = normal_cdf(near) - law->cut.below;
    }
}

static double poisson_by_inversion(Law *law) {
    double u = take(law, SUBSTREAM_UNIFORM), count = 0, term = law->poisson.first;
    while (u > term && term > 0) {
        u -= term;
        term *= law->poisson.mean / ++count;
    }
    return count;
}

/* Hörmann's transformed rejection with squeeze (1993). */
static double poisson_by_rejection(Law *law) {
    double mean = law->poisson.mean, a = law->poisson.a, b = law->poisson.b;
    for (Substream from = SUBSTREAM_UNIFORM;; from = SUBSTREAM_SPARE_UNIFORM) {
        double u = take(law, from) - 0.5, v = take(law, from), edge = 0.5 - fabs(u);
        double count = floor((2 * a / edge + b) * u + mean + 0.43);
        if (edge >= 0.07 && v <= law->poisson.sure) return count;
        if (count < 0) continue;
        int sign;
        if (log(v * law->poisson.hat / (a / (edge * edge) + b)) <=
            count * law->poisson.log_mean - mean - lgamma_r(count + 1, &sign))
            return count;
    }
}

static void set_poisson(Law *law, double mean) {
    law->poisson.mean = mean;
    if (mean < 10) {
        law->sample = poisson_by_inversion;
        law->poisson.first = exp(-mean);
        return;
    }
    double b = 0.931 + 2.53 * sqrt(mean);
    law->sample = poisson_by_rejection;
    law->poisson.b = b;
    law->poisson.a = 0.02483 * b - 0.059;
    law->poisson.sure = 0.9277 - 3.6224 / (b - 2);
    law->poisson.hat = 1.1239 + 1.1328 / (b - 3.4);
    law->poisson.log_mean = log(mean);
}

/* Laws over a list of values. */

static double discrete(Law *law) {
    const double *cumulative = law->cumulative.items;
    double u = take(law, SUBSTREAM_UNIFORM) * cumulative[law->list.count - 1];
    size_t at = 0;
    for (size_t span = law->list.count; span > 1; span -= span / 2)
        at += (span / 2) & -(size_t)(cumulative[at + span / 2 - 1] < u);
    return law->list.values[at];
}

static double sequence(Law *law) {
    if (law->position >= law->list.count) law->position = 0;
    return law->list.values[law->position++];
}

static double empirical(Law *law) {
    return law->list.values[(int64_t)(take(law, SUBSTREAM_UNIFORM) * (double)law->list.count)];
}

static double trace(Law *law) {
    return law->position < law->list.count ? law->list.values[law->position++] : NAN;
}

static void set_list(Law *law, double (*sample)(Law *), const double *values, size_t count) {
    law->sample = sample;
    law->list.values = values;
    law->list.count = count;
}

static void set_discrete(Law *law, const double *values, size_t count) {
    set_list(law, discrete, values, count);
    law->cumulative.count = 0;
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        ARENA_PUSH(law->arena, law->cumulative, sum += values[count + i]);
}

static inline __attribute__((always_inline)) void read_each(Law *law, double (*sample)(Law *),
                                                            AlgSimWord *out, size_t count) {
    for (size_t i = 0; i < count; i++) out[i].real = sample(law);
}

void law_read(Law *law, AlgSimWord *out, size_t count) {
    enum { LARGEST_NORMAL = 9, LARGEST_EXPONENT = 700 };
    double origin = law->plain.origin, scale = law->plain.scale;
    if (law->sample == lognormal && fabs(origin) + LARGEST_NORMAL * scale < LARGEST_EXPONENT) {
        stream_read(opened(law, SUBSTREAM_NORMAL), out, count);
        bulk_for(law->level)->exponentiate(out, count, origin, scale);
    } else if (law->sample == uniform) {
        stream_read(opened(law, SUBSTREAM_UNIFORM), out, count);
        for (size_t i = 0; i < count; i++) out[i].real = origin + scale * out[i].real;
    } else if (law->sample == constant) {
        read_each(law, constant, out, count);
    } else if (law->sample == triangular) {
        read_each(law, triangular, out, count);
    } else if (law->sample == erlang) {
        read_each(law, erlang, out, count);
    } else {
        read_each(law, law->sample, out, count);
    }
}

void law_set(Law *law, const Distribution *distribution, bool is_duration) {
    const double *x = distribution->arguments;
    const DataColumn *data = distribution->data;
    switch (distribution->kind) {
    case ALGSIM_DISTRIBUTION_EXPONENTIAL: set_plain(law, exponential, 0, x[0], 0); break;
    case ALGSIM_DISTRIBUTION_CONSTANT: set_constant(law, x[0]); break;
    case ALGSIM_DISTRIBUTION_UNIFORM: set_plain(law, uniform, x[0], x[1] - x[0], 0); break;
    case ALGSIM_DISTRIBUTION_BETA:
    case ALGSIM_DISTRIBUTION_PERT: set_beta(law, distribution_beta_shape(distribution)); break;
    case ALGSIM_DISTRIBUTION_TRIANGULAR: set_triangular(law, x[0], x[1], x[2]); break;
    case ALGSIM_DISTRIBUTION_ERLANG: set_erlang(law, x[0], x[1]); break;
    case ALGSIM_DISTRIBUTION_GAMMA: set_gamma(law, (x[0] / x[1]) * (x[0] / x[1]), x[0]); break;
    case ALGSIM_DISTRIBUTION_HYPEREXPONENTIAL: set_hyperexponential(law, x[0], x[1]); break;
    case ALGSIM_DISTRIBUTION_LOGNORMAL: set_lognormal(law, x[0], x[1]); break;
    case ALGSIM_DISTRIBUTION_NORMAL:
        set_plain(law, is_duration ? normal_duration : normal, x[0], x[1], 0);
        break;
    case ALGSIM_DISTRIBUTION_TRUNCATED_NORMAL:
        set_truncated_normal(law, x[0], x[1], x[2], x[3]);
        break;
    case ALGSIM_DISTRIBUTION_WEIBULL: set_plain(law, weibull, 0, x[1], 1 / x[0]); break;
    case ALGSIM_DISTRIBUTION_PARETO: set_plain(law, pareto, 0, x[1], 1 / x[0]); break;
    case ALGSIM_DISTRIBUTION_RANDOM_INTEGER:
        set_plain(law, random_integer, x[0], x[1] - x[0] + 1, 0);
        break;
    case ALGSIM_DISTRIBUTION_POISSON: set_poisson(law, x[0]); break;
    case ALGSIM_DISTRIBUTION_GEOMETRIC:
        set_plain(law, geometric, 0, -1 / log1p(-1 / x[0]), 0);
        break;
    case ALGSIM_DISTRIBUTION_BERNOULLI: set_plain(law, bernoulli, 0, x[0], 0); break;
    case ALGSIM_DISTRIBUTION_DISCRETE: set_discrete(law, x, distribution->count / 2); break;
    case ALGSIM_DISTRIBUTION_SEQUENCE: set_list(law, sequence, x, distribution->count); break;
    case ALGSIM_DISTRIBUTION_EMPIRICAL: set_list(law, empirical, data->values, data->count); break;
    case ALGSIM_DISTRIBUTION_TRACE: set_list(law, trace, data->values, data->count); break;
    case ALGSIM_DISTRIBUTION_COUNT: break;
    }
}
