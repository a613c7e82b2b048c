/* Instruction selection for the pure operations, with their checks. */
#include "x86/emitter.h"

static const ConditionCode signed_conditions[IR_OP_COUNT] = {
    [IR_EQ] = {"sete", "je", "jne"},   [IR_NE] = {"setne", "jne", "je"},
    [IR_LT] = {"setl", "jl", "jge"},   [IR_LE] = {"setle", "jle", "jg"},
    [IR_GT] = {"setg", "jg", "jle"},   [IR_GE] = {"setge", "jge", "jl"},
    [IR_BELOW] = {"setb", "jb", "jae"}};

ConditionCode integer_condition(IrOp comparison) { return signed_conditions[comparison]; }

/* "Above" is false when either real is not a number, as < and > must be. */
static ConditionCode compare_reals(Emitter *e, IrOp op, Operand left, Operand right) {
    if (op == IR_EQ || op == IR_NE) {
        emit_move(e, left, in_register(XMM15));
        EMIT(e, "cmpneqsd", right, in_register(XMM15));
        emit_move(e, in_register(XMM15), in_register(RAX));
        EMIT(e, "testq", in_register(RAX), in_register(RAX));
        return signed_conditions[op];
    }
    bool swap = op == IR_LT || op == IR_LE;
    Operand larger = loaded(e, swap ? right : left, XMM15);
    EMIT(e, "ucomisd", swap ? left : right, larger);
    return op == IR_LT || op == IR_GT ? (ConditionCode){"seta", "ja", "jbe"}
                                      : (ConditionCode){"setae", "jae", "jb"};
}

ConditionCode emit_comparison(Emitter *e, IrOp op, IrValue left, IrValue right) {
    Operand a = readable(e, left, RAX), b = readable(e, right, RDX);
    if (left.type == IR_REAL) return compare_reals(e, op, a, b);
    if (a.kind != OPERAND_MEMORY || !(is_register(b) || b.kind == OPERAND_IMMEDIATE))
        a = loaded(e, a, RAX);
    EMIT(e, "cmpq", b, a);
    return signed_conditions[op];
}

static Operand comparison_value(Emitter *e, const IrInstruction *instruction) {
    ConditionCode condition =
        emit_comparison(e, instruction->op, instruction->operands[0], instruction->operands[1]);
    Operand low = {OPERAND_BYTE, .base = RAX}, work = result_register(e, instruction);
    EMIT(e, condition.set, low);
    EMIT(e, "movzbq", low, work);
    return work;
}

static Operand first_in_result(Emitter *e, const IrInstruction *instruction) {
    Operand work = result_register(e, instruction);
    emit_move(e, operand_of(e, instruction->operands[0]), work);
    return work;
}

static Operand checked(Emitter *e, Operand result) {
    emit_check(e, "jo", ALGSIM_FAULT_OVERFLOW);
    return result;
}

static Operand unchecked_sum(Emitter *e, const IrInstruction *instruction) {
    Operand left = operand_of(e, instruction->operands[0]), work = result_register(e, instruction);
    Operand right = operand_of(e, instruction->operands[1]);
    if (!is_register(left) || same_place(left, work) ||
        !(is_register(right) || right.kind == OPERAND_IMMEDIATE))
        return emit_two_address(e, "addq", instruction);
    Operand sum = memory_at(left.base, right.number);
    if (is_register(right)) sum.index = right.base;
    sum.scale = 1;
    EMIT(e, "leaq", sum, work);
    return work;
}

static Operand unchecked_product(Emitter *e, const IrInstruction *instruction) {
    IrValue factor = instruction->operands[1];
    if (!ir_is_power_of_two(factor)) return emit_two_address(e, "imulq", instruction);
    Operand work = first_in_result(e, instruction);
    EMIT(e, "shlq", immediate(__builtin_ctzll((uint64_t)factor.integer)), work);
    return work;
}

static Operand integer_extreme(Emitter *e, const IrInstruction *instruction) {
    Operand right = stored(e, instruction->operands[1], RDX), work = in_register(RAX);
    emit_move(e, operand_of(e, instruction->operands[0]), work);
    EMIT(e, "cmpq", right, work);
    EMIT(e, instruction->op == IR_MIN ? "cmovgq" : "cmovlq", right, work);
    return work;
}

static Operand integer_sign(Emitter *e, const IrInstruction *instruction) {
    Operand value = stored(e, instruction->operands[0], RDX), work = in_register(RAX);
    emit_move(e, value, work);
    EMIT(e, "negq", work);
    checked(e, work);
    if (instruction->op == IR_ABS) EMIT(e, "cmovsq", value, work);
    return work;
}

static Operand integer_to_real(Emitter *e, const IrInstruction *instruction) {
    Operand value = stored(e, instruction->operands[0], RAX),
            work = result_register(e, instruction);
    /* The conversion keeps the upper half, and would wait for it. */
    EMIT(e, "xorpd", work, work);
    EMIT(e, "cvtsi2sdq", value, work);
    return work;
}

static Operand integer_operation(Emitter *e, const IrInstruction *instruction) {
    switch (instruction->op) {
    case IR_ADD: return checked(e, emit_two_address(e, "addq", instruction));
    case IR_SUB: return checked(e, emit_two_address(e, "subq", instruction));
    case IR_MUL: return checked(e, emit_two_address(e, "imulq", instruction));
    case IR_DIV:
    case IR_MOD: return emit_integer_division(e, instruction);
    case IR_NEG:
    case IR_ABS: return integer_sign(e, instruction);
    case IR_MIN:
    case IR_MAX: return integer_extreme(e, instruction);
    case IR_OFFSET: return unchecked_sum(e, instruction);
    case IR_DIFFERENCE: return emit_two_address(e, "subq", instruction);
    case IR_MASK: return emit_two_address(e, "andq", instruction);
    case IR_SCALE: return unchecked_product(e, instruction);
    default: return integer_to_real(e, instruction);
    }
}

static Operand real_division(Emitter *e, const IrInstruction *instruction) {
    if (ir_may_fail(instruction)) {
        /* Doubling the bits drops the sign, so both zeros give zero. */
        emit_move(e, operand_of(e, instruction->operands[1]), in_register(RAX));
        EMIT(e, "addq", in_register(RAX), in_register(RAX));
        emit_check(e, "je", ALGSIM_FAULT_ZERO_DIVISOR);
    }
    return emit_two_address(e, "divsd", instruction);
}

static Operand real_sign(Emitter *e, const IrInstruction *instruction) {
    bool negates = instruction->op == IR_NEG;
    Operand work = first_in_result(e, instruction);
    emit_move(e, pooled(e, ir_int(negates ? INT64_MIN : INT64_MAX)), in_register(XMM14));
    EMIT(e, negates ? "xorpd" : "andpd", in_register(XMM14), work);
    return work;
}

static Operand square_root(Emitter *e, const IrInstruction *instruction) {
    Operand work = first_in_result(e, instruction), zero = in_register(XMM14);
    EMIT(e, "xorpd", zero, zero);
    EMIT(e, "ucomisd", work, zero);
    emit_check(e, "ja", ALGSIM_FAULT_NEGATIVE_ROOT);
    EMIT(e, "sqrtsd", work, work);
    return work;
}

static Operand real_to_integer(Emitter *e, const IrInstruction *instruction) {
    Operand work = result_register(e, instruction);
    EMIT(e, "cvttsd2siq", operand_of(e, instruction->operands[0]), work);
    /* What does not fit becomes the lowest integer, the only one that cannot lose 1. */
    EMIT(e, "cmpq", immediate(1), work);
    emit_check(e, "jo", ALGSIM_FAULT_NOT_INTEGER);
    return work;
}

static Operand real_operation(Emitter *e, const IrInstruction *instruction) {
    switch (instruction->op) {
    case IR_ADD: return emit_two_address(e, "addsd", instruction);
    case IR_SUB: return emit_two_address(e, "subsd", instruction);
    case IR_MUL: return emit_two_address(e, "mulsd", instruction);
    case IR_MIN: return emit_two_address(e, "minsd", instruction);
    case IR_MAX: return emit_two_address(e, "maxsd", instruction);
    case IR_DIV: return real_division(e, instruction);
    case IR_NEG:
    case IR_ABS: return real_sign(e, instruction);
    case IR_SQRT: return square_root(e, instruction);
    default: return real_to_integer(e, instruction);
    }
}

void emit_arithmetic(Emitter *e, const IrInstruction *instruction) {
    IrOp op = instruction->op;
    Operand value;
    if (op == IR_COPY || op == IR_BITS)
        value = operand_of(e, instruction->operands[0]);
    else if (ir_is_comparison(op))
        value = comparison_value(e, instruction);
    else if (instruction->operands[0].type == IR_INT)
        value = integer_operation(e, instruction);
    else
        value = real_operation(e, instruction);
    emit_move(e, value, operand_of(e, instruction->result));
}
