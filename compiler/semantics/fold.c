/* Works out an expression whose operands are known, so that the model's rules can be applied at
 * compile time. The arithmetic is ir_evaluate's. What would fail is left for the program to report
 * if it ever gets there. */
#include "semantics/fold.h"

#include "ir/passes.h"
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

IrOp operator_instruction(Operator op) {
    static const IrOp instructions[] = {
        [OPERATOR_ADD] = IR_ADD,      [OPERATOR_SUBTRACT] = IR_SUB,
        [OPERATOR_MULTIPLY] = IR_MUL, [OPERATOR_DIVIDE] = IR_DIV,
        [OPERATOR_DIV] = IR_DIV,      [OPERATOR_MOD] = IR_MOD,
        [OPERATOR_EQUAL] = IR_EQ,     [OPERATOR_NOT_EQUAL] = IR_NE,
        [OPERATOR_LESS] = IR_LT,      [OPERATOR_LESS_EQUAL] = IR_LE,
        [OPERATOR_GREATER] = IR_GT,   [OPERATOR_GREATER_EQUAL] = IR_GE};
    return instructions[op];
}

static IrValue value_of(const Expr *known) {
    return known->type.kind == TYPE_REAL ? ir_real(known->value.real)
                                         : ir_int(known->value.integer);
}

static IrValue unary(IrOp op, IrValue operand) { return ir_evaluate(op, operand, ir_nothing()); }

static IrValue power(IrValue base, IrValue exponent) {
    int64_t whole;
    if (base.type == IR_INT)
        return integer_power(base.integer, exponent.integer, &whole) ? ir_int(whole) : ir_nothing();
    if (exponent.real == 2) return ir_evaluate(IR_MUL, base, base);
    double result = pow(base.real, exponent.real);
    bool was_finite = isfinite(base.real) && isfinite(exponent.real);
    return isfinite(result) || !(was_finite || isnan(result)) ? ir_real(result) : ir_nothing();
}

static IrValue fold_chain(const Expr *chain) {
    IrValue value = value_of(chain->operands.items[0]);
    for (size_t i = 1; i < chain->operands.count && value.kind == IR_CONSTANT; i++) {
        Operator op = chain->steps.items[i - 1].op;
        IrValue right = value_of(chain->operands.items[i]);
        if (right.type != value.type) value = unary(IR_TO_REAL, value);
        value = op == OPERATOR_POWER ? power(value, right)
                                     : ir_evaluate(operator_instruction(op), value, right);
    }
    return value;
}

static IrValue fold_comparison(const Expr *expr) {
    const Expr *left = expr->operands.items[0], *right = expr->operands.items[1];
    IrOp op = operator_instruction(expr->steps.items[0].op);
    if (left->type.kind != TYPE_TEXT) return ir_evaluate(op, value_of(left), value_of(right));
    return ir_evaluate(op, ir_int(strcmp(left->value.text, right->value.text)), ir_int(0));
}

static IrValue reduce(IrOp op, const Expr *expr) {
    IrValue value = value_of(expr->operands.items[0]);
    LIST_EACH (operand, expr->operands) value = ir_evaluate(op, value, value_of(*operand));
    return value;
}

static IrValue fold_builtin(const Expr *expr) {
    static double (*const mathematics[BUILTIN_COUNT])(double) = {
        [BUILTIN_EXP] = exp,    [BUILTIN_LN] = log,      [BUILTIN_SIN] = sin,
        [BUILTIN_COS] = cos,    [BUILTIN_FLOOR] = floor, [BUILTIN_CEILING] = ceil,
        [BUILTIN_ROUND] = round};
    IrValue first = value_of(expr->operands.items[0]);
    switch (expr->builtin) {
    case BUILTIN_MINIMUM: return reduce(IR_MIN, expr);
    case BUILTIN_MAXIMUM: return reduce(IR_MAX, expr);
    case BUILTIN_ABS: return unary(IR_ABS, first);
    case BUILTIN_SQRT: return unary(IR_SQRT, first);
    default: break;
    }
    if (first.type == IR_INT) return first;
    if (expr->builtin == BUILTIN_LN && !(first.real > 0)) return ir_nothing();
    IrValue result = ir_real(mathematics[expr->builtin](first.real));
    return expr->type.kind == TYPE_REAL ? result : unary(IR_TO_INT, result);
}

static IrValue evaluate(const Expr *expr) {
    IrValue first = value_of(expr->operands.items[0]);
    switch (expr->kind) {
    case EXPR_TO_REAL: return unary(IR_TO_REAL, first);
    case EXPR_NEGATE: return unary(IR_NEG, first);
    case EXPR_NOT: return ir_evaluate(IR_EQ, first, ir_int(0));
    case EXPR_ARITHMETIC: return fold_chain(expr);
    case EXPR_COMPARE: return fold_comparison(expr);
    case EXPR_BUILTIN: return fold_builtin(expr);
    default: return reduce(expr->kind == EXPR_AND ? IR_MIN : IR_MAX, expr);
    }
}

static bool compute(Expr *expr) {
    if (expr->kind == EXPR_BUILTIN && expr->builtin == BUILTIN_CHOOSE) {
        expr->value = expr->operands.items[expr->operands.items[0]->value.integer ? 1 : 2]->value;
        return true;
    }
    IrValue value = evaluate(expr);
    expr->value.integer = value.integer; /* the bits of either type */
    return value.kind == IR_CONSTANT;
}

static bool is_pure_operation(const Expr *expr) {
    if (expr->kind == EXPR_BUILTIN) return !builtin_acts(expr->builtin);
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
