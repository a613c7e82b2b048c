/* Analyses and tidies the control-flow graph. Blocks are in the order of structured code, so every
 * question is answered by one sweep. */
#include "ir/flow.h"

#include <stdlib.h>

#define EACH_SUCCESSOR(successor, block)                                                           \
    for (IrBlock **successor = (block)->successors;                                                \
         successor != (block)->successors + 2 && *successor; successor++)

/* A block that only later blocks jump to heads a loop that nothing enters. */
static void number_reachable_blocks(IrFunction *function) {
    IR_EACH_BLOCK (block, function) block->predecessor_count = 0;
    function->block_count = 0;
    IR_EACH_BLOCK (block, function) {
        block->number = function->block_count++;
        EACH_SUCCESSOR (successor, block) (*successor)->predecessor_count++;
        for (; block->next && block->next->predecessor_count == 0; block->next = block->next->next)
            block->next->number = function->block_count; /* it may still bound a variable's scope */
    }
}

typedef struct Edges {
    IrBlock *block;
    size_t earliest, latest; /* numbers of predecessors */
} Edges;

static bool heads_loop(const Edges *edges) {
    return edges->block->predecessor_count > 0 && edges->latest >= edges->block->number;
}

static Edges *find_edges(IrFunction *function) {
    number_reachable_blocks(function);
    Edges *edges = memory_zeroed(function->block_count, sizeof *edges);
    IR_EACH_BLOCK (block, function) edges[block->number] = (Edges){block, block->number, 0};
    IR_EACH_BLOCK (block, function)
        EACH_SUCCESSOR (successor, block) {
            Edges *into = &edges[(*successor)->number];
            if (block->number < into->earliest) into->earliest = block->number;
            into->latest = block->number;
        }
    return edges;
}

/* A block dominates those that follow it, up to the first that is reached by jumping over it. */
static void find_dominance(IrFunction *function, const Edges *edges) {
    LIST(IrBlock *) open = {0};
    IR_EACH_BLOCK (block, function) {
        while (open.count && open.items[open.count - 1]->number > edges[block->number].earliest)
            open.items[--open.count]->last_dominated = block->number - 1;
        block->last_dominated = function->block_count - 1;
        LIST_PUSH(open, block);
    }
    free(open.items);
}

static void find_loops(IrFunction *function, const Edges *edges) {
    IrLoop *loop = NULL;
    IrBlock *previous = NULL;
    IR_EACH_BLOCK (block, function) {
        const Edges *into = &edges[block->number];
        while (loop && loop->last < block->number) loop = loop->outer;
        if (heads_loop(into)) {
            IrLoop *inner = NEW(function->module->arena, IrLoop);
            *inner =
                (IrLoop){loop, block->number, into->latest, .depth = loop ? loop->depth + 1 : 1};
            if (loop) loop->has_inner = true;
            if (previous && into->earliest == previous->number && previous->last->op == IR_JUMP)
                inner->preheader = previous;
            loop = inner;
        }
        block->loop = loop;
        previous = block;
    }
}

void ir_analyse_flow(IrFunction *function) {
    Edges *edges = find_edges(function);
    find_dominance(function, edges);
    find_loops(function, edges);
    free(edges);
}

/* Jumps into a loop stay: they keep loops nested, and give hoisted code a place. */
static void skip_empty_blocks(IrFunction *function) {
    Edges *edges = find_edges(function);
    for (size_t number = function->block_count; number-- > 0;) {
        IrBlock *block = edges[number].block;
        EACH_SUCCESSOR (successor, block) {
            IrBlock *target = *successor;
            if (target->first->op == IR_JUMP && !heads_loop(&edges[target->number]) &&
                !heads_loop(&edges[target->successors[0]->number]))
                *successor = target->successors[0];
        }
        if (block->last->op == IR_BRANCH && block->successors[0] == block->successors[1]) {
            block->last->op = IR_JUMP;
            block->last->operand_count = 0;
            block->successors[1] = NULL;
        }
    }
    free(edges);
}

static void absorb_next(IrBlock *block) {
    IrBlock *next = block->next;
    ir_remove(block, block->last);
    IR_EACH_INSTRUCTION (instruction, next) ir_insert(block, instruction, NULL);
    block->successors[0] = next->successors[0];
    block->successors[1] = next->successors[1];
    block->next = next->next;
}

void ir_simplify_flow(IrFunction *function) {
    skip_empty_blocks(function);
    number_reachable_blocks(function);
    IR_EACH_BLOCK (block, function)
        while (block->next && block->last->op == IR_JUMP && block->successors[0] == block->next &&
               block->next->predecessor_count == 1)
            absorb_next(block);
    ir_analyse_flow(function);
}

unsigned ir_regions_written(const IrInstruction *instruction) {
    if (instruction->op == IR_STORE) return instruction->access.regions;
    return instruction->op == IR_CALL && !instruction->callee->pure ? IR_ANYWHERE : 0;
}

/* Without room for the blocks yet, it only counts. */
static void note(IrAssignments *found, size_t cell, size_t block) {
    if (found->blocks) found->blocks[found->start[cell + 1]] = block;
    found->start[cell + 1]++;
}

static void note_all(IrAssignments *found, const IrFunction *function) {
    LIST_EACH (parameter, function->parameters) note(found, parameter->index, 0);
    IR_EACH_BLOCK (block, function)
        IR_EACH_INSTRUCTION (instruction, block) {
            if (instruction->result.kind == IR_TEMPORARY)
                note(found, instruction->result.index, block->number);
            unsigned regions = ir_regions_written(instruction);
            for (size_t region = 0; region < IR_REGION_COUNT; region++)
                if (regions >> region & 1) note(found, found->first_region + region, block->number);
        }
}

IrAssignments ir_find_assignments(const IrFunction *function, Arena *arena) {
    size_t cells = function->temporaries.count + IR_REGION_COUNT, total = 0;
    IrAssignments found = {function->temporaries.count, NEW_ARRAY(arena, size_t, cells + 1), NULL};
    note_all(&found, function);
    for (size_t cell = 0; cell < cells; cell++) {
        size_t count = found.start[cell + 1];
        found.start[cell + 1] = total;
        total += count;
    }
    found.blocks = NEW_ARRAY(arena, size_t, total + 1);
    note_all(&found, function);
    return found;
}

bool ir_assigned_in(const IrAssignments *assignments, size_t cell, const IrLoop *loop) {
    size_t low = assignments->start[cell], end = assignments->start[cell + 1], high = end;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (assignments->blocks[middle] < loop->first)
            low = middle + 1;
        else
            high = middle;
    }
    return low < end && assignments->blocks[low] <= loop->last;
}

IrInstruction *ir_copy_before_loop(IrFunction *function, const IrLoop *loop, IrValue value) {
    IrInstruction *jump = loop->preheader->last;
    IrInstruction *copy = ir_instruction(function, IR_COPY, jump->line, 1);
    copy->operands[0] = value;
    copy->result = ir_temporary(function, value.type, NULL);
    ir_insert(loop->preheader, copy, jump);
    return copy;
}
