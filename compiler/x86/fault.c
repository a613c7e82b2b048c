/* Failed checks. A check is one jump, never taken, to a stub after the function. The stub loads the
 * line and calls its fault's routine, which completes the call of algsim_fault. */
#include "x86/emitter.h"

static const char *const routine_names[] = {[ALGSIM_FAULT_OVERFLOW] = "overflow",
                                            [ALGSIM_FAULT_ZERO_DIVISOR] = "zero_divisor",
                                            [ALGSIM_FAULT_INDEX] = "bad_index",
                                            [ALGSIM_FAULT_RECURSION] = "recursion",
                                            [ALGSIM_FAULT_NEGATIVE_ROOT] = "negative_root",
                                            [ALGSIM_FAULT_NOT_INTEGER] = "not_integer",
                                            [ALGSIM_FAULT_ZERO_STEP] = "zero_step",
                                            [ALGSIM_FAULT_UNDECLARED] = "undeclared",
                                            [ALGSIM_FAULT_NO_RESULT] = "no_result"};

static Operand add_stub(Emitter *e, Stub stub) {
    stub.label = new_label(e);
    ARENA_PUSH(&e->arena, e->stubs, stub);
    return stub.label;
}

void emit_check(Emitter *e, const char *jump, AlgSimFault fault) {
    enum { RECENT = 8 };
    for (size_t back = 1; back <= RECENT && back <= e->stubs.count; back++) {
        const Stub *stub = &e->stubs.items[e->stubs.count - back];
        if (stub->fault != fault || stub->line != e->line) continue;
        EMIT(e, jump, stub->label);
        return;
    }
    EMIT(e, jump, add_stub(e, (Stub){.fault = fault, .line = e->line}));
}

void emit_index_check(Emitter *e, const IrInstruction *check) {
    Operand index = operand_of(e, check->operands[0]), length = operand_of(e, check->operands[1]);
    Operand stub =
        add_stub(e, (Stub){ALGSIM_FAULT_INDEX, e->line, {index, length}, .detail_count = 2});
    if (check->op == IR_CHECK_LAST) {
        EMIT(e, emit_comparison(e, IR_GT, check->operands[0], check->operands[1]).jump, stub);
        return;
    }
    /* Without a sign, index - 1 is below the length only if the index is from 1 to the length. */
    EMIT(e, "leaq", memory_at(loaded(e, index, RAX).base, -1), in_register(RAX));
    EMIT(e, "cmpq", length, in_register(RAX));
    EMIT(e, "jae", stub);
}

Operand failure_stub(Emitter *e, const IrInstruction *failure) {
    IrValue detail = failure->operands[0];
    return add_stub(e, (Stub){.fault = failure->fault,
                              .line = failure->line,
                              .details = {operand_of(e, detail)},
                              .detail_count = !ir_same(detail, ir_int(0))});
}

void emit_stubs(Emitter *e) {
    LIST_EACH (stub, e->stubs) {
        emit_label(e, stub->label);
        if (e->options.debug) fprintf(e->out, "\t.loc 1 %d 0 is_stmt 0\n", stub->line);
        for (int i = 0; i < stub->detail_count; i++)
            emit_move(e, stub->details[i], in_register(i == 0 ? RAX : R8));
        fprintf(e->out, "\tmovl\t$%d, %%edx\n\tcall\tfault.%s\n", stub->line,
                routine_names[stub->fault]);
        e->faults_used |= 1U << stub->fault;
    }
}

void emit_fault_routines(Emitter *e) {
    for (unsigned fault = 0; fault < COUNT_OF(routine_names); fault++) {
        if (!(e->faults_used >> fault & 1)) continue;
        fprintf(e->out, "\nfault.%s:\n\t.cfi_startproc\n", routine_names[fault]);
        fputs("\tpushq\t%rbp\n\t.cfi_def_cfa_offset 16\n\t.cfi_offset %rbp, -16\n"
              "\tmovq\t%rsp, %rbp\n\t.cfi_def_cfa_register %rbp\n\tandq\t$-16, %rsp\n",
              e->out);
        emit_move(e, in_register(SIM_REGISTER), in_register(RDI));
        emit_move(e, immediate(fault), in_register(RSI));
        emit_move(e, in_register(RAX), in_register(RCX));
        fputs("\tcall\talgsim_fault@PLT\n\t.cfi_endproc\n", e->out);
    }
}
