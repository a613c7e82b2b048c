/* Moves the blocks that leave a loop, as a `retorne` or a `pare` does, to just after it. The turns
 * then need not jump over them, and what they assign takes no register inside the loop. */
#include "ir/passes.h"

static bool leaves_loop(const IrBlock *block) {
    return block->loop && block->last->op == IR_JUMP &&
           block->successors[0]->number > block->loop->last;
}

void ir_lay_out(IrFunction *function, Arena *scratch) {
    /* By number: the block after which those moved past that one go. */
    IrBlock **ends = NEW_ARRAY(scratch, IrBlock *, function->block_count);
    bool moved = false;
    IR_EACH_BLOCK (block, function) ends[block->number] = block;
    IR_EACH_BLOCK (block, function)
        while (block->next && leaves_loop(block->next)) {
            IrBlock *leaving = block->next, **end = &ends[leaving->loop->last];
            block->next = leaving->next;
            leaving->next = (*end)->next;
            leaving->loop = NULL;
            (*end)->next = leaving;
            *end = leaving;
            moved = true;
        }
    if (moved) ir_analyse_flow(function);
}
