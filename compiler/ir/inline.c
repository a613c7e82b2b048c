/* Replaces calls of small functions by their code. The code comes from copies taken beforehand, so
 * a recursive function unfolds into itself a level per round, as far as its budget goes. The
 * calls of it that remain get just its base cases, which spares the most numerous calls. */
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

/* Whether the function could start afresh after the block, and nobody tell. */
static bool can_be_repeated(const IrBlock *block) {
    for (int i = 0; i < 2; i++)
        if (block->successors[i] && block->successors[i]->number <= block->number) return false;
    IR_EACH_INSTRUCTION (instruction, block)
        if (instruction->op == IR_CALL || instruction->op == IR_STORE) return false;
    return true;
}

static bool calls_itself(const IrFunction *function) {
    IR_EACH_BLOCK (block, function)
        IR_EACH_INSTRUCTION (instruction, block)
            if (instruction->op == IR_CALL && instruction->callee == &function->symbol) return true;
    return false;
}

/* A copy that calls the function as soon as there is work to do, or NULL if there always is. */
static IrFunction *find_base_cases(IrFunction *function) {
    IrFunction *copy = duplicate(function);
    IrBlock *body = copy->entry, *exit = NULL;
    IrBuilder code = ir_begin(copy);
    size_t count = copy->parameters.count;
    IrValue *arguments = NEW_ARRAY(function->module->arena, IrValue, count + 1);
    for (size_t i = 0; i < count; i++)
        arguments[i] = ir_unary(&code, IR_COPY, copy->parameters.items[i]);
    ir_jump(&code, body);
    copy->entry->next = body;
    for (code.block = body; code.block; code.block = code.block->next) {
        IrBlock *block = code.block;
        if (can_be_repeated(block)) {
            if (block->last->op == IR_RETURN) exit = block;
            continue;
        }
        *block = (IrBlock){.next = block->next, .number = block->number};
        ir_return(&code, ir_call(&code, &function->symbol, function->result, arguments, count));
    }
    ir_analyse_flow(copy);
    return exit && exit->predecessor_count > 0 && size_of(copy) <= SMALL ? copy : NULL;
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

static IrBlock *expand(IrFunction *function, IrBlock *block, IrInstruction *call,
                       const IrFunction *callee) {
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

typedef enum Round { IN_LOOPS, ANYWHERE, BASE_CASES } Round;

static const IrFunction *code_for(const IrInstruction *instruction, Round round) {
    const IrFunction *callee = instruction->op == IR_CALL ? instruction->callee->function : NULL;
    if (!callee) return NULL;
    return round == BASE_CASES ? callee->base_cases : callee->to_inline;
}

/* Returns what is left of the budget. */
static size_t inline_round(IrFunction *function, size_t budget, Round round) {
    size_t before = budget;
    IR_EACH_BLOCK (block, function) {
        if (round == IN_LOOPS && !block->loop) continue;
        IR_EACH_INSTRUCTION (instruction, block) {
            const IrFunction *callee = code_for(instruction, round);
            if (!callee || size_of(callee) > budget) continue;
            budget -= size_of(callee);
            block = expand(function, block, instruction, callee);
        }
    }
    if (budget != before) ir_simplify_flow(function);
    return budget;
}

/* A recursive loop keeps its arguments at every level, and more than a few find no registers. */
static bool is_worth_inlining(const IrFunction *function) {
    enum { FEW = 2 };
    bool loops = false;
    IR_EACH_BLOCK (block, function) loops |= block->loop != NULL;
    return size_of(function) <= SMALL &&
           !(loops && function->parameters.count > FEW && calls_itself(function));
}

void ir_inline(IrModule *module) {
    /* Memory in the frame would add up in the caller's, which a waiting process must store. */
    LIST_EACH (each, module->functions) {
        IrFunction *function = *each;
        if (function->linkage != IR_INTERNAL || function->slots.count) continue;
        if (is_worth_inlining(function)) function->to_inline = duplicate(function);
        if (calls_itself(function)) function->base_cases = find_base_cases(function);
    }

    LIST_EACH (function, module->functions) {
        size_t whole_budget = BASE_BUDGET + BUDGET_PER_INSTRUCTION * size_of(*function);
        size_t budget = inline_round(*function, whole_budget, IN_LOOPS);
        for (int round = 0; round < ROUNDS; round++)
            budget = inline_round(*function, budget, ANYWHERE);
        inline_round(*function, whole_budget, BASE_CASES);
    }
}
