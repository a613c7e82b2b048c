/* The built-in functions that need no model: escreva, mathematics, tamanho and escolha. */
#include "lower/frame.h"

static char layout_letter(TypeKind kind) {
    return kind == TYPE_REAL ? 'r' : kind == TYPE_LOGICAL ? 'l' : kind == TYPE_TEXT ? 't' : 'i';
}

static IrValue write_line(Lowering *lowering, const Expr *call) {
    enum { MOST_PARTS = 3 }; /* value, width, places */
    size_t room = MOST_PARTS * call->operands.count + 1, count = 0;
    IrValue *words = NEW_ARRAY(&lowering->unit->arena, IrValue, room);
    char *layout = NEW_ARRAY(&lowering->unit->arena, char, room);
    LIST_EACH (item, call->operands) {
        ExprList parts = (*item)->kind == EXPR_FORMAT ? (*item)->operands : (ExprList){item, 1, 1};
        for (size_t i = 0; i < parts.count; i++) {
            layout[count] = i == 0 ? layout_letter(parts.items[0]->type.kind) : i == 1 ? 'w' : 'p';
            words[count++] = lower_expression(lowering, parts.items[i]);
        }
    }
    return LIBRARY(lowering, CALL_write, ir_sim(), ir_string(lowering->module, layout),
                   lower_words(lowering, words, count), lower_line(lowering));
}

/* Baseline x86-64 can only truncate, so the fraction left over decides the rest. */
static IrValue to_integer(IrBuilder *code, Builtin builtin, IrValue x) {
    IrValue whole = ir_unary(code, IR_TO_INT, x);
    IrValue fraction = ir_binary(code, IR_SUB, x, ir_unary(code, IR_TO_REAL, whole));
    if (builtin == BUILTIN_FLOOR)
        return ir_binary(code, IR_SUB, whole, ir_binary(code, IR_LT, fraction, ir_real(0)));
    if (builtin == BUILTIN_CEILING)
        return ir_binary(code, IR_ADD, whole, ir_binary(code, IR_GT, fraction, ir_real(0)));
    whole = ir_binary(code, IR_ADD, whole, ir_binary(code, IR_GE, fraction, ir_real(0.5)));
    return ir_binary(code, IR_SUB, whole, ir_binary(code, IR_LE, fraction, ir_real(-0.5)));
}

static IrValue mathematics(Lowering *lowering, Builtin builtin, IrValue x) {
    switch (builtin) {
    case BUILTIN_ABS: return ir_unary(&lowering->code, IR_ABS, x);
    case BUILTIN_SQRT: return ir_unary(&lowering->code, IR_SQRT, x);
    case BUILTIN_EXP: return LIBRARY(lowering, CALL_exp, x);
    case BUILTIN_SIN: return LIBRARY(lowering, CALL_sin, x);
    case BUILTIN_COS: return LIBRARY(lowering, CALL_cos, x);
    case BUILTIN_LN: return LIBRARY(lowering, CALL_log, ir_sim(), x, lower_line(lowering));
    default: return x.type == IR_INT ? x : to_integer(&lowering->code, builtin, x);
    }
}

static IrValue extreme(Lowering *lowering, const Expr *call, IrOp op) {
    IrValue best = lower_expression(lowering, call->operands.items[0]);
    for (size_t i = 1; i < call->operands.count; i++)
        best = ir_binary(&lowering->code, op, best,
                         lower_expression(lowering, call->operands.items[i]));
    return best;
}

static IrValue size_of(Lowering *lowering, const Expr *call) {
    const Expr *operand = call->operands.items[0];
    if (operand->type.kind == TYPE_CONDITION && !operand->type.rank)
        return LIBRARY(lowering, CALL_condition_length, ir_sim(),
                       lower_address(lowering, operand, false));
    if (is_text(operand->type))
        return LIBRARY(lowering, CALL_text_length, lower_expression(lowering, operand));
    IrValue value = lower_address(lowering, operand, false);
    if (!operand->type.rank) return list_length(lowering, operand, value);
    if (!is_path(operand)) return lower_array_length(lowering, value);
    const Symbol *symbol = operand->kind == EXPR_VARIABLE ? operand->symbol : NULL;
    return as_length(lowering, array_dimension(lowering, symbol, value, call->dimension));
}

IrValue lower_either(Lowering *lowering, const Expr *condition, const Expr *const options[2],
                     IrType type, IrValue (*lower_option)(Lowering *, const Expr *)) {
    IrValue chosen = ir_temporary(lowering->code.function, type, NULL);
    IrBlock *branches[] = {lower_new_block(lowering), lower_new_block(lowering)};
    IrBlock *after = lower_new_block(lowering);
    lower_condition(lowering, condition, branches[0], branches[1]);
    for (size_t i = 0; i < COUNT_OF(branches); i++) {
        ir_start(&lowering->code, branches[i]);
        ir_copy(&lowering->code, chosen, lower_option(lowering, options[i]));
        ir_jump(&lowering->code, after);
    }
    ir_start(&lowering->code, after);
    return chosen;
}

IrValue lower_builtin(Lowering *lowering, const Expr *call) {
    switch (call->builtin) {
    case BUILTIN_WRITE: return write_line(lowering, call);
    case BUILTIN_MINIMUM: return extreme(lowering, call, IR_MIN);
    case BUILTIN_MAXIMUM: return extreme(lowering, call, IR_MAX);
    case BUILTIN_SIZE: return size_of(lowering, call);
    case BUILTIN_INSERT:
    case BUILTIN_REMOVE: return lower_list_change(lowering, call);
    case BUILTIN_REQUIRE: return lower_branch_condition(lowering, call->operands.items[0]);
    case BUILTIN_BECOME:
        return LIBRARY(lowering, CALL_actor_become,
                       lower_address(lowering, call->operands.items[0], false),
                       ir_int(call->dimension));
    case BUILTIN_CHOOSE:
        return lower_either(lowering, call->operands.items[0],
                            (const Expr *[]){call->operands.items[1], call->operands.items[2]},
                            lower_type(call->type.kind), lower_expression);
    default:
        return mathematics(lowering, call->builtin,
                           lower_expression(lowering, call->operands.items[0]));
    }
}
