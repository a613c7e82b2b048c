/* Turns a function's last act of calling itself into a jump to its start. The turns are counted, so
 * that runaway recursion still ends with its error. */
#include "ir/passes.h"

enum { MOST_TURNS = 100 * 1000 * 1000 };

static IrInstruction *tail_call(const IrFunction *function, const IrBlock *block) {
    IrInstruction *call = block->last->previous;
    if (block->loop || !call || call->op != IR_CALL || call->callee != &function->symbol)
        return NULL;
    const IrInstruction *next =
        block->last->op == IR_JUMP ? block->successors[0]->first : block->last;
    return next->op == IR_RETURN && ir_same(next->operands[0], call->result) ? call : NULL;
}

typedef struct TailLoop {
    IrBlock *top;
    IrValue turns_left;
} TailLoop;

/* The function's code becomes the body of a loop. */
static TailLoop open_loop(IrFunction *function) {
    TailLoop loop = {function->entry, ir_temporary(function, IR_INT, NULL)};
    IrBuilder code = ir_begin(function);
    ir_copy(&code, loop.turns_left, ir_int(MOST_TURNS));
    ir_jump(&code, loop.top);
    function->entry->next = loop.top;
    return loop;
}

static void jump_instead(IrFunction *function, IrBlock *block, IrInstruction *call, TailLoop loop) {
    IrBuilder code = {function, block, call->line};
    ir_remove(block, block->last);
    ir_remove(block, call);
    /* An argument may be a parameter that is about to be replaced. */
    IR_EACH_OPERAND (argument, call) *argument = ir_unary(&code, IR_COPY, *argument);
    for (size_t i = 0; i < call->operand_count; i++)
        ir_copy(&code, function->parameters.items[i], call->operands[i]);
    IrBlock *runaway = ir_block(function), *again = ir_block(function);
    code.line = function->line;
    ir_copy(&code, loop.turns_left, ir_binary(&code, IR_OFFSET, loop.turns_left, ir_int(-1)));
    ir_branch(&code, IR_EQ, loop.turns_left, ir_int(0), runaway, again);
    ir_start(&code, runaway);
    ir_fail(&code, ALGSIM_FAULT_RECURSION, ir_int(0));
    ir_start(&code, again);
    ir_jump(&code, loop.top);
}

void ir_loop_tail_calls(IrFunction *function, Arena *scratch) {
    (void)scratch;
    if (function->slots.count) return; /* an argument may point into the frame */
    TailLoop loop = {0};
    IR_EACH_BLOCK (block, function) {
        IrInstruction *call = tail_call(function, block);
        if (!call) continue;
        if (!loop.top) loop = open_loop(function);
        jump_instead(function, block, call, loop);
    }
    if (loop.top) ir_analyse_flow(function);
}
