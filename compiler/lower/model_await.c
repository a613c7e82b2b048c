/* Comparisons in a condition of aguarde. Where one side is a shared number, alone or plus or minus
 * something, the library is told the value at which the answer changes. Conditions have no effects,
 * so that number can be read last, which is how the library knows which read is meant. */
#include "lower/model.h"

/* A side is `subject`, or one step between it and `offset`. */
typedef struct Side {
    const Expr *subject, *offset;
    Operator op;
    bool subject_is_first;
    int merit; /* 0 where there is no subject */
} Side;

static const Expr *unconverted(const Expr *expr) {
    return expr->kind == EXPR_TO_REAL ? expr->operands.items[0] : expr;
}

/* Waiters tend to share a scalar, and to have an element each. */
static int merit_of(const Expr *expr) {
    expr = unconverted(expr);
    if (expr->known || (expr->type.kind != TYPE_INTEGER && expr->type.kind != TYPE_REAL)) return 0;
    if (expr->kind == EXPR_STATE) return 2;
    if (expr->kind == EXPR_BUILTIN && expr->builtin == BUILTIN_SIZE) {
        expr = expr->operands.items[0];
        if (expr->type.rank || type_class(expr->type.kind) != TYPE_LIST) return 0;
    }
    if (!is_watched(expr)) return 0;
    while (expr->kind == EXPR_FIELD) expr = expr->operands.items[0];
    return expr->kind == EXPR_VARIABLE ? 3 : 1;
}

static Side side_of(const Expr *expr) {
    const Expr *chain = unconverted(expr);
    if (chain->known || chain->kind != EXPR_ARITHMETIC || chain->steps.count != 1 ||
        chain->steps.items->op > OPERATOR_SUBTRACT)
        return (Side){.subject = expr, .subject_is_first = true, .merit = merit_of(expr)};
    Expr *const *operands = chain->operands.items;
    bool second = merit_of(operands[1]) > merit_of(operands[0]);
    return (Side){operands[second], operands[!second], chain->steps.items->op, !second,
                  merit_of(operands[second])};
}

static int relation_of(Operator op, bool mirrored) {
    if (op == OPERATOR_EQUAL || op == OPERATOR_NOT_EQUAL) return ALGSIM_COMPARES_EQUAL;
    bool below = op == OPERATOR_LESS || op == OPERATOR_GREATER_EQUAL;
    return below != mirrored ? ALGSIM_COMPARES_BELOW : ALGSIM_COMPARES_ABOVE;
}

/* Moving an offset across the comparison rounds, unless all is small integers. */
static IrValue slack_of(Lowering *lowering, IrValue bound, IrValue offset, bool are_integers) {
    IrBuilder *code = &lowering->code;
    IrValue size =
        ir_binary(code, IR_ADD, ir_unary(code, IR_ABS, bound), ir_unary(code, IR_ABS, offset));
    IrValue slack = ir_binary(code, IR_MUL, size, ir_real(0x1p-49));
    if (!are_integers) return slack;
    return ir_unary(code, IR_TO_REAL, ir_unary(code, IR_TO_INT, slack));
}

bool lower_awaited_comparison(Lowering *lowering, const Expr *comparison, IrValue sides[2]) {
    Expr *const *operands = comparison->operands.items;
    bool on_right = side_of(operands[1]).merit > side_of(operands[0]).merit;
    Side side = side_of(operands[on_right]);
    if (!side.merit) return false;

    IrValue other = sides[!on_right] = lower_expression(lowering, operands[!on_right]);
    IrValue offset = side.offset ? lower_expression(lowering, side.offset) : ir_nothing();
    IrValue subject = sides[on_right] = lower_expression(lowering, side.subject);
    IrValue bound = lower_to_real(lowering, other), slack = ir_real(0);
    bool is_negated = side.op == OPERATOR_SUBTRACT && !side.subject_is_first;
    if (side.offset) {
        sides[on_right] = side.subject_is_first ? lower_step(lowering, side.op, subject, offset)
                                                : lower_step(lowering, side.op, offset, subject);
        bool are_integers = sides[on_right].type == IR_INT && other.type == IR_INT;
        if (operands[on_right]->type.kind == TYPE_REAL)
            sides[on_right] = lower_to_real(lowering, sides[on_right]);
        offset = lower_to_real(lowering, offset);
        slack = slack_of(lowering, bound, offset, are_integers);
        bound = is_negated ? lower_step(lowering, OPERATOR_SUBTRACT, offset, bound)
                           : lower_step(lowering,
                                        side.op == OPERATOR_ADD ? OPERATOR_SUBTRACT : OPERATOR_ADD,
                                        bound, offset);
    }
    int how = relation_of(comparison->steps.items->op, on_right != is_negated) |
              (unconverted(side.subject)->type.kind == TYPE_REAL ? ALGSIM_COMPARES_REAL : 0);
    SIM_CALL(lowering, CALL_await_compare, ir_int(how), lower_to_real(lowering, subject), bound,
             slack);
    return true;
}

void lower_awaited_logical(Lowering *lowering, IrValue value) {
    SIM_CALL(lowering, CALL_await_compare, ir_int(ALGSIM_COMPARES_BELOW | ALGSIM_COMPARES_LOGICAL),
             lower_to_real(lowering, value), ir_real(1), ir_real(0));
}
