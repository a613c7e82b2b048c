/* Backward data flow over sets of temporaries, until nothing changes. */
#include "x86/liveness.h"

#include <string.h>

enum { MOST_WORDS = 16, MOST_BLOCKS = 1024 };

typedef struct BlockLiveness {
    Liveness liveness;
    uint64_t *at_entry; /* a set for each block */
    size_t calls_above; /* the instruction at hand */
} BlockLiveness;

static void set_bit(uint64_t *set, IrValue value, bool live) {
    if (value.kind != IR_TEMPORARY) return;
    uint64_t bit = (uint64_t)1 << value.index % 64, *word = &set[value.index / 64];
    *word = live ? *word | bit : *word & ~bit;
}

/* True if the block needs more than was known. */
static bool visit_block(BlockLiveness *flow, const IrBlock *block) {
    size_t words = flow->liveness.words, bytes = words * sizeof(uint64_t);
    uint64_t live[MOST_WORDS] = {0}, *known = flow->at_entry + block->number * words;
    for (int i = 0; i < 2 && block->successors[i]; i++)
        for (size_t word = 0; word < words; word++)
            live[word] |= flow->at_entry[block->successors[i]->number * words + word];
    for (IrInstruction *each = block->last; each; each = each->previous) {
        set_bit(live, each->result, false);
        if (each->op == IR_CALL)
            memcpy(flow->liveness.sets + --flow->calls_above * words, live, bytes);
        IR_EACH_OPERAND (operand, each) set_bit(live, *operand, true);
    }
    bool changed = memcmp(known, live, bytes) != 0;
    memcpy(known, live, bytes);
    return changed;
}

Liveness find_liveness(const IrFunction *function, Arena *arena) {
    size_t words = function->temporaries.count / 64 + 1, count = function->block_count, calls = 0;
    if (words > MOST_WORDS || count > MOST_BLOCKS) return (Liveness){0};
    const IrBlock **blocks = NEW_ARRAY(arena, const IrBlock *, count);
    IR_EACH_BLOCK (block, function) {
        blocks[block->number] = block;
        IR_EACH_INSTRUCTION (instruction, block) calls += instruction->op == IR_CALL;
    }
    if (calls == 0) return (Liveness){0};
    BlockLiveness flow = {{words, NEW_ARRAY(arena, uint64_t, calls * words)},
                          .at_entry = NEW_ARRAY(arena, uint64_t, count * words)};
    for (bool changed = true; changed;) {
        changed = false;
        flow.calls_above = calls;
        for (size_t number = count; number-- > 0;) changed |= visit_block(&flow, blocks[number]);
    }
    return flow.liveness;
}
