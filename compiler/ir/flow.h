/* The control-flow graph of a function: dominance, loops, and where each thing is assigned. */
#ifndef IR_FLOW_H
#define IR_FLOW_H

#include "ir/ir.h"

typedef struct IrLoop {
    struct IrLoop *outer;
    size_t first, last; /* block numbers */
    int depth;          /* from 1 */
    IrBlock *preheader; /* the block that alone leads in and does nothing else, or NULL */
    bool has_inner;
} IrLoop;

/* Of a loop with a preheader. */
#define IR_EACH_BLOCK_OF_LOOP(block, loop)                                                         \
    for (IrBlock *block = (loop)->preheader->next; block && block->number <= (loop)->last;         \
         block = block->next)

/* Only loops with a preheader count. */
static inline bool ir_heads_innermost_loop(const IrBlock *block) {
    const IrLoop *loop = block->loop;
    return loop && loop->first == block->number && loop->preheader && !loop->has_inner;
}

/* Into a new temporary, at the end of the preheader. */
IrInstruction *ir_copy_before_loop(IrFunction *function, const IrLoop *loop, IrValue value);

/* Drops unreachable blocks and fills in the analysis of the others. */
void ir_analyse_flow(IrFunction *function);
/* Also skips empty blocks and merges those that always run together. */
void ir_simplify_flow(IrFunction *function);

/* May miss a case of dominance, and never invents one. */
static inline bool ir_dominates(const IrBlock *above, const IrBlock *below) {
    return above->number <= below->number && below->number <= above->last_dominated;
}

/* The numbers of the blocks that assign each cell, in order, once per assignment. The cells are the
 * function's temporaries and then the regions of memory. */
enum { IR_REGION_COUNT = 3 };
typedef struct IrAssignments {
    size_t first_region;
    size_t *start; /* cell c has blocks[start[c]] up to blocks[start[c + 1]] */
    size_t *blocks;
} IrAssignments;

IrAssignments ir_find_assignments(const IrFunction *function, Arena *arena);
bool ir_assigned_in(const IrAssignments *assignments, size_t cell, const IrLoop *loop);
unsigned ir_regions_written(const IrInstruction *instruction);
static inline size_t ir_assignment_count(const IrAssignments *assignments, size_t cell) {
    return assignments->start[cell + 1] - assignments->start[cell];
}

#endif
