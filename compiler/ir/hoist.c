/* Loop-invariant code motion. An instruction that gives the same result on every turn, and that is
 * harmless even on a turn that would not have reached it, moves to just before the loop. */
#include "ir/passes.h"

static bool is_invariant(const IrAssignments *assignments, IrInstruction *instruction,
                         const IrLoop *loop) {
    /* A call writes every region. Keeping a value across one costs more than making it again. */
    unsigned regions = IR_HANDLES | (instruction->op == IR_LOAD ? instruction->access.regions : 0);
    for (size_t region = 0; region < IR_REGION_COUNT; region++)
        if (regions >> region & 1 &&
            ir_assigned_in(assignments, assignments->first_region + region, loop))
            return false;
    IR_EACH_OPERAND (operand, instruction)
        if (operand->kind == IR_TEMPORARY && ir_assigned_in(assignments, operand->index, loop))
            return false;
    return true;
}

static bool can_run_early(const IrAssignments *assignments, const IrInstruction *instruction) {
    if (instruction->result.kind != IR_TEMPORARY ||
        ir_assignment_count(assignments, instruction->result.index) != 1)
        return false;
    if (instruction->op == IR_LOAD) return !(instruction->access.regions & IR_ELEMENTS);
    return ir_has(instruction, IR_PURE) && !ir_may_fail(instruction);
}

static void move_before_loop(IrAssignments *assignments, IrBlock *block, IrInstruction *instruction,
                             IrBlock *preheader) {
    ir_remove(block, instruction);
    ir_insert(preheader, instruction, preheader->last);
    if (instruction->result.kind == IR_TEMPORARY)
        assignments->blocks[assignments->start[instruction->result.index]] = preheader->number;
}

/* The preheader of the outermost loop in which the instruction is invariant, or NULL. */
static IrBlock *earliest_place(const IrAssignments *assignments, const IrBlock *block,
                               IrInstruction *instruction) {
    IrBlock *place = NULL;
    for (IrLoop *loop = block->loop; loop && is_invariant(assignments, instruction, loop);
         loop = loop->outer)
        if (loop->preheader) place = loop->preheader;
    return place;
}

/* A loop's first block always runs, so its checks may move too, as long as they overtake only
 * checks of their own line: a program that fails then fails on the same line. */
static void hoist_block(IrAssignments *assignments, IrBlock *block) {
    const IrLoop *loop = block->loop;
    bool checks_may_move = loop->first == block->number && loop->preheader;
    int line_that_may_fail = 0;
    IR_EACH_INSTRUCTION (instruction, block) {
        bool is_check = instruction->op == IR_CHECK_INDEX || instruction->op == IR_CHECK_LAST;
        if (ir_may_fail(instruction) && line_that_may_fail &&
            instruction->line != line_that_may_fail)
            checks_may_move = false;
        IrBlock *place = NULL;
        if (can_run_early(assignments, instruction))
            place = earliest_place(assignments, block, instruction);
        else if (is_check && checks_may_move && is_invariant(assignments, instruction, loop))
            place = loop->preheader;
        if (place)
            move_before_loop(assignments, block, instruction, place);
        else if (ir_may_fail(instruction))
            line_that_may_fail = instruction->line;
    }
}

void ir_hoist(IrFunction *function, Arena *scratch) {
    IrAssignments assignments = ir_find_assignments(function, scratch);
    IR_EACH_BLOCK (block, function)
        if (block->loop) hoist_block(&assignments, block);
}
