/* Atomic blocks, in the shape that algsim/runtime.h gives. */
#include "lower/frame.h"

void commit_blocks(Lowering *lowering, int staying_open) {
    for (int open = lowering->frame->open_blocks; open > staying_open; open--)
        LIBRARY(lowering, CALL_atomic_commit, ir_sim());
}

void lower_atomic(Lowering *lowering, const Stmt *stmt) {
    Frame *frame = lowering->frame;
    IrBlock *outer_failed = frame->branch_failed, *done = lower_new_block(lowering);
    bool may_be_nested = lowering->in_atomic;
    IrBlock *again = start_loop(lowering);
    LIBRARY(lowering, CALL_atomic_begin, ir_sim(), ir_int(stmt->may_wait), lower_line(lowering));
    lowering->in_atomic = true;
    frame->open_blocks++;
    LIST_EACH (branch, stmt->branches) {
        if (branch != stmt->branches.items) LIBRARY(lowering, CALL_atomic_undo, ir_sim());
        frame->branch_failed = lower_new_block(lowering);
        lower_block(lowering, branch->body);
        lowering->code.line = stmt->span.line;
        commit_blocks(lowering, frame->open_blocks - 1);
        ir_jump(&lowering->code, done);
        ir_start(&lowering->code, frame->branch_failed);
    }
    frame->open_blocks--;
    frame->branch_failed = outer_failed;
    lowering->in_atomic = may_be_nested;
    LIBRARY(lowering, CALL_atomic_retry, ir_sim(), lower_line(lowering));
    (may_be_nested ? lower_stop_if_gave_up : lower_stop_if_cancelled)(lowering, ir_nothing(),
                                                                      (Type){TYPE_VOID, 0});
    ir_jump(&lowering->code, again);
    ir_start(&lowering->code, done);
}

IrValue lower_branch_condition(Lowering *lowering, const Expr *condition) {
    IrBlock *fails = lower_new_block(lowering), *holds = lower_new_block(lowering);
    /* Its comparisons can then tell the library which writes matter, as those of aguarde do. */
    bool was_in_condition = lowering->in_condition;
    lowering->in_condition = !has_effects(condition);
    lower_condition(lowering, condition, holds, fails);
    lowering->in_condition = was_in_condition;
    ir_start(&lowering->code, fails);
    LIBRARY(lowering, CALL_atomic_fail, ir_sim());
    lower_stop_short(lowering);
    ir_start(&lowering->code, holds);
    return ir_nothing();
}
