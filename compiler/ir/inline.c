/* Replaces calls of small functions by their code. The code comes from copies taken beforehand, so
 * a recursive function unfolds into itself a level per round, as far as its budget goes. */
#include "ir/passes.h"

#include <stdlib.h>

enum { SMALL = 40, ROUNDS = 3, BASE_BUDGET = 200, BUDGET_PER_INSTRUCTION = 2 };

/* Counting operands keeps a call with very many arguments from passing for small. */
static size_t size_of(const IrFunction *function) {
    size_t size = function->parameters.count / 4;
    IR_EACH_BLOCK (block, function)
        IR_EACH_INSTRUCTION (instruction, block) size += 1 + instruction->operand_count / 4;
    return size;
}

typedef struct Copying {
    const IrFunction *from;
    IrFunction *into;
    IrValue *temporaries; /* by their index in `from` */
    IrBlock **blocks;
} Copying;

static IrValue copy_value(Copying *copying, IrValue value) {
    if (value.kind != IR_TEMPORARY) return value;
    IrValue *copy = &copying->temporaries[value.index];
    if (copy->kind == IR_NOTHING)
        *copy = ir_temporary(copying->into, value.type,
                             copying->from->temporaries.items[value.index].name);
    return *copy;
}

static void copy_instruction(Copying *copying, const IrInstruction *original, IrBlock *block) {
    IrInstruction *copy =
        ir_instruction(copying->into, original->op, original->line, original->operand_count);
    *copy = *original;
    copy->result = copy_value(copying, original->result);
    for (size_t i = 0; i < original->operand_count; i++)
        copy->operands[i] = copy_value(copying, original->operands[i]);
    ir_insert(block, copy, NULL);
}

/* The new blocks are chained in order, and the last leads to `following`. */
static Copying copy_blocks(const IrFunction *from, IrFunction *into, IrBlock *following) {
    Copying copying = {from, into, memory_zeroed(from->temporaries.count + 1, sizeof(IrValue)),
                       memory_zeroed(from->block_count, sizeof(IrBlock *))};
    IR_EACH_BLOCK (block, from) copying.blocks[block->number] = ir_block(into);
    IR_EACH_BLOCK (block, from) {
        IrBlock *copy = copying.blocks[block->number];
        copy->next = block->next ? copying.blocks[block->next->number] : following;
        for (int i = 0; i < 2 && block->successors[i]; i++)
            copy->successors[i] = copying.blocks[block->successors[i]->number];
        IR_EACH_INSTRUCTION (instruction, block) copy_instruction(&copying, instruction, copy);
    }
    return copying;
}

static void end_copying(Copying *copying) {
    free(copying->temporaries);
    free(copying->blocks);
}

static IrFunction *duplicate(const IrFunction *function) {
    Arena *arena = function->module->arena;
    IrFunction *copy = NEW(arena, IrFunction);
    copy->module = function->module;
    Copying copying = copy_blocks(function, copy, NULL);
    copy->entry = copying.blocks[0];
    LIST_EACH (parameter, function->parameters)
        ARENA_PUSH(arena, copy->parameters, copy_value(&copying, *parameter));
    end_copying(&copying);
    ir_analyse_flow(copy);
    return copy;
}

/* Takes the call out of the block, and returns a new block with all that followed it. */
static IrBlock *split_at(IrFunction *function, IrBlock *block, IrInstruction *call) {
    IrBlock *rest = ir_block(function);
    *rest = *block;
    rest->first = call->next;
    rest->first->previous = NULL;
    call->next = NULL;
    block->last = call;
    ir_remove(block, call);
    block->successors[0] = block->successors[1] = NULL;
    return rest;
}

static IrBlock *expand(IrFunction *function, IrBlock *block, IrInstruction *call) {
    const IrFunction *callee = call->callee->function->to_inline;
    IrBlock *rest = split_at(function, block, call);
    Copying copying = copy_blocks(callee, function, rest);
    IrBuilder builder = {function, block, call->line};
    for (size_t i = 0; i < call->operand_count; i++)
        ir_copy(&builder, copy_value(&copying, callee->parameters.items[i]), call->operands[i]);
    block->next = copying.blocks[0];
    ir_jump(&builder, block->next);
    end_copying(&copying);

    for (builder.block = block->next; builder.block != rest; builder.block = builder.block->next) {
        IrInstruction *last = builder.block->last;
        if (last->op != IR_RETURN) continue;
        ir_remove(builder.block, last);
        if (call->result.kind != IR_NOTHING) ir_copy(&builder, call->result, last->operands[0]);
        ir_jump(&builder, rest);
    }
    return rest;
}

/* Returns what is left of the budget. */
static size_t inline_round(IrFunction *function, size_t budget, bool only_in_loops) {
    size_t before = budget;
    IR_EACH_BLOCK (block, function) {
        if (only_in_loops && !block->loop) continue;
        IR_EACH_INSTRUCTION (instruction, block) {
            const IrFunction *callee =
                instruction->op == IR_CALL ? instruction->callee->function : NULL;
            if (!callee || !callee->to_inline || size_of(callee->to_inline) > budget) continue;
            budget -= size_of(callee->to_inline);
            block = expand(function, block, instruction);
        }
    }
    if (budget != before) ir_simplify_flow(function);
    return budget;
}

void ir_inline(IrModule *module) {
    /* Memory in the frame would add up in the caller's, which a waiting process must store. */
    LIST_EACH (function, module->functions)
        if ((*function)->linkage == IR_INTERNAL && (*function)->slots.count == 0 &&
            size_of(*function) <= SMALL)
            (*function)->to_inline = duplicate(*function);

    LIST_EACH (function, module->functions) {
        size_t budget = BASE_BUDGET + BUDGET_PER_INSTRUCTION * size_of(*function);
        budget = inline_round(*function, budget, true);
        for (int round = 0; round < ROUNDS; round++)
            budget = inline_round(*function, budget, false);
    }
}
