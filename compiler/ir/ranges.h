/* What is known of the size of each numbered value (see propagate.c), and the checks that this
 * makes needless. Blocks must be visited in layout order. */
#ifndef IR_RANGES_H
#define IR_RANGES_H

#include "ir/flow.h"

/* Zero it and give it an arena. */
typedef struct Ranges {
    Arena *arena;
    const IrBlock *block;
    LIST(struct Fact *) facts; /* by number */
} Ranges;

/* An instruction's operands and its result, by number. */
typedef struct OperandNumbers {
    size_t operands[3], result;
} OperandNumbers;

/* Notes what the branch that alone leads to the current block says of its operands. */
void ranges_enter(Ranges *ranges, const IrBlock *from, OperandNumbers numbers);
/* Learns from an instruction on integers, and perhaps weakens its check. True if it can go. */
bool ranges_visit(Ranges *ranges, IrInstruction *instruction, OperandNumbers numbers);

#endif
