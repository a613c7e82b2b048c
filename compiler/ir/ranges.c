#include "ir/ranges.h"

#include "ir/passes.h"

typedef __int128 Wide;

typedef struct IntegerRange {
    int64_t low, high;
} IntegerRange;

/* A value does not exceed the one with this number, plus the excess. The number 0 says nothing. */
typedef struct Ceiling {
    size_t number;
    Wide excess;
} Ceiling;

/* It holds in the blocks that its own dominates. Its range includes those before it. */
typedef struct Fact {
    IntegerRange range;
    Ceiling ceiling;
    const IrBlock *block;
    struct Fact *earlier;
} Fact;

static const IntegerRange anything = {INT64_MIN, INT64_MAX};
static const Ceiling no_ceiling = {0, 0};

static Wide least(Wide a, Wide b) { return a < b ? a : b; }
static Wide most(Wide a, Wide b) { return a > b ? a : b; }

static Fact **facts_of(Ranges *ranges, size_t number) {
    while (ranges->facts.count <= number) ARENA_PUSH(ranges->arena, ranges->facts, NULL);
    Fact **latest = &ranges->facts.items[number];
    while (*latest && !ir_dominates((*latest)->block, ranges->block)) *latest = (*latest)->earlier;
    return latest;
}

static IntegerRange range_of(Ranges *ranges, IrValue value, size_t number) {
    if (value.kind == IR_CONSTANT) return (IntegerRange){value.integer, value.integer};
    const Fact *fact = *facts_of(ranges, number);
    return fact ? fact->range : anything;
}

static void learn(Ranges *ranges, size_t number, Wide low, Wide high, Ceiling ceiling) {
    Fact **latest = facts_of(ranges, number);
    IntegerRange known = *latest ? (*latest)->range : anything;
    low = most(low, known.low);
    high = least(high, known.high);
    if (low > high || (low == known.low && high == known.high && !ceiling.number)) return;
    Fact *fact = NEW(ranges->arena, Fact);
    *fact = (Fact){{(int64_t)low, (int64_t)high}, ceiling, ranges->block, *latest};
    *latest = fact;
}

/* Follows chains of ceilings, for no more than `steps` facts in all. */
static bool stays_under(Ranges *ranges, size_t number, Ceiling goal, int *steps) {
    if (number == goal.number) return goal.excess >= 0;
    for (const Fact *fact = *facts_of(ranges, number); fact && --*steps > 0; fact = fact->earlier) {
        Ceiling rest = {goal.number, goal.excess - fact->ceiling.excess};
        if (fact->ceiling.number && stays_under(ranges, fact->ceiling.number, rest, steps))
            return true;
    }
    return false;
}

void ranges_enter(Ranges *ranges, const IrBlock *from, OperandNumbers numbers) {
    const IrInstruction *branch = from->last;
    IrOp op = branch->comparison;
    if (op < IR_LT || op > IR_GE) return;
    bool holds = from->successors[0] == ranges->block;
    int smaller = (op == IR_GT || op == IR_GE) == holds, larger = !smaller;
    int gap = (op == IR_LT || op == IR_GT) == holds;
    const size_t *n = numbers.operands;
    IntegerRange below = range_of(ranges, branch->operands[smaller], n[smaller]);
    IntegerRange above = range_of(ranges, branch->operands[larger], n[larger]);
    learn(ranges, n[smaller], INT64_MIN, (Wide)above.high - gap, (Ceiling){n[larger], -gap});
    learn(ranges, n[larger], (Wide)below.low + gap, INT64_MAX, no_ceiling);
}

static bool visit_index_check(Ranges *ranges, IrInstruction *check, OperandNumbers numbers,
                              IntegerRange index, IntegerRange length) {
    Ceiling last = {numbers.operands[1], 0};
    int steps = 24;
    bool fits = index.high <= length.low || stays_under(ranges, numbers.operands[0], last, &steps);
    /* A CHECK_LAST may have been hoisted above whatever proved its lower bound. */
    learn(ranges, numbers.operands[0], check->op == IR_CHECK_INDEX ? 1 : INT64_MIN,
          least(length.high, ALGSIM_MOST_ELEMENTS), fits ? no_ceiling : last);
    if (index.low >= 1) check->op = IR_CHECK_LAST;
    return fits && check->op == IR_CHECK_LAST;
}

static void visit_arithmetic(Ranges *ranges, IrInstruction *instruction, OperandNumbers numbers,
                             IntegerRange a, IntegerRange b) {
    IrOp op = instruction->op;
    Wide low = (Wide)a.low + b.low, high = (Wide)a.high + b.high;
    bool multiplies = op == IR_MUL || op == IR_SCALE,
         subtracts = op == IR_SUB || op == IR_DIFFERENCE;
    if (multiplies) {
        Wide p = (Wide)a.low * b.low, q = (Wide)a.low * b.high;
        Wide r = (Wide)a.high * b.low, s = (Wide)a.high * b.high;
        low = least(least(p, q), least(r, s));
        high = most(most(p, q), most(r, s));
    } else if (subtracts) {
        low = (Wide)a.low - b.high;
        high = (Wide)a.high - b.low;
    }
    bool fits = low >= INT64_MIN && high <= INT64_MAX;
    if (!fits && !ir_may_fail(instruction)) return;
    Ceiling ceiling = {numbers.operands[0], subtracts ? -(Wide)b.low : b.high};
    learn(ranges, numbers.result, low, high, multiplies ? no_ceiling : ceiling);
    if (!fits) return;
    IrValue *right = &instruction->operands[1];
    instruction->op = multiplies ? IR_SCALE : subtracts ? IR_DIFFERENCE : IR_OFFSET;
    if (!subtracts || right->kind != IR_CONSTANT || right->integer == INT64_MIN) return;
    instruction->op = IR_OFFSET;
    right->integer = -right->integer;
}

bool ranges_visit(Ranges *ranges, IrInstruction *instruction, OperandNumbers numbers) {
    const IrValue *operands = instruction->operands;
    IntegerRange a = range_of(ranges, operands[0], numbers.operands[0]);
    IntegerRange b = range_of(ranges, operands[1], numbers.operands[1]);
    switch (instruction->op) {
    case IR_WITHIN:
        learn(ranges, numbers.operands[0], b.low,
              range_of(ranges, operands[2], numbers.operands[2]).high,
              operands[2].kind == IR_CONSTANT ? no_ceiling : (Ceiling){numbers.operands[2], 0});
        break;
    case IR_CHECK_INDEX:
    case IR_CHECK_LAST: return visit_index_check(ranges, instruction, numbers, a, b);
    case IR_ADD:
    case IR_SUB:
    case IR_MUL:
    case IR_OFFSET:
    case IR_DIFFERENCE:
    case IR_SCALE: visit_arithmetic(ranges, instruction, numbers, a, b); break;
    case IR_MOD:
        if (b.low > 0)
            learn(ranges, numbers.result, a.low < 0 ? 1 - b.high : 0, b.high - 1, no_ceiling);
        if (a.low >= 0 && ir_is_power_of_two(operands[1])) {
            instruction->op = IR_MASK;
            instruction->operands[1].integer--;
        }
        break;
    case IR_DIV:
        if (b.low > 0) learn(ranges, numbers.result, least(a.low, 0), most(a.high, 0), no_ceiling);
        break;
    case IR_MIN:
        learn(ranges, numbers.result, least(a.low, b.low), least(a.high, b.high), no_ceiling);
        break;
    case IR_MAX:
        learn(ranges, numbers.result, most(a.low, b.low), most(a.high, b.high), no_ceiling);
        break;
    case IR_MASK:
        if (b.low >= 0) learn(ranges, numbers.result, 0, b.high, no_ceiling);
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
