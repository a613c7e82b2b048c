/* Removes what cannot matter: instructions whose results nobody needs, copies that the previous
 * instruction can do itself, and functions and data that nothing refers to. */
#include "ir/passes.h"

#include <stdlib.h>

typedef struct Definition {
    IrInstruction *instruction;
    struct Definition *other;
} Definition;

typedef struct Temporary {
    Definition *definitions;
    size_t uses; /* by needed instructions */
} Temporary;

typedef struct Marking {
    Arena *arena;
    Temporary *temporaries;
    LIST(size_t) pending;
} Marking;

static bool has_effect(const IrInstruction *instruction) {
    return instruction->result.kind == IR_NOTHING || ir_may_fail(instruction);
}

static void need_operands(Marking *marking, IrInstruction *instruction) {
    IR_EACH_OPERAND (operand, instruction)
        if (operand->kind == IR_TEMPORARY && marking->temporaries[operand->index].uses++ == 0)
            ARENA_PUSH(marking->arena, marking->pending, operand->index);
}

static Temporary *count_needed_uses(IrFunction *function, Arena *arena) {
    Marking marking = {arena, NEW_ARRAY(arena, Temporary, function->temporaries.count + 1), {0}};
    IR_EACH_BLOCK (block, function)
        IR_EACH_INSTRUCTION (instruction, block) {
            if (has_effect(instruction)) {
                need_operands(&marking, instruction);
                continue;
            }
            Temporary *result = &marking.temporaries[instruction->result.index];
            Definition *definition = NEW(arena, Definition);
            *definition = (Definition){instruction, result->definitions};
            result->definitions = definition;
        }
    while (marking.pending.count) {
        size_t index = marking.pending.items[--marking.pending.count];
        for (Definition *d = marking.temporaries[index].definitions; d; d = d->other)
            need_operands(&marking, d->instruction);
    }
    return marking.temporaries;
}

/* t = a + b; x = t   becomes   x = a + b, where that is the only use of t. */
static bool merge_copy(IrInstruction *copy, const Temporary *temporaries) {
    IrValue source = copy->operands[0];
    if (ir_same(source, copy->result)) return true;
    if (source.kind != IR_TEMPORARY || temporaries[source.index].uses != 1 || !copy->previous ||
        !ir_same(copy->previous->result, source))
        return false;
    copy->previous->result = copy->result;
    return true;
}

/* Where x mod 8 is only compared with zero, its sign is not needed and the low bits of x do. */
static void drop_unneeded_sign(IrInstruction *instruction, const Temporary *temporaries) {
    const IrInstruction *use = instruction->next;
    IrOp test = use->op == IR_BRANCH ? use->comparison : use->op;
    if (instruction->op != IR_MOD || !ir_is_power_of_two(instruction->operands[1]) ||
        (test != IR_EQ && test != IR_NE) || temporaries[instruction->result.index].uses != 1 ||
        !ir_same(use->operands[0], instruction->result) || !ir_same(use->operands[1], ir_int(0)))
        return;
    /* If the comparison is dead, the one use is another. */
    if (!has_effect(use) && temporaries[use->result.index].uses == 0) return;
    instruction->op = IR_MASK;
    instruction->operands[1].integer--;
}

void ir_remove_dead_code(IrFunction *function, Arena *scratch) {
    const Temporary *temporaries = count_needed_uses(function, scratch);
    IR_EACH_BLOCK (block, function)
        IR_EACH_INSTRUCTION (instruction, block) {
            if (has_effect(instruction)) continue;
            drop_unneeded_sign(instruction, temporaries);
            if (temporaries[instruction->result.index].uses == 0 ||
                (instruction->op == IR_COPY && merge_copy(instruction, temporaries)))
                ir_remove(block, instruction);
        }
    ir_simplify_flow(function);
}

typedef LIST(IrSymbol *) Symbols;

static void reach(Symbols *pending, IrValue value) {
    if (value.kind != IR_SYMBOL || value.symbol->used) return;
    value.symbol->used = true;
    LIST_PUSH(*pending, value.symbol);
}

static void reach_from(Symbols *pending, const IrSymbol *symbol) {
    if (symbol->data) {
        LIST_EACH (word, symbol->data->words) reach(pending, *word);
    }
    if (!symbol->function) return;
    IR_EACH_BLOCK (block, symbol->function)
        IR_EACH_INSTRUCTION (instruction, block) {
            if (instruction->op == IR_CALL) reach(pending, ir_symbol(instruction->callee));
            IR_EACH_OPERAND (operand, instruction) reach(pending, *operand);
        }
}

#define KEEP_USED(list)                                                                            \
    do {                                                                                           \
        size_t kept = 0;                                                                           \
        LIST_EACH (item, list)                                                                     \
            if ((*item)->symbol.used) (list).items[kept++] = *item;                                \
        (list).count = kept;                                                                       \
    } while (0)

void ir_drop_unused(IrModule *module) {
    Symbols pending = {0};
    LIST_EACH (function, module->functions)
        if ((*function)->linkage == IR_EXPORTED) reach(&pending, ir_symbol(&(*function)->symbol));
    while (pending.count) reach_from(&pending, pending.items[--pending.count]);
    free(pending.items);
    KEEP_USED(module->functions);
    KEEP_USED(module->data);
}
