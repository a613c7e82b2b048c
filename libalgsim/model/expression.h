/* An expression over numbers and independent distributions, as a tree, with what is known of the
 * value of each node. */
#ifndef MODEL_EXPRESSION_H
#define MODEL_EXPRESSION_H

#include "algsim/model.h"
#include "model/distribution.h"

enum { MOST_OPERANDS = 3 };

typedef struct Expression {
    /* A node is an operation, a sample of a distribution, or else the number `mean`. */
    AlgSimOperator op;
    const struct Expression *operands[MOST_OPERANDS]; /* NULL past the last */
    const Distribution *distribution;                 /* whose `normal` is not cut at 0 */

    double mean, mean_square; /* NAN where they do not follow simply; may be INFINITY */
    double low, high;         /* bounds of every sample; infinite where there is none */
    double magnitude;         /* a rough size of the samples, for choosing the clock's tick */
    bool may_fail;            /* some sample could be undefined or infinite */
} Expression;

Expression expression_of_number(double number);
Expression expression_of_distribution(const Distribution *distribution);
Expression expression_of_operation(AlgSimOperator op, const Expression *const *operands);

static inline bool expression_is_number(const Expression *node) {
    return !node->operands[0] && !node->distribution;
}

/* One sample, from those of the operands. */
static inline __attribute__((always_inline)) double expression_apply(AlgSimOperator op, double a,
                                                                     double b, double c) {
    switch (op) {
    case ALGSIM_OPERATOR_ABS: return __builtin_fabs(a);
    case ALGSIM_OPERATOR_SQRT: return __builtin_sqrt(a);
    case ALGSIM_OPERATOR_EXP: return __builtin_exp(a);
    case ALGSIM_OPERATOR_FLOOR: return __builtin_floor(a);
    case ALGSIM_OPERATOR_CEILING: return __builtin_ceil(a);
    case ALGSIM_OPERATOR_ROUND: return __builtin_round(a);
    case ALGSIM_OPERATOR_ADD: return a + b;
    case ALGSIM_OPERATOR_SUBTRACT: return a - b;
    case ALGSIM_OPERATOR_MULTIPLY: return a * b;
    case ALGSIM_OPERATOR_DIVIDE: return a / b;
    case ALGSIM_OPERATOR_MINIMUM: return a < b ? a : b;
    case ALGSIM_OPERATOR_MAXIMUM: return a > b ? a : b;
    case ALGSIM_OPERATOR_LESS: return a < b ? 1 : 0;
    case ALGSIM_OPERATOR_EQUAL: return a == b ? 1 : 0;
    default: return a != 0 ? b : c;
    }
}

#endif
