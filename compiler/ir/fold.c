/* Simplifies one instruction by itself. What would fail is left as it is, to fail at run time. */
#include "ir/passes.h"

#include <math.h>

#define COMPARE(op, a, b)                                                                          \
    ((op) == IR_EQ   ? (a) == (b)                                                                  \
     : (op) == IR_NE ? (a) != (b)                                                                  \
     : (op) == IR_LT ? (a) < (b)                                                                   \
     : (op) == IR_LE ? (a) <= (b)                                                                  \
     : (op) == IR_GT ? (a) > (b)                                                                   \
                     : (a) >= (b))

static IrValue evaluate_integers(IrOp op, int64_t a, int64_t b) {
    int64_t n;
    switch (op) {
    case IR_ADD: return __builtin_add_overflow(a, b, &n) ? ir_nothing() : ir_int(n);
    case IR_SUB: return __builtin_sub_overflow(a, b, &n) ? ir_nothing() : ir_int(n);
    case IR_MUL: return __builtin_mul_overflow(a, b, &n) ? ir_nothing() : ir_int(n);
    case IR_DIV: return b == 0 || (b == -1 && a == INT64_MIN) ? ir_nothing() : ir_int(a / b);
    case IR_MOD: return b == 0 ? ir_nothing() : ir_int(b == -1 ? 0 : a % b);
    case IR_NEG: return a == INT64_MIN ? ir_nothing() : ir_int(-a);
    case IR_ABS: return a == INT64_MIN ? ir_nothing() : ir_int(a < 0 ? -a : a);
    case IR_MIN: return ir_int(a < b ? a : b);
    case IR_MAX: return ir_int(a > b ? a : b);
    case IR_OFFSET: return ir_int((int64_t)((uint64_t)a + (uint64_t)b));
    case IR_DIFFERENCE: return ir_int((int64_t)((uint64_t)a - (uint64_t)b));
    case IR_SCALE: return ir_int((int64_t)((uint64_t)a * (uint64_t)b));
    case IR_MASK: return ir_int(a & b);
    case IR_BELOW: return ir_int((uint64_t)a < (uint64_t)b);
    case IR_TO_REAL: return ir_real((double)a);
    case IR_BITS: return (IrValue){IR_CONSTANT, IR_REAL, .integer = a};
    default: return ir_is_comparison(op) ? ir_int(COMPARE(op, a, b)) : ir_nothing();
    }
}

static IrValue evaluate_reals(IrOp op, double a, double b) {
    switch (op) {
    case IR_ADD: return ir_real(a + b);
    case IR_SUB: return ir_real(a - b);
    case IR_MUL: return ir_real(a * b);
    case IR_DIV: return b == 0 ? ir_nothing() : ir_real(a / b);
    case IR_NEG: return ir_real(-a);
    case IR_ABS: return ir_real(fabs(a));
    case IR_MIN: return ir_real(a < b ? a : b);
    case IR_MAX: return ir_real(a > b ? a : b);
    case IR_SQRT: return a >= 0 ? ir_real(sqrt(a)) : ir_nothing();
    case IR_TO_INT: return fabs(a) < 0x1p63 ? ir_int((int64_t)a) : ir_nothing();
    case IR_BITS: return ir_int(ir_real(a).integer);
    default: return ir_is_comparison(op) ? ir_int(COMPARE(op, a, b)) : ir_nothing();
    }
}

IrValue ir_evaluate(IrOp op, IrValue left, IrValue right) {
    if (left.kind != IR_CONSTANT || (right.kind != IR_CONSTANT && right.kind != IR_NOTHING))
        return ir_nothing();
    return left.type == IR_INT ? evaluate_integers(op, left.integer, right.integer)
                               : evaluate_reals(op, left.real, right.real);
}

/* x + 0.0 is not among them, since it changes -0.0. */
static bool is_neutral(IrOp op, IrValue right) {
    if (op == IR_ADD || op == IR_SUB || op == IR_OFFSET || op == IR_DIFFERENCE)
        return ir_same(right, ir_int(0));
    return (op == IR_MUL || op == IR_SCALE || op == IR_DIV) &&
           (ir_same(right, ir_int(1)) || ir_same(right, ir_real(1)));
}

/* Dividing by a power of two is exactly multiplying by its inverse. */
static bool has_exact_inverse(IrValue divisor) {
    int exponent;
    return divisor.kind == IR_CONSTANT && divisor.type == IR_REAL &&
           fabs(frexp(divisor.real, &exponent)) == 0.5 && isnormal(1 / divisor.real);
}

static void fold_constant_index(IrInstruction *access) {
    enum { NEAR = 1 << 24 };
    IrValue index = access->operands[1];
    if (index.kind != IR_CONSTANT || index.integer < 0 || index.integer > NEAR) return;
    access->access.offset += (int32_t)index.integer * access->access.width;
    access->operands[1] = ir_nothing();
}

void ir_become_copy(IrInstruction *instruction, IrValue value) {
    instruction->op = IR_COPY;
    instruction->operand_count = 1;
    instruction->operands[0] = value;
}

void ir_fold(IrInstruction *instruction) {
    IrValue *operands = instruction->operands;
    bool is_access = instruction->op == IR_LOAD || instruction->op == IR_STORE;
    if (is_access) fold_constant_index(instruction);
    /* A `ref` that turns out to point into the frame names a variable, not an element. */
    if (is_access && operands[0].kind == IR_SLOT && instruction->access.regions == IR_REFERRED)
        instruction->access.regions = IR_VARIABLES;
    if (!ir_has(instruction, IR_PURE)) return;
    if (ir_has(instruction, IR_COMMUTES) && operands[0].kind == IR_CONSTANT) {
        IrValue constant = operands[0];
        operands[0] = operands[1];
        operands[1] = constant;
    }
    IrValue right = instruction->operand_count == 2 ? operands[1] : ir_nothing();
    IrValue value = ir_evaluate(instruction->op, operands[0], right);
    if (value.kind == IR_CONSTANT) {
        ir_become_copy(instruction, value);
    } else if (is_neutral(instruction->op, right)) {
        ir_become_copy(instruction, operands[0]);
    } else if (instruction->op == IR_DIV && has_exact_inverse(right)) {
        instruction->op = IR_MUL;
        operands[1] = ir_real(1 / right.real);
    }
}
