/* What an expression owns or keeps in place while it is being worked out, and the code that stops
 * short in the middle of one: after desista(), cancele, or a failed branch of an atomic block. */
#include "lower/frame.h"
#include "semantics/plan.h"

void lower_release(Lowering *lowering, IrValue value, AlgSimWordKind kind) {
    if (kind == ALGSIM_WORD_TEXT)
        lower_release_text(lowering, value);
    else if (kind != ALGSIM_WORD_PLAIN)
        LIBRARY(lowering, CALL_object_release, ir_sim(), value);
}

void hold(Lowering *lowering, Held held) {
    ARENA_PUSH(&lowering->unit->arena, lowering->frame->held, held);
}

static void emit_releases(Lowering *lowering, size_t mark) {
    for (size_t i = held_mark(lowering); i > mark; i--) {
        Held held = lowering->frame->held.items[i - 1];
        if (held.kind == ALGSIM_WORD_PLAIN)
            LIBRARY(lowering, CALL_list_unlock, ir_sim(), held.value);
        else
            lower_release(lowering, held.value, held.kind);
    }
}

void release_held(Lowering *lowering, size_t mark) {
    emit_releases(lowering, mark);
    lowering->frame->held.count = mark;
}

IrValue lower_operand(Lowering *lowering, const Expr *expr) {
    size_t mark = held_mark(lowering);
    IrValue value = lower_expression(lowering, expr);
    if (expr->type.rank) {
        announce_whole_read(lowering, expr, value);
        value = LIBRARY(lowering, CALL_object_copy, ir_sim(), value);
        release_held(lowering, mark);
    }
    if (word_kind(expr->type) && value.kind == IR_TEMPORARY)
        hold(lowering, (Held){value, word_kind(expr->type), true});
    return value;
}

void hand_over_operands(Lowering *lowering, size_t mark) {
    Frame *frame = lowering->frame;
    for (size_t i = mark; i < frame->held.count; i++)
        if (!frame->held.items[i].is_operand) frame->held.items[mark++] = frame->held.items[i];
    frame->held.count = mark;
}

bool has_effects(const Expr *expr) {
    if (expr->known) return false;
    if ((expr->kind >= EXPR_CALL && expr->kind <= EXPR_NEW) || expr->kind == EXPR_OPERATION ||
        expr->kind == EXPR_MESSAGE || (expr->kind == EXPR_BUILTIN && builtin_acts(expr->builtin)))
        return true;
    LIST_EACH (operand, expr->operands)
        if (has_effects(*operand)) return true;
    return false;
}

void lower_stop_short(Lowering *lowering) {
    IrType result = lowering->code.function->result;
    emit_releases(lowering, 0);
    if (lowering->frame->branch_failed)
        ir_jump(&lowering->code, lowering->frame->branch_failed);
    else
        lower_return(lowering, result == IR_VOID   ? ir_nothing()
                               : result == IR_REAL ? ir_real(0)
                                                   : ir_int(0));
}

IrValue lower_stop_if_gave_up(Lowering *lowering, IrValue result, Type type) {
    IrBlock *stop = lower_new_block(lowering), *after = lower_new_block(lowering);
    ir_branch(&lowering->code, IR_NE, LIBRARY(lowering, CALL_gave_up, ir_sim()), ir_int(0), stop,
              after);
    ir_start(&lowering->code, stop);
    lower_release(lowering, result, word_kind(type));
    lower_stop_short(lowering);
    ir_start(&lowering->code, after);
    return result;
}

IrValue lower_stop_if_cancelled(Lowering *lowering, IrValue result, Type type) {
    bool cancels = lowering->unit->program->model->flags & ALGSIM_CANCELS;
    return cancels ? lower_stop_if_gave_up(lowering, result, type) : result;
}
