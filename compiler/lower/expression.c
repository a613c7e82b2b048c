/* Expressions, as values and as conditions that jump. Operands run from left to right. */
#include "lower/frame.h"
#include "lower/model.h"
#include "semantics/fold.h"

#include <string.h>

static IrValue constant(Lowering *lowering, TypeKind kind, Constant value) {
    if (kind == TYPE_TEXT) return ir_text(lowering->module, value.text, strlen(value.text));
    return kind == TYPE_REAL ? ir_real(value.real) : ir_int(value.integer);
}

IrValue lower_to_real(Lowering *lowering, IrValue value) {
    if (value.type == IR_REAL) return value;
    if (value.kind == IR_CONSTANT) return ir_real((double)value.integer);
    return ir_unary(&lowering->code, IR_TO_REAL, value);
}

IrValue lower_as_real(Lowering *lowering, const Expr *expr) {
    return lower_to_real(lowering, lower_expression(lowering, expr));
}

IrValue lower_text_characters(Lowering *lowering, IrValue text) {
    if (text.kind == IR_SYMBOL) return text;
    return LIBRARY(lowering, CALL_text_characters, text);
}

void lower_release_text(Lowering *lowering, IrValue text) {
    if (text.kind == IR_TEMPORARY) LIBRARY(lowering, CALL_text_release, text);
}

IrValue lower_join(Lowering *lowering, IrValue left, IrValue right) {
    return LIBRARY(lowering, CALL_text_join, ir_sim(), left, right, lower_line(lowering));
}

IrValue lower_joined(Lowering *lowering, const Expr *chain, size_t first) {
    IrValue text = lower_expression(lowering, chain->operands.items[first]);
    for (size_t i = first + 1; i < chain->operands.count; i++)
        text = lower_join(lowering, text, lower_expression(lowering, chain->operands.items[i]));
    return text;
}

static IrValue power(Lowering *lowering, IrValue base, IrValue exponent) {
    if (ir_same(exponent, ir_int(2)) || ir_same(exponent, ir_real(2)))
        return ir_binary(&lowering->code, IR_MUL, base, base);
    RuntimeFunction function = base.type == IR_INT ? CALL_power_integer : CALL_power;
    return LIBRARY(lowering, function, ir_sim(), base, exponent, lower_line(lowering));
}

IrValue lower_step(Lowering *lowering, Operator op, IrValue left, IrValue right) {
    if (right.type == IR_REAL) left = lower_to_real(lowering, left);
    return op == OPERATOR_POWER ? power(lowering, left, right)
                                : ir_binary(&lowering->code, operator_instruction(op), left, right);
}

static IrValue arithmetic(Lowering *lowering, const Expr *chain) {
    if (chain->type.kind == TYPE_TEXT) return lower_joined(lowering, chain, 0);
    size_t i = 0;
    IrValue value = model_term(lowering, chain, &i);
    while (i < chain->steps.count) {
        Step step = chain->steps.items[i++];
        lowering->code.line = step.span.line;
        value = lower_step(lowering, step.op, value, model_term(lowering, chain, &i));
    }
    return value;
}

typedef struct Comparison {
    IrOp op;
    IrValue left, right;
} Comparison;

static Comparison comparison(Lowering *lowering, const Expr *expr) {
    IrOp op = operator_instruction(expr->steps.items[0].op);
    IrValue sides[2];
    if (!lowering->in_condition || !lower_awaited_comparison(lowering, expr, sides))
        for (size_t i = 0; i < COUNT_OF(sides); i++)
            sides[i] = lower_expression(lowering, expr->operands.items[i]);
    IrValue left = sides[0], right = sides[1];
    if (expr->operands.items[0]->type.kind == TYPE_TEXT)
        return (Comparison){op, LIBRARY(lowering, CALL_text_equal, left, right), ir_int(1)};
    /* Only the actors' identities are compared. */
    for (size_t i = 0; i < COUNT_OF(sides) && expr->operands.items[0]->type.kind >= TYPE_RECORD;
         i++)
        lower_release(lowering, sides[i], ALGSIM_WORD_OBJECT);
    return (Comparison){op, right.type == IR_REAL ? lower_to_real(lowering, left) : left, right};
}

static void short_circuit(Lowering *lowering, const Expr *expr, IrBlock *if_true,
                          IrBlock *if_false) {
    size_t last = expr->operands.count - 1;
    for (size_t i = 0; i < last; i++) {
        IrBlock *next = lower_new_block(lowering);
        if (expr->kind == EXPR_AND)
            lower_condition(lowering, expr->operands.items[i], next, if_false);
        else
            lower_condition(lowering, expr->operands.items[i], if_true, next);
        ir_start(&lowering->code, next);
    }
    lower_condition(lowering, expr->operands.items[last], if_true, if_false);
}

void lower_condition(Lowering *lowering, const Expr *expr, IrBlock *if_true, IrBlock *if_false) {
    int outer_line = lowering->code.line;
    if (expr->span.line) lowering->code.line = expr->span.line;
    if (expr->known) {
        ir_jump(&lowering->code, expr->value.integer ? if_true : if_false);
    } else if (expr->kind == EXPR_NOT) {
        lower_condition(lowering, expr->operands.items[0], if_false, if_true);
    } else if (expr->kind == EXPR_AND || expr->kind == EXPR_OR) {
        short_circuit(lowering, expr, if_true, if_false);
    } else {
        Comparison test = expr->kind == EXPR_COMPARE
                              ? comparison(lowering, expr)
                              : (Comparison){IR_NE, lower_expression(lowering, expr), ir_int(0)};
        ir_branch(&lowering->code, test.op, test.left, test.right, if_true, if_false);
    }
    lowering->code.line = outer_line;
}

static IrValue condition_value(Lowering *lowering, const Expr *expr) {
    IrValue holds = ir_temporary(lowering->code.function, IR_INT, NULL);
    IrBlock *if_true = lower_new_block(lowering), *after = lower_new_block(lowering);
    ir_copy(&lowering->code, holds, ir_int(0));
    lower_condition(lowering, expr, if_true, after);
    ir_start(&lowering->code, if_true);
    ir_copy(&lowering->code, holds, ir_int(1));
    ir_start(&lowering->code, after);
    return holds;
}

static IrValue read_place(Lowering *lowering, const Expr *expr) {
    if (expr->type.rank) return lower_address(lowering, expr, true);
    IrValue value = place_load(lowering, place_of(lowering, expr));
    if (is_boxed(expr->type.kind)) {
        announce_whole_read(lowering, expr, value);
        return LIBRARY(lowering, CALL_object_copy, ir_sim(), value);
    }
    if (word_kind(expr->type))
        LIBRARY(lowering, is_text(expr->type) ? CALL_text_retain : CALL_object_retain, value);
    return value;
}

static IrValue anonymous_array(Lowering *lowering, const Expr *list) {
    IrValue array = array_from_list(lowering, list);
    Owned owned = frame_new_owner(lowering, true);
    frame_release(lowering, owned);
    ir_store(&lowering->code, owned.word, array);
    return array;
}

static IrValue value_of(Lowering *lowering, const Expr *expr) {
    IrBuilder *code = &lowering->code;
    Expr *const *operands = expr->operands.items;
    switch (expr->kind) {
    case EXPR_LITERAL: return constant(lowering, expr->type.kind, expr->value);
    case EXPR_VARIABLE:
    case EXPR_ELEMENT:
    case EXPR_FIELD:
    case EXPR_ITEM: return read_place(lowering, expr);
    case EXPR_LIST:
        return expr->type.rank ? anonymous_array(lowering, expr)
                               : list_from_brackets(lowering, expr);
    case EXPR_TO_REAL: return lower_as_real(lowering, operands[0]);
    case EXPR_NEGATE: return ir_unary(code, IR_NEG, lower_expression(lowering, operands[0]));
    case EXPR_NOT:
        return ir_binary(code, IR_EQ, lower_expression(lowering, operands[0]), ir_int(0));
    case EXPR_ARITHMETIC: return arithmetic(lowering, expr);
    case EXPR_COMPARE: {
        Comparison test = comparison(lowering, expr);
        return ir_binary(code, test.op, test.left, test.right);
    }
    case EXPR_AND:
    case EXPR_OR: return condition_value(lowering, expr);
    case EXPR_CALL: return lower_call(lowering, expr);
    case EXPR_ENTER: return lower_monitor_call(lowering, expr);
    case EXPR_MESSAGE: return lower_message(lowering, expr);
    case EXPR_NEW: return lower_construction(lowering, expr);
    case EXPR_BUILTIN: return lower_builtin(lowering, expr);
    default: return lower_model_expression(lowering, expr);
    }
}

IrValue lower_expression(Lowering *lowering, const Expr *expr) {
    if (expr->known && expr->type.rank == 0)
        return constant(lowering, expr->type.kind, expr->value);
    int outer_line = lowering->code.line;
    if (expr->span.line) lowering->code.line = expr->span.line;
    size_t mark = held_mark(lowering);
    IrValue value = value_of(lowering, expr);
    /* An array is borrowed from whatever holds it, until the expression around it ends. */
    if (!expr->type.rank) release_held(lowering, mark);
    lowering->code.line = outer_line;
    return value;
}
