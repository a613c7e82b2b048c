#include "ir/ranges.h"

#include "ir/passes.h"

/* It holds in the blocks that its own dominates, and includes those before it. */
typedef struct Fact {
    Range range;
    const IrBlock *block;
    struct Fact *earlier;
} Fact;

typedef __int128 Wide;

static const Range anything = {INT64_MIN, INT64_MAX, 0};

static Wide least(Wide a, Wide b) { return a < b ? a : b; }
static Wide most(Wide a, Wide b) { return a > b ? a : b; }

static Fact **facts_of(Ranges *ranges, size_t number) {
    while (ranges->facts.count <= number) ARENA_PUSH(ranges->arena, ranges->facts, NULL);
    Fact **latest = &ranges->facts.items[number];
    while (*latest && !ir_dominates((*latest)->block, ranges->block)) *latest = (*latest)->earlier;
    return latest;
}

static Range range_of(Ranges *ranges, IrValue value, size_t number) {
    if (value.kind == IR_CONSTANT) return (Range){value.integer, value.integer, 0};
    const Fact *fact = *facts_of(ranges, number);
    return fact ? fact->range : anything;
}

static void learn(Ranges *ranges, size_t number, Wide low, Wide high, size_t at_most) {
    Fact **latest = facts_of(ranges, number);
    Range known = *latest ? (*latest)->range : anything;
    low = most(low, known.low);
    high = least(high, known.high);
    if (low > high || (low == known.low && high == known.high && !at_most)) return;
    Fact *fact = NEW(ranges->arena, Fact);
    *fact = (Fact){
        {(int64_t)low, (int64_t)high, at_most ? at_most : known.at_most}, ranges->block, *latest};
    *latest = fact;
}

void ranges_enter(Ranges *ranges, const IrBlock *from, Numbers numbers) {
    const IrInstruction *branch = from->last;
    IrOp op = branch->comparison;
    if (op < IR_LT || op > IR_GE) return;
    bool holds = from->successors[0] == ranges->block;
    int smaller = (op == IR_GT || op == IR_GE) == holds, larger = !smaller;
    int gap = (op == IR_LT || op == IR_GT) == holds;
    const size_t *n = numbers.operands;
    Range below = range_of(ranges, branch->operands[smaller], n[smaller]);
    Range above = range_of(ranges, branch->operands[larger], n[larger]);
    learn(ranges, n[smaller], INT64_MIN, (Wide)above.high - gap, n[larger]);
    learn(ranges, n[larger], (Wide)below.low + gap, INT64_MAX, 0);
}

static bool visit_index_check(Ranges *ranges, IrInstruction *check, Numbers numbers, Range index,
                              Range length) {
    /* A CHECK_LAST may have been hoisted above whatever proved its lower bound. */
    learn(ranges, numbers.operands[0], check->op == IR_CHECK_INDEX ? 1 : INT64_MIN,
          least(length.high, ALGSIM_MOST_ELEMENTS), numbers.operands[1]);
    if (index.low < 1) return false;
    check->op = IR_CHECK_LAST;
    return index.high <= length.low || index.at_most == numbers.operands[1];
}

static void visit_arithmetic(Ranges *ranges, IrInstruction *instruction, size_t result, Range a,
                             Range b) {
    IrOp op = instruction->op;
    Wide low = (Wide)a.low + b.low, high = (Wide)a.high + b.high;
    if (op == IR_MUL || op == IR_SCALE) {
        Wide p = (Wide)a.low * b.low, q = (Wide)a.low * b.high;
        Wide r = (Wide)a.high * b.low, s = (Wide)a.high * b.high;
        low = least(least(p, q), least(r, s));
        high = most(most(p, q), most(r, s));
    } else if (op == IR_SUB) {
        low = (Wide)a.low - b.high;
        high = (Wide)a.high - b.low;
    }
    bool fits = low >= INT64_MIN && high <= INT64_MAX;
    if (!fits && !ir_may_fail(instruction)) return;
    bool shrinks = op == IR_SUB ? b.low >= 0 : (op == IR_ADD || op == IR_OFFSET) && b.high <= 0;
    learn(ranges, result, low, high, shrinks ? a.at_most : 0);
    if (!fits) return;
    IrValue *right = &instruction->operands[1];
    if (op == IR_SUB && (right->kind != IR_CONSTANT || right->integer == INT64_MIN)) return;
    if (op == IR_SUB) right->integer = -right->integer;
    instruction->op = op == IR_MUL || op == IR_SCALE ? IR_SCALE : IR_OFFSET;
}

bool ranges_visit(Ranges *ranges, IrInstruction *instruction, Numbers numbers) {
    const IrValue *operands = instruction->operands;
    Range a = range_of(ranges, operands[0], numbers.operands[0]);
    Range b = range_of(ranges, operands[1], numbers.operands[1]);
    switch (instruction->op) {
    case IR_WITHIN:
        learn(ranges, numbers.operands[0], b.low,
              range_of(ranges, operands[2], numbers.operands[2]).high,
              operands[2].kind == IR_CONSTANT ? 0 : numbers.operands[2]);
        break;
    case IR_CHECK_INDEX:
    case IR_CHECK_LAST: return visit_index_check(ranges, instruction, numbers, a, b);
    case IR_ADD:
    case IR_SUB:
    case IR_MUL:
    case IR_OFFSET:
    case IR_SCALE: visit_arithmetic(ranges, instruction, numbers.result, a, b); break;
    case IR_MOD:
        if (b.low > 0) learn(ranges, numbers.result, a.low < 0 ? 1 - b.high : 0, b.high - 1, 0);
        break;
    case IR_DIV:
        if (b.low > 0) learn(ranges, numbers.result, least(a.low, 0), most(a.high, 0), 0);
        break;
    default: break;
    }
    return false;
}

void ir_forget_promises(IrFunction *function) {
    IR_EACH_BLOCK (block, function)
        IR_EACH_INSTRUCTION (instruction, block)
            if (instruction->op == IR_WITHIN) ir_remove(block, instruction);
}
