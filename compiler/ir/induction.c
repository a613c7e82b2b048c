/* Finds the integers that an innermost loop only raises or only lowers, and promises that they stay
 * on that side of where they began. Ranges then drop checks, as they do for the counter of `para`.
 */
#include "ir/passes.h"

enum { RISES = 1, FALLS = 2 };

/* Only a checked sum counts, since it cannot wrap round. */
static unsigned directions_of(const IrInstruction *assignment) {
    const IrValue *operands = assignment->operands;
    if ((assignment->op != IR_ADD && assignment->op != IR_SUB) || operands[0].type != IR_INT ||
        !ir_same(operands[0], assignment->result) || operands[1].kind != IR_CONSTANT)
        return RISES | FALLS;
    return (operands[1].integer > 0) == (assignment->op == IR_ADD) ? RISES : FALLS;
}

static void promise(IrFunction *function, IrBlock *top, IrValue variable, unsigned direction) {
    IrValue start = ir_copy_before_loop(function, top->loop, variable)->result;
    IrInstruction *within = ir_instruction(function, IR_WITHIN, top->first->line, 3);
    within->operands[0] = variable;
    within->operands[1] = direction == RISES ? start : ir_int(INT64_MIN);
    within->operands[2] = direction == RISES ? ir_int(INT64_MAX) : start;
    ir_insert(top, within, top->first);
}

/* `directions` is by temporary, and is left zeroed as it came. */
static void bound_loop(IrFunction *function, IrBlock *top, unsigned char *directions) {
    IR_EACH_BLOCK_OF_LOOP (block, top->loop)
        IR_EACH_INSTRUCTION (instruction, block)
            if (instruction->result.kind == IR_TEMPORARY)
                directions[instruction->result.index] |= (unsigned char)directions_of(instruction);
    IR_EACH_BLOCK_OF_LOOP (block, top->loop)
        IR_EACH_INSTRUCTION (instruction, block) {
            if (instruction->result.kind != IR_TEMPORARY) continue;
            unsigned char *direction = &directions[instruction->result.index];
            if (*direction == RISES || *direction == FALLS)
                promise(function, top, instruction->result, *direction);
            *direction = 0;
        }
}

void ir_bound_induction(IrFunction *function, Arena *scratch) {
    unsigned char *directions = NEW_ARRAY(scratch, unsigned char, function->temporaries.count + 1);
    IR_EACH_BLOCK (block, function)
        if (ir_heads_innermost_loop(block)) bound_loop(function, block, directions);
}
