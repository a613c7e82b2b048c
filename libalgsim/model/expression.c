/* Works out each node's bounds and moments from those of its operands, which are independent. */
#include "model/expression.h"

#include <math.h>

Expression expression_of_number(double number) {
    return (Expression){.mean = number,
                        .mean_square = number * number,
                        .low = number,
                        .high = number,
                        .magnitude = fabs(number),
                        .may_fail = !isfinite(number)};
}

static void bound(Expression *node, double low, double high) {
    node->low = low;
    node->high = high;
}

static void bound_samples(Expression *node) {
    const Distribution *distribution = node->distribution;
    const double *a = distribution->arguments;
    switch (distribution->kind) {
    case ALGSIM_DISTRIBUTION_UNIFORM:
    case ALGSIM_DISTRIBUTION_RANDOM_INTEGER: bound(node, a[0], a[1]); break;
    case ALGSIM_DISTRIBUTION_BETA: bound(node, a[2], a[3]); break;
    case ALGSIM_DISTRIBUTION_PERT:
    case ALGSIM_DISTRIBUTION_TRIANGULAR: bound(node, a[0], a[2]); break;
    case ALGSIM_DISTRIBUTION_NORMAL: bound(node, -INFINITY, INFINITY); break;
    case ALGSIM_DISTRIBUTION_TRUNCATED_NORMAL: bound(node, a[2], a[3]); break;
    case ALGSIM_DISTRIBUTION_PARETO: bound(node, a[1], INFINITY); break;
    case ALGSIM_DISTRIBUTION_GEOMETRIC: bound(node, 1, INFINITY); break;
    case ALGSIM_DISTRIBUTION_BERNOULLI: bound(node, 0, 1); break;
    case ALGSIM_DISTRIBUTION_EMPIRICAL: bound(node, distribution->data->lowest, INFINITY); break;
    case ALGSIM_DISTRIBUTION_DISCRETE:
        bound(node, a[0], a[0]);
        for (size_t i = 1; i < distribution->count / 2; i++)
            bound(node, fmin(node->low, a[i]), fmax(node->high, a[i]));
        break;
    default: bound(node, 0, INFINITY);
    }
}

Expression expression_of_distribution(const Distribution *distribution) {
    Expression node = {.distribution = distribution,
                       .mean = distribution_mean(distribution),
                       .mean_square = distribution_mean_square(distribution)};
    if (distribution->kind == ALGSIM_DISTRIBUTION_NORMAL) {
        const double *a = distribution->arguments;
        node.mean = a[0];
        node.mean_square = a[0] * a[0] + a[1] * a[1];
    }
    bound_samples(&node);
    node.magnitude = isfinite(node.mean_square) ? sqrt(node.mean_square) : node.low;
    return node;
}

/* For an operator that is monotonic in each operand. An infinite bound is never reached, so a
 * corner such as 0 * INFINITY, which fmin and fmax pass over, adds nothing to its neighbours. */
static void bound_by_corners(Expression *node, const Expression *a, const Expression *b) {
    bound(node, NAN, NAN);
    for (int corner = 0; corner < 4; corner++) {
        double value = expression_apply(node->op, corner & 1 ? a->high : a->low,
                                        corner & 2 ? b->high : b->low, 0);
        bound(node, fmin(node->low, value), fmax(node->high, value));
    }
}

static void bound_operation(Expression *node, const Expression *a, const Expression *b,
                            const Expression *c) {
    switch (node->op) {
    case ALGSIM_OPERATOR_ABS:
        bound(node, fmax(fmax(a->low, -a->high), 0), fmax(a->high, -a->low));
        break;
    case ALGSIM_OPERATOR_LESS:
    case ALGSIM_OPERATOR_EQUAL: bound(node, 0, 1); break;
    case ALGSIM_OPERATOR_CHOOSE: bound(node, fmin(b->low, c->low), fmax(b->high, c->high)); break;
    default: bound_by_corners(node, a, b);
    }
    node->may_fail = a->may_fail || b->may_fail || c->may_fail || isnan(node->low) ||
                     (node->op == ALGSIM_OPERATOR_SQRT && a->low < 0) ||
                     (node->op == ALGSIM_OPERATOR_DIVIDE && b->low <= 0 && b->high >= 0);
}

/* The chance that a sample is below a number, where that is simple. */
static double chance_below(const Expression *sample, const Expression *number) {
    if (!sample->distribution || !expression_is_number(number)) return NAN;
    const double *a = sample->distribution->arguments;
    double x = number->mean;
    switch (sample->low < sample->high ? sample->distribution->kind : ALGSIM_DISTRIBUTION_COUNT) {
    case ALGSIM_DISTRIBUTION_UNIFORM: return fmin(fmax((x - a[0]) / (a[1] - a[0]), 0), 1);
    case ALGSIM_DISTRIBUTION_RANDOM_INTEGER:
        return fmin(fmax((ceil(x) - a[0]) / (a[1] - a[0] + 1), 0), 1);
    case ALGSIM_DISTRIBUTION_EXPONENTIAL: return a[0] > 0 ? -expm1(-fmax(x, 0) / a[0]) : NAN;
    default: return NAN;
    }
}

static double chance_equal(const Expression *sample, const Expression *number) {
    if (!sample->distribution || !expression_is_number(number) ||
        sample->distribution->kind != ALGSIM_DISTRIBUTION_RANDOM_INTEGER)
        return NAN;
    double x = number->mean;
    return x >= sample->low && x <= sample->high && x == floor(x)
               ? 1 / (sample->high - sample->low + 1)
               : 0;
}

/* A branch that is never taken counts for nothing, even if its moment is infinite. */
static double mix(double chance, double taken, double other) {
    return chance == 0 ? other : chance == 1 ? taken : chance * taken + (1 - chance) * other;
}

static void set_moments(Expression *node, double mean, double mean_square) {
    node->mean = mean;
    node->mean_square = mean_square;
}

static void find_moments(Expression *node, const Expression *a, const Expression *b,
                         const Expression *c) {
    double sign = node->op == ALGSIM_OPERATOR_SUBTRACT ? -1 : 1;
    switch (node->op) {
    case ALGSIM_OPERATOR_ADD:
    case ALGSIM_OPERATOR_SUBTRACT:
        set_moments(node, a->mean + sign * b->mean,
                    a->mean_square + 2 * sign * a->mean * b->mean + b->mean_square);
        break;
    case ALGSIM_OPERATOR_MULTIPLY:
        set_moments(node, a->mean * b->mean, a->mean_square * b->mean_square);
        break;
    case ALGSIM_OPERATOR_DIVIDE:
        if (expression_is_number(b))
            set_moments(node, a->mean / b->mean, a->mean_square / b->mean_square);
        break;
    case ALGSIM_OPERATOR_EQUAL:
        node->mean = node->mean_square =
            expression_is_number(b) ? chance_equal(a, b) : chance_equal(b, a);
        break;
    case ALGSIM_OPERATOR_LESS:
        node->mean = node->mean_square =
            expression_is_number(b)
                ? chance_below(a, b)
                : 1 - chance_below(b, a) - (isnan(chance_equal(b, a)) ? 0 : chance_equal(b, a));
        break;
    case ALGSIM_OPERATOR_CHOOSE:
        set_moments(node, mix(a->mean, b->mean, c->mean),
                    mix(a->mean, b->mean_square, c->mean_square));
        break;
    default: break;
    }
}

static double magnitude_of(const Expression *node, const Expression *a, const Expression *b,
                           const Expression *c) {
    if (isfinite(node->mean) && node->low >= 0) return node->mean;
    if (node->op == ALGSIM_OPERATOR_CHOOSE) return (b->magnitude + c->magnitude) / 2;
    return fabs(expression_apply(node->op, a->magnitude, b->magnitude, 0));
}

Expression expression_of_operation(AlgSimOperator op, const Expression *const *operands) {
    static const Expression absent = {0};
    Expression node = {
        op, {operands[0], operands[1], operands[2]}, .mean = NAN, .mean_square = NAN};
    const Expression *a = operands[0], *b = operands[1] ? operands[1] : &absent,
                     *c = operands[2] ? operands[2] : &absent;
    bound_operation(&node, a, b, c);
    find_moments(&node, a, b, c);
    node.magnitude = magnitude_of(&node, a, b, c);
    return node;
}
