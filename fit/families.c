#include "families.h"

#include "base/quantiles.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sf_gamma.h>
#include <math.h>
#include <string.h>

#define SET_ARGUMENTS(member, ...)                                                                 \
    memcpy((member)->arguments, (double[MOST_ARGUMENTS]){__VA_ARGS__}, sizeof(member)->arguments)

static double clamped(double x, double low, double high) { return fmin(fmax(x, low), high); }

static bool always(const Dataset *sample) { return sample->count > 0; }
static bool is_not_negative(const Dataset *sample) { return sample->lowest >= 0; }
static bool is_positive(const Dataset *sample) { return sample->lowest > 0; }

/* Exponential, gamma and hyperexponential. */

static void set_gamma(Member *member, double shape, double mean) {
    member->shape = shape;
    member->scale = mean / shape;
    member->log_constant = -lgamma(shape) - shape * log(member->scale);
}

static void place_exponential(const Dataset *sample, const double *point, Member *member) {
    member->shape = 1;
    member->scale = sample->mean * exp(point[0]);
    member->log_constant = -log(member->scale);
    SET_ARGUMENTS(member, member->scale);
}

static void place_gamma(const Dataset *sample, const double *point, Member *member) {
    double variation = sample->deviation / sample->mean;
    double mean = sample->mean * exp(point[0] * fmin(variation, 1));
    variation = clamped(variation * exp(point[1]), 1e-3, 1e3);
    set_gamma(member, 1 / (variation * variation), mean);
    SET_ARGUMENTS(member, mean, mean * variation);
}

static double gamma_log_density(const Member *member, double x) {
    return member->log_constant + (member->shape - 1) * log(x) - x / member->scale;
}

static double gamma_cdf(const Member *member, double x) {
    return x > 0 ? gsl_sf_gamma_inc_P(member->shape, x / member->scale) : 0;
}

static bool varies_more_than_exponential(const Dataset *sample) {
    return is_not_negative(sample) && sample->deviation > sample->mean;
}

/* Two phases with balanced means. The shape is the probability of the slower. */
static void place_hyperexponential(const Dataset *sample, const double *point, Member *member) {
    double variation = 1 + (sample->deviation / sample->mean - 1) * exp(point[1]);
    double square = variation * variation;
    member->scale = sample->mean * exp(point[0]);
    member->shape = (1 - sqrt((square - 1) / (square + 1))) / 2;
    SET_ARGUMENTS(member, member->scale, member->scale * variation);
}

static double hyperexponential_log_density(const Member *member, double x) {
    double slow = member->shape, fast = 1 - slow, t = 2 * x / member->scale;
    return log(2 / member->scale * (slow * slow + fast * fast * exp((slow - fast) * t))) - slow * t;
}

static double hyperexponential_cdf(const Member *member, double x) {
    double slow = member->shape, fast = 1 - slow, t = 2 * fmax(x, 0) / member->scale;
    return -slow * expm1(-slow * t) - fast * expm1(-fast * t);
}

/* Normal, lognormal and Weibull. */

/* The language refuses a normal duration whose mean is under three deviations. */
static bool is_far_from_zero(const Dataset *sample) {
    return sample->lowest < 0 || sample->mean >= 3.01 * sample->deviation;
}

static bool is_near_zero(const Dataset *sample) { return !is_far_from_zero(sample); }

static void set_normal(Member *member, double mean, double deviation) {
    member->location = mean;
    member->scale = deviation;
    member->log_constant = -log(deviation * sqrt(2 * M_PI));
}

static void place_normal(const Dataset *sample, const double *point, Member *member) {
    set_normal(member, sample->mean + point[0] * sample->deviation,
               sample->deviation * exp(point[1]));
    SET_ARGUMENTS(member, member->location, member->scale);
}

static double normal_log_density(const Member *member, double x) {
    double z = (x - member->location) / member->scale;
    return member->log_constant - z * z / 2;
}

static double whole_normal_cdf(const Member *member, double x) {
    return normal_cdf((x - member->location) / member->scale);
}

/* The shape is the mass above zero. On exponential data the mean would fall without end. */
static void place_truncated_normal(const Dataset *sample, const double *point, Member *member) {
    double deviation = sample->deviation * exp(point[1]);
    double z = fmax(sample->mean / sample->deviation + 2 * point[0], -10);
    set_normal(member, z * deviation, deviation);
    member->shape = normal_cdf(z);
    member->log_constant -= log(member->shape);
    SET_ARGUMENTS(member, member->location, deviation, 0, INFINITY);
}

static double truncated_normal_cdf(const Member *member, double x) {
    return x > 0 ? 1 - normal_cdf((member->location - x) / member->scale) / member->shape : 0;
}

static void place_lognormal(const Dataset *sample, const double *point, Member *member) {
    double sigma = sample->log_deviation * exp(point[1]);
    set_normal(member, sample->log_mean + point[0] * sample->log_deviation, sigma);
    double mean = exp(member->location + sigma * sigma / 2);
    SET_ARGUMENTS(member, mean, mean * sqrt(expm1(sigma * sigma)));
}

static double lognormal_log_density(const Member *member, double x) {
    double y = log(x);
    return normal_log_density(member, y) - y;
}

static double lognormal_cdf(const Member *member, double x) {
    return x > 0 ? whole_normal_cdf(member, log(x)) : 0;
}

/* Its logarithm is a Gumbel's, whose moments give the first guess. */
static void place_weibull(const Dataset *sample, const double *point, Member *member) {
    member->shape = 1.28 / sample->log_deviation * exp(point[0]);
    member->scale = exp(sample->log_mean + (0.45 + point[1]) * sample->log_deviation);
    member->log_constant = log(member->shape / member->scale);
    SET_ARGUMENTS(member, member->shape, member->scale);
}

static double weibull_log_density(const Member *member, double x) {
    double y = log(x / member->scale);
    return member->log_constant + (member->shape - 1) * y - exp(member->shape * y);
}

static double weibull_cdf(const Member *member, double x) {
    return x > 0 ? -expm1(-pow(x / member->scale, member->shape)) : 0;
}

/* Those with bounds, which the search moves outwards from the last place that holds all the data.
 */

static double inner_low(const Dataset *sample) {
    const Group *first = sample->groups.items;
    return first->is_interval ? first->high : sample->lowest;
}

static double inner_high(const Dataset *sample) {
    const Group *last = &sample->groups.items[sample->groups.count - 1];
    return last->is_interval ? last->low : sample->highest;
}

static double margin(double first_guess, double coordinate) {
    return first_guess * fmin((1 + coordinate) * (1 + coordinate), 400);
}

/* Data that are never negative are durations, which the language keeps from being so. */
static void set_bounds(const Dataset *sample, double below, double above, Member *member) {
    member->location = fmax(inner_low(sample) - below, sample->lowest < 0 ? -INFINITY : 0);
    member->scale = inner_high(sample) + above - member->location;
}

static void place_bounds(const Dataset *sample, double share, const double *point, Member *member) {
    double guess = share * (sample->highest - sample->lowest) + sample->step;
    set_bounds(sample, margin(guess, point[0]), margin(guess, point[1]), member);
}

static double within_bounds(const Member *member, double x) {
    return (x - member->location) / member->scale;
}

static void place_uniform(const Dataset *sample, const double *point, Member *member) {
    place_bounds(sample, 1 / (double)sample->count, point, member);
    SET_ARGUMENTS(member, member->location, member->location + member->scale);
}

static double uniform_log_density(const Member *member, double x) {
    double t = within_bounds(member, x);
    return t >= 0 && t <= 1 ? -log(member->scale) : -INFINITY;
}

static double uniform_cdf(const Member *member, double x) {
    return clamped(within_bounds(member, x), 0, 1);
}

/* Returns the mode's place between the bounds. It counts `weight` times in the mean. */
static double place_three_points(const Dataset *sample, double weight, const double *point,
                                 Member *member) {
    place_bounds(sample, 0.05, point, member);
    double guess = ((weight + 2) * within_bounds(member, sample->mean) - 1) / weight;
    double mode = clamped(clamped(guess, 0, 1) + point[2] / 2, 0, 1);
    SET_ARGUMENTS(member, member->location, member->location + mode * member->scale,
                  member->location + member->scale);
    return mode;
}

static void place_triangular(const Dataset *sample, const double *point, Member *member) {
    member->shape = place_three_points(sample, 1, point, member);
}

static double triangular_log_density(const Member *member, double x) {
    double t = within_bounds(member, x), mode = member->shape;
    return log(2 / member->scale *
               fmax(t < mode ? t / mode
                    : t < 1  ? (1 - t) / (1 - mode)
                             : 0,
                    0) *
               (t >= 0));
}

static double triangular_cdf(const Member *member, double x) {
    double t = within_bounds(member, x), mode = member->shape;
    if (t <= 0 || t >= 1) return t > 0;
    return t < mode ? t * t / mode : 1 - (1 - t) * (1 - t) / (1 - mode);
}

static void set_beta(Member *member, double a, double b) {
    member->shape = a;
    member->second_shape = b;
    member->log_constant = lgamma(a + b) - lgamma(a) - lgamma(b) - log(member->scale);
}

static void place_pert(const Dataset *sample, const double *point, Member *member) {
    double mode = place_three_points(sample, 4, point, member);
    set_beta(member, 1 + 4 * mode, 5 - 4 * mode);
}

/* With a shape under 1 the likelihood grows without limit as a bound nears a value, so each bound
 * stays a tenth of the last gap away. */
static void place_beta(const Dataset *sample, const double *point, Member *member) {
    const Group *first = sample->groups.items, *last = first + sample->groups.count - 1;
    double guess = 0.05 * (sample->highest - sample->lowest) + sample->step;
    set_bounds(sample, (first[1].mean - first->mean) / 10 + margin(guess, point[0]),
               (last->mean - last[-1].mean) / 10 + margin(guess, point[1]), member);
    double deviation = sample->deviation / member->scale;
    double mean =
        clamped(within_bounds(member, sample->mean) + point[2] * deviation / 4, 1e-6, 1 - 1e-6);
    double sum = fmax(mean * (1 - mean) / (deviation * deviation) - 1, 0.05) * exp(point[3] / 2);
    set_beta(member, mean * sum, (1 - mean) * sum);
    SET_ARGUMENTS(member, member->shape, member->second_shape, member->location,
                  member->location + member->scale);
}

static double beta_log_density(const Member *member, double x) {
    double t = within_bounds(member, x);
    if (t <= 0 || t >= 1) return -INFINITY;
    return member->log_constant + (member->shape - 1) * log(t) +
           (member->second_shape - 1) * log(1 - t);
}

static double beta_cdf(const Member *member, double x) {
    return gsl_cdf_beta_P(within_bounds(member, x), member->shape, member->second_shape);
}

static void place_pareto(const Dataset *sample, const double *point, Member *member) {
    double guess = sample->log_deviation / (double)sample->count + sample->step / inner_low(sample);
    member->scale = inner_low(sample) * exp(-margin(guess, point[1]));
    member->shape = exp(point[0]) / (sample->log_mean - log(member->scale));
    member->log_constant = log(member->shape / member->scale);
    SET_ARGUMENTS(member, member->shape, member->scale);
}

static double pareto_log_density(const Member *member, double x) {
    return x < member->scale ? -INFINITY
                             : member->log_constant - (member->shape + 1) * log(x / member->scale);
}

static double pareto_cdf(const Member *member, double x) {
    return x > member->scale ? 1 - pow(member->scale / x, member->shape) : 0;
}

/* Counts. Their probabilities compare with those that the others give to a rounded value. */

static bool are_counts(const Dataset *sample) {
    return sample->are_counts && sample->step == 1 && sample->is_coarse;
}

static bool count_from_zero(const Dataset *sample) {
    return are_counts(sample) && sample->lowest >= 0 && sample->highest < 1e9;
}

static bool count_from_one(const Dataset *sample) {
    return are_counts(sample) && sample->lowest >= 1;
}

static void place_mean(const Dataset *sample, const double *point, Member *member) {
    (void)point;
    member->scale = sample->mean;
    SET_ARGUMENTS(member, sample->mean);
}

static double poisson_log_density(const Member *member, double x) {
    return x * log(member->scale) - member->scale - lgamma(x + 1);
}

/* The interval of a count of zero starts at zero, where this must not yet include it. */
static double poisson_cdf(const Member *member, double x) {
    return x > 0 ? gsl_sf_gamma_inc_Q(floor(x) + 1, member->scale) : 0;
}

static double geometric_log_density(const Member *member, double x) {
    return (x - 1) * log1p(-1 / member->scale) - log(member->scale);
}

static double geometric_cdf(const Member *member, double x) {
    return x < 1 ? 0 : -expm1(floor(x) * log1p(-1 / member->scale));
}

static void place_random_integer(const Dataset *sample, const double *point, Member *member) {
    (void)point;
    member->location = sample->lowest - 0.5;
    member->scale = sample->highest - sample->lowest + 1;
    SET_ARGUMENTS(member, sample->lowest, sample->highest);
}

static double random_integer_cdf(const Member *member, double x) {
    return x == 0 && member->location == -0.5 ? 0 : uniform_cdf(member, floor(x) + 0.5);
}

/* clang-format off */
const Family families[] = {
    {"exponencial", "n", 1, 1, is_not_negative, place_exponential, gamma_log_density, weibull_cdf, false},
    {"poisson", "p", 1, 0, count_from_zero, place_mean, poisson_log_density, poisson_cdf, false},
    {"geometrica", "n", 1, 0, count_from_one, place_mean, geometric_log_density, geometric_cdf, false},
    {"gama", "pn", 2, 2, is_not_negative, place_gamma, gamma_log_density, gamma_cdf, false},
    {"lognormal", "pn", 2, 2, is_not_negative, place_lognormal, lognormal_log_density, lognormal_cdf, false},
    {"weibull", "np", 2, 2, is_not_negative, place_weibull, weibull_log_density, weibull_cdf, false},
    {"normal", "pn", 2, 2, is_far_from_zero, place_normal, normal_log_density, whole_normal_cdf, false},
    {"normal_truncada", "pnlu", 2, 2, is_near_zero, place_truncated_normal, normal_log_density, truncated_normal_cdf, false},
    {"hiperexponencial", "nn", 2, 2, varies_more_than_exponential, place_hyperexponential, hyperexponential_log_density, hyperexponential_cdf, false},
    {"pareto", "nl", 2, 2, is_positive, place_pareto, pareto_log_density, pareto_cdf, true},
    {"inteiro_aleatorio", "lu", 2, 0, are_counts, place_random_integer, uniform_log_density, random_integer_cdf, false},
    {"uniforme", "lu", 2, 2, always, place_uniform, uniform_log_density, uniform_cdf, true},
    {"triangular", "lpu", 3, 3, always, place_triangular, triangular_log_density, triangular_cdf, false},
    {"pert", "lpu", 3, 3, always, place_pert, beta_log_density, beta_cdf, false},
    {"beta", "nnlu", 4, 4, always, place_beta, beta_log_density, beta_cdf, false},
};
static const Family erlangs = {"erlang", "np", 2, 0, is_not_negative, NULL, gamma_log_density, gamma_cdf, false};
/* clang-format on */
const size_t family_count = COUNT_OF(families);

bool member_as_erlang(const Member *gamma, bool rounds_up, Member *erlang) {
    if (gamma->family->place != place_gamma) return false;
    double phases = fmax(floor(gamma->shape) + rounds_up, 1), mean = gamma->arguments[0];
    *erlang = (Member){&erlangs, .arguments = {phases, mean}};
    set_gamma(erlang, phases, mean);
    return true;
}

/* By bisection, which also suits a distribution function with jumps. */
double member_quantile(const Member *member, const Dataset *near, double probability) {
    double (*cdf)(const Member *, double) = member->family->cdf;
    double low = near->lowest, high = near->highest, reach = high - low;
    for (int i = 0; i < 500 && (cdf(member, low) >= probability || cdf(member, high) < probability);
         i++) {
        low -= reach;
        high += reach;
        reach *= 2;
    }
    for (int i = 0; i < 200 && high - low > 1e-9 * fmin(near->deviation, fabs(high)); i++) {
        double middle = (low + high) / 2;
        *(cdf(member, middle) < probability ? &low : &high) = middle;
    }
    return high;
}
