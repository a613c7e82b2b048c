/* Describes an expression over distributions to the library, one operation at a time. */
#include "lower/model.h"

static IrValue operation(Lowering *lowering, AlgSimOperator op, IrValue first, IrValue second) {
    return SIM_CALL_AT(lowering, CALL_operation, ir_int(op), first, second, ir_int(0));
}

static IrValue number(Lowering *lowering, double value) {
    return SIM_CALL_AT(lowering, CALL_number, ir_real(value));
}

static IrValue choice(Lowering *lowering, IrValue condition, IrValue taken, IrValue other) {
    return SIM_CALL_AT(lowering, CALL_operation, ir_int(ALGSIM_OPERATOR_CHOOSE), condition, taken,
                       other);
}

static IrValue negation(Lowering *lowering, IrValue condition) {
    IrValue zero = number(lowering, 0);
    return choice(lowering, condition, zero, number(lowering, 1));
}

/* A condition that does not draw is settled now, since the other branch may be invalid. */
static IrValue choose(Lowering *lowering, const Expr *condition, const Expr *taken,
                      const Expr *other) {
    if (has_draw(condition)) {
        IrValue first = model_tree(lowering, condition), second = model_tree(lowering, taken);
        return choice(lowering, first, second, model_tree(lowering, other));
    }
    return lower_either(lowering, condition, (const Expr *[]){taken, other}, IR_INT, model_tree);
}

/* `a e b` is escolha(a, b, falso), and `a ou b` is escolha(a, verdadeiro, b). */
static IrValue logic(Lowering *lowering, const Expr *expr) {
    const Expr *first = expr->operands.items[0];
    if (expr->operands.count == 1) return model_tree(lowering, first);
    Expr rest = *expr, settled = {EXPR_LITERAL, expr->span, expr->type, .known = true,
                                  .value.integer = expr->kind == EXPR_OR};
    rest.operands.items++;
    rest.operands.count--;
    return expr->kind == EXPR_AND ? choose(lowering, first, &rest, &settled)
                                  : choose(lowering, first, &settled, &rest);
}

static IrValue comparison(Lowering *lowering, const Expr *expr) {
    IrValue left = model_tree(lowering, expr->operands.items[0]);
    IrValue right = model_tree(lowering, expr->operands.items[1]);
    Operator op = expr->steps.items[0].op;
    bool swaps = op == OPERATOR_GREATER || op == OPERATOR_LESS_EQUAL;
    IrValue value =
        operation(lowering, op < OPERATOR_LESS ? ALGSIM_OPERATOR_EQUAL : ALGSIM_OPERATOR_LESS,
                  swaps ? right : left, swaps ? left : right);
    bool negates =
        op == OPERATOR_NOT_EQUAL || op == OPERATOR_LESS_EQUAL || op == OPERATOR_GREATER_EQUAL;
    return negates ? negation(lowering, value) : value;
}

/* Arithmetic, or a built-in of one operand or more. */
static IrValue chain(Lowering *lowering, const Expr *expr) {
    static const AlgSimOperator operators[] = {[OPERATOR_ADD] = ALGSIM_OPERATOR_ADD,
                                               [OPERATOR_SUBTRACT] = ALGSIM_OPERATOR_SUBTRACT,
                                               [OPERATOR_MULTIPLY] = ALGSIM_OPERATOR_MULTIPLY,
                                               [OPERATOR_DIVIDE] = ALGSIM_OPERATOR_DIVIDE};
    static const AlgSimOperator builtins[BUILTIN_COUNT] = {
        [BUILTIN_ABS] = ALGSIM_OPERATOR_ABS,         [BUILTIN_SQRT] = ALGSIM_OPERATOR_SQRT,
        [BUILTIN_EXP] = ALGSIM_OPERATOR_EXP,         [BUILTIN_FLOOR] = ALGSIM_OPERATOR_FLOOR,
        [BUILTIN_CEILING] = ALGSIM_OPERATOR_CEILING, [BUILTIN_ROUND] = ALGSIM_OPERATOR_ROUND,
        [BUILTIN_MINIMUM] = ALGSIM_OPERATOR_MINIMUM, [BUILTIN_MAXIMUM] = ALGSIM_OPERATOR_MAXIMUM};
    IrValue value = model_tree(lowering, expr->operands.items[0]);
    if (expr->operands.count == 1)
        return operation(lowering, builtins[expr->builtin], value, ir_int(0));
    for (size_t i = 1; i < expr->operands.count; i++)
        value = operation(lowering,
                          expr->kind == EXPR_BUILTIN ? builtins[expr->builtin]
                                                     : operators[expr->steps.items[i - 1].op],
                          value, model_tree(lowering, expr->operands.items[i]));
    return value;
}

IrValue model_tree(Lowering *lowering, const Expr *expr) {
    if (!has_draw(expr)) return model_start_value(lowering, expr);
    Expr *const *operands = expr->operands.items;
    lowering->code.line = expr->span.line;
    switch (expr->kind) {
    case EXPR_DRAW: return model_distribution(lowering, expr);
    case EXPR_TO_REAL: return model_tree(lowering, operands[0]);
    case EXPR_NEGATE: {
        IrValue zero = number(lowering, 0);
        return operation(lowering, ALGSIM_OPERATOR_SUBTRACT, zero,
                         model_tree(lowering, operands[0]));
    }
    case EXPR_NOT: return negation(lowering, model_tree(lowering, operands[0]));
    case EXPR_AND:
    case EXPR_OR: return logic(lowering, expr);
    case EXPR_COMPARE: return comparison(lowering, expr);
    default:
        return expr->kind == EXPR_BUILTIN && expr->builtin == BUILTIN_CHOOSE
                   ? choose(lowering, operands[0], operands[1], operands[2])
                   : chain(lowering, expr);
    }
}
