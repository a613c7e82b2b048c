/* Works out an expression whose operands are known, so that the model's rules can be applied at
 * compile time. What would fail is left for the program to report if it ever gets there. */
#include "semantics/checker.h"

#include <math.h>
#include <string.h>

double number_of(const Expr *known) {
    return known->type.kind == TYPE_REAL ? known->value.real : (double)known->value.integer;
}

static bool integer_power(int64_t base, int64_t exponent, int64_t *result) {
    for (*result = 1; exponent > 0; exponent /= 2) {
        if (exponent % 2 && __builtin_mul_overflow(*result, base, result)) return false;
        if (exponent > 1 && __builtin_mul_overflow(base, base, &base)) return false;
    }
    return exponent == 0;
}

static bool apply_integer(Operator op, int64_t *left, int64_t right) {
    switch (op) {
    case OPERATOR_ADD: return !__builtin_add_overflow(*left, right, left);
    case OPERATOR_SUBTRACT: return !__builtin_sub_overflow(*left, right, left);
    case OPERATOR_MULTIPLY: return !__builtin_mul_overflow(*left, right, left);
    case OPERATOR_POWER: return integer_power(*left, right, left);
    default:
        if (right == 0 || (right == -1 && *left == INT64_MIN)) return false;
        *left = op == OPERATOR_DIV ? *left / right : *left % right;
        return true;
    }
}

static bool apply_real(Operator op, double *left, double right) {
    bool was_finite = isfinite(*left) && isfinite(right);
    switch (op) {
    case OPERATOR_ADD: *left += right; break;
    case OPERATOR_SUBTRACT: *left -= right; break;
    case OPERATOR_MULTIPLY: *left *= right; break;
    case OPERATOR_POWER: *left = pow(*left, right); break;
    default: *left = right == 0 ? NAN : *left / right;
    }
    return was_finite ? isfinite(*left) : !isnan(*left);
}

static bool fold_chain(Expr *chain) {
    Expr *const *operands = chain->operands.items;
    chain->value = operands[0]->value;
    for (size_t i = 1; i < chain->operands.count; i++) {
        Operator op = chain->steps.items[i - 1].op;
        if (operands[i]->type.kind == TYPE_INTEGER) {
            if (!apply_integer(op, &chain->value.integer, operands[i]->value.integer)) return false;
            continue;
        }
        if (operands[i - 1]->type.kind == TYPE_INTEGER)
            chain->value.real = (double)chain->value.integer;
        if (!apply_real(op, &chain->value.real, operands[i]->value.real)) return false;
    }
    return true;
}

static int order(const Expr *left, const Expr *right) {
    Constant a = left->value, b = right->value;
    if (left->type.kind == TYPE_TEXT) return strcmp(a.text, b.text);
    if (left->type.kind == TYPE_REAL) return (a.real > b.real) - (a.real < b.real);
    return (a.integer > b.integer) - (a.integer < b.integer);
}

static bool compares(Operator op, int sign) {
    switch (op) {
    case OPERATOR_EQUAL: return sign == 0;
    case OPERATOR_NOT_EQUAL: return sign != 0;
    case OPERATOR_LESS: return sign < 0;
    case OPERATOR_LESS_EQUAL: return sign <= 0;
    case OPERATOR_GREATER: return sign > 0;
    default: return sign >= 0;
    }
}

static bool fold_negation(Expr *expr, Constant operand) {
    if (expr->type.kind == TYPE_INTEGER)
        return !__builtin_sub_overflow(0, operand.integer, &expr->value.integer);
    expr->value.real = -operand.real;
    return true;
}

static bool fold_builtin(Expr *expr) {
    static double (*const mathematics[BUILTIN_COUNT])(double) = {
        [BUILTIN_ABS] = fabs,    [BUILTIN_SQRT] = sqrt,    [BUILTIN_EXP] = exp,
        [BUILTIN_LN] = log,      [BUILTIN_SIN] = sin,      [BUILTIN_COS] = cos,
        [BUILTIN_FLOOR] = floor, [BUILTIN_CEILING] = ceil, [BUILTIN_ROUND] = round};
    const Expr *first = expr->operands.items[0];
    expr->value = first->value;
    if (expr->builtin == BUILTIN_CHOOSE) {
        expr->value = expr->operands.items[first->value.integer ? 1 : 2]->value;
    } else if (expr->builtin == BUILTIN_MINIMUM || expr->builtin == BUILTIN_MAXIMUM) {
        int better = expr->builtin == BUILTIN_MINIMUM ? -1 : 1;
        LIST_EACH (operand, expr->operands)
            if (order(*operand, expr) != -better) expr->value = (*operand)->value;
    } else if (first->type.kind == TYPE_INTEGER) {
        return first->value.integer >= 0 || fold_negation(expr, first->value);
    } else {
        double result = expr->value.real = mathematics[expr->builtin](first->value.real);
        if (expr->type.kind == TYPE_REAL) return isfinite(result) || expr->builtin == BUILTIN_ABS;
        if (!(result >= -0x1p63 && result < 0x1p63)) return false;
        expr->value.integer = (int64_t)result;
    }
    return true;
}

static bool compute(Expr *expr) {
    Expr *const *operands = expr->operands.items;
    switch (expr->kind) {
    case EXPR_TO_REAL: expr->value.real = number_of(operands[0]); return true;
    case EXPR_NEGATE: return fold_negation(expr, operands[0]->value);
    case EXPR_NOT: expr->value.integer = !operands[0]->value.integer; return true;
    case EXPR_ARITHMETIC: return fold_chain(expr);
    case EXPR_COMPARE:
        expr->value.integer = compares(expr->steps.items[0].op, order(operands[0], operands[1]));
        return true;
    case EXPR_BUILTIN: return fold_builtin(expr);
    default: /* e, ou */
        expr->value.integer = expr->kind == EXPR_AND;
        LIST_EACH (operand, expr->operands)
            if ((*operand)->value.integer != (expr->kind == EXPR_AND))
                expr->value = (*operand)->value;
        return true;
    }
}

static bool is_pure_operation(const Expr *expr) {
    if (expr->kind == EXPR_BUILTIN) return expr->builtin != BUILTIN_WRITE;
    return expr->kind >= EXPR_TO_REAL && expr->kind <= EXPR_OR;
}

static bool is_lazy(const Expr *expr) {
    return expr->kind == EXPR_AND || expr->kind == EXPR_OR ||
           (expr->kind == EXPR_BUILTIN && expr->builtin == BUILTIN_CHOOSE);
}

Expr *fold(Expr *expr) {
    bool on_texts = (expr->kind == EXPR_ARITHMETIC && expr->type.kind == TYPE_TEXT) ||
                    (expr->kind == EXPR_BUILTIN && expr->builtin == BUILTIN_SIZE);
    if (!is_pure_operation(expr) || on_texts) return expr;
    bool known = true, undefined = false;
    LIST_EACH (operand, expr->operands) {
        known &= (*operand)->known;
        undefined |= (*operand)->undefined && !is_lazy(expr);
    }
    expr->known = known && compute(expr);
    expr->undefined = undefined || (known && !expr->known);
    return expr;
}

bool is_fixed(const Expr *expr) {
    if (expr->known) return true;
    if (expr->kind == EXPR_VARIABLE) return expr->symbol->fixed;
    if (!is_pure_operation(expr)) return false;
    LIST_EACH (operand, expr->operands)
        if (!is_fixed(*operand)) return false;
    return true;
}
