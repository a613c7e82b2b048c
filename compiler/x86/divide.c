/* div and mod. The processor's division is slow, and traps on what the language reports itself. */
#include "x86/emitter.h"

static Operand by_variable(Emitter *e, IrOp op, Operand dividend, Operand divisor) {
    Operand rax = in_register(RAX), rdx = in_register(RDX);
    Operand ordinary = new_label(e), done = new_label(e);
    EMIT(e, "cmpq", immediate(0), divisor);
    emit_check(e, "je", ALGSIM_FAULT_ZERO_DIVISOR);
    emit_move(e, dividend, rax);
    EMIT(e, "cmpq", immediate(-1), divisor);
    EMIT(e, "jne", ordinary);
    if (op == IR_DIV) {
        EMIT(e, "negq", rax);
        emit_check(e, "jo", ALGSIM_FAULT_OVERFLOW);
    } else {
        emit_move(e, immediate(0), rdx);
    }
    EMIT(e, "jmp", done);
    emit_label(e, ordinary);
    emit_instruction(e, "cqto", NULL, 0);
    EMIT(e, "idivq", divisor);
    emit_label(e, done);
    return op == IR_DIV ? rax : rdx;
}

/* A shift rounds down, so a negative dividend first gains divisor - 1. */
static void shift_quotient(Emitter *e, Operand dividend, int bits) {
    Operand rdx = in_register(RDX);
    emit_move(e, dividend, rdx);
    if (bits > 1) EMIT(e, "sarq", immediate(63), rdx);
    EMIT(e, "shrq", immediate(64 - bits), rdx);
    EMIT(e, "addq", dividend, rdx);
    EMIT(e, "sarq", immediate(bits), rdx);
}

/* Granlund and Montgomery (1994), "Division by invariant integers using multiplication". */
static void multiply_quotient(Emitter *e, Operand dividend, uint64_t divisor, int bits) {
    Operand rax = in_register(RAX), rdx = in_register(RDX);
    uint64_t inverse = (uint64_t)(((unsigned __int128)1 << (63 + bits)) / divisor) + 1;
    emit_move(e, pooled(e, ir_int((int64_t)inverse)), rax);
    EMIT(e, "imulq", dividend);
    EMIT(e, "addq", dividend, rdx);
    EMIT(e, "sarq", immediate(bits - 1), rdx);
    emit_move(e, dividend, rax);
    EMIT(e, "sarq", immediate(63), rax);
    EMIT(e, "subq", rax, rdx);
}

static Operand by_constant(Emitter *e, IrOp op, Operand dividend, int64_t divisor) {
    Operand rax = in_register(RAX), rdx = in_register(RDX);
    int bits = 64 - __builtin_clzll((uint64_t)divisor - 1);
    bool is_power = (divisor & (divisor - 1)) == 0;
    if (is_power)
        shift_quotient(e, dividend, bits);
    else
        multiply_quotient(e, dividend, (uint64_t)divisor, bits);
    if (op == IR_DIV) return rdx;
    EMIT(e, is_power ? "shlq" : "imulq", operand_of(e, ir_int(is_power ? bits : divisor)), rdx);
    emit_move(e, dividend, rax);
    EMIT(e, "subq", rdx, rax);
    return rax;
}

Operand emit_integer_division(Emitter *e, const IrInstruction *instruction) {
    IrValue divisor = instruction->operands[1];
    Operand dividend = stored(e, instruction->operands[0], RAX);
    if (divisor.kind == IR_CONSTANT && divisor.integer > 1)
        return by_constant(e, instruction->op, dividend, divisor.integer);
    return by_variable(e, instruction->op, dividend, stored(e, divisor, RDX));
}
