/* Gives temporaries to the real constants of an innermost loop. No instruction can hold one, so
 * each would otherwise be read from memory on every turn. `fold` would undo this. */
#include "ir/passes.h"

/* The loop's variables need the other registers. */
enum { MOST_CONSTANTS = 4 };

typedef struct Constants {
    const IrInstruction *copies[MOST_CONSTANTS];
    size_t count;
} Constants;

/* A call destroys every register that can hold a real. */
static bool has_call(const IrLoop *loop) {
    IR_EACH_BLOCK_OF_LOOP (block, loop)
        IR_EACH_INSTRUCTION (instruction, block)
            if (instruction->op == IR_CALL) return true;
    return false;
}

static IrValue holder(IrFunction *function, const IrLoop *loop, Constants *held, IrValue constant) {
    for (size_t i = 0; i < held->count; i++)
        if (ir_same(held->copies[i]->operands[0], constant)) return held->copies[i]->result;
    if (held->count == MOST_CONSTANTS) return constant;
    held->copies[held->count] = ir_copy_before_loop(function, loop, constant);
    return held->copies[held->count++]->result;
}

static void hold_in_loop(IrFunction *function, const IrLoop *loop) {
    Constants held = {0};
    IR_EACH_BLOCK_OF_LOOP (block, loop)
        IR_EACH_INSTRUCTION (instruction, block) {
            /* A divisor must stay in sight, or it would be checked for zero. */
            if (instruction->op == IR_DIV || instruction->op == IR_COPY) continue;
            IR_EACH_OPERAND (operand, instruction)
                if (operand->kind == IR_CONSTANT && operand->type == IR_REAL)
                    *operand = holder(function, loop, &held, *operand);
        }
}

void ir_hold_constants(IrFunction *function, Arena *scratch) {
    (void)scratch;
    IR_EACH_BLOCK (block, function)
        if (ir_heads_innermost_loop(block) && !has_call(block->loop))
            hold_in_loop(function, block->loop);
}
