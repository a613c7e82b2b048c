/* Turns IR values into machine operands, writes instructions, and moves values between places. */
#include "x86/emitter.h"

#include <inttypes.h>

static const char *const register_names[REGISTER_COUNT] = {
    "rax",  "rdx",  "rcx",  "rbx",  "rsi",  "rdi",   "rbp",   "rsp",   "r8",    "r9",    "r10",
    "r11",  "r12",  "r13",  "r14",  "r15",  "",      "xmm0",  "xmm1",  "xmm2",  "xmm3",  "xmm4",
    "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15"};
static const char *const byte_names[] = {"al",   "dl",   "cl",   "bl",  "sil",  "dil",
                                         "bpl",  "spl",  "r8b",  "r9b", "r10b", "r11b",
                                         "r12b", "r13b", "r14b", "r15b"};

Operand pooled(Emitter *e, IrValue constant) {
    LIST_PUSH(e->pool, constant.integer);
    return (Operand){OPERAND_POOLED, .is_real = constant.type == IR_REAL,
                     .number = constant.integer};
}

Operand new_label(Emitter *e) { return (Operand){OPERAND_LABEL, .number = e->label_count++}; }

Operand spill_of(const Emitter *e, const Interval *interval) {
    return memory_at(RSP, (int64_t)(e->spills_at + WORD * interval->spill));
}

Operand operand_of(Emitter *e, IrValue value) {
    switch (value.kind) {
    case IR_TEMPORARY: {
        const Interval *interval = &e->allocation.intervals[value.index];
        return interval->held_in == NO_REGISTER ? spill_of(e, interval)
                                                : in_register(interval->held_in);
    }
    case IR_SYMBOL: return (Operand){OPERAND_SYMBOL, true, .symbol = value.symbol->label};
    case IR_SLOT: {
        Operand slot = memory_at(RSP, (int64_t)e->slots_at[value.index]);
        slot.is_address = true;
        return slot;
    }
    case IR_SIM: return in_register(SIM_REGISTER);
    default:
        return value.type != IR_REAL && value.integer == (int32_t)value.integer
                   ? immediate(value.integer)
                   : pooled(e, value);
    }
}

Operand loaded(Emitter *e, Operand operand, Register scratch) {
    if (is_register(operand)) return operand;
    emit_move(e, operand, in_register(scratch));
    return in_register(scratch);
}

Operand readable(Emitter *e, IrValue value, Register scratch) {
    Operand operand = operand_of(e, value);
    return operand.is_address ? loaded(e, operand, scratch) : operand;
}

Operand stored(Emitter *e, IrValue value, Register scratch) {
    return value.kind == IR_CONSTANT ? pooled(e, value) : readable(e, value, scratch);
}

static Operand scratch_for(IrType type) { return in_register(type == IR_REAL ? XMM15 : RAX); }

Operand result_register(Emitter *e, const IrInstruction *instruction) {
    Operand result = operand_of(e, instruction->result);
    return is_register(result) ? result : scratch_for(instruction->result.type);
}

static void print_register(Emitter *e, const char *name) {
    fputc_unlocked('%', e->out);
    fputs_unlocked(name, e->out);
}

void print_operand(Emitter *e, Operand operand) {
    switch (operand.kind) {
    case OPERAND_REGISTER: print_register(e, register_names[operand.base]); break;
    case OPERAND_BYTE: print_register(e, byte_names[operand.base]); break;
    case OPERAND_IMMEDIATE: fprintf(e->out, "$%" PRId64, operand.number); break;
    case OPERAND_POOLED: fprintf(e->out, ".LC%" PRIx64 "(%%rip)", (uint64_t)operand.number); break;
    case OPERAND_SYMBOL: fprintf(e->out, "%s(%%rip)", operand.symbol); break;
    case OPERAND_LABEL: fprintf(e->out, ".L%" PRId64, operand.number); break;
    case OPERAND_MEMORY:
        if (operand.number) fprintf(e->out, "%" PRId64, operand.number);
        fprintf(e->out, "(%%%s", register_names[operand.base]);
        if (operand.index != NO_REGISTER)
            fprintf(e->out, ",%%%s,%d", register_names[operand.index], operand.scale);
        fputc_unlocked(')', e->out);
    }
}

void emit_label(Emitter *e, Operand label) {
    print_operand(e, label);
    fputs_unlocked(":\n", e->out);
}

void emit_instruction(Emitter *e, const char *mnemonic, const Operand *operands, size_t count) {
    fputc_unlocked('\t', e->out);
    fputs_unlocked(mnemonic, e->out);
    for (size_t i = 0; i < count; i++) {
        fputs_unlocked(i ? ", " : "\t", e->out);
        print_operand(e, operands[i]);
    }
    if (e->options.comment && count > 0 && operands[0].kind == OPERAND_POOLED) {
        IrValue constant = ir_int(operands[0].number);
        if (operands[0].is_real)
            fprintf(e->out, "\t# %.10g", constant.real);
        else
            fprintf(e->out, "\t# %" PRId64, constant.integer);
    }
    fputc_unlocked('\n', e->out);
}

static bool in_sse(Operand operand) { return is_register(operand) && is_sse(operand.base); }

void emit_move(Emitter *e, Operand from, Operand to) {
    if (same_place(from, to)) return;
    bool direct = is_register(from) || (is_register(to) && !in_sse(to)) ||
                  (from.kind == OPERAND_IMMEDIATE ? !in_sse(to) : in_sse(to) && !from.is_address);
    if (!direct) {
        EMIT(e, from.is_address ? "leaq" : "movq", from, in_register(RAX));
        from = in_register(RAX);
    }
    if (in_sse(from) && in_sse(to))
        EMIT(e, "movapd", from, to);
    else if ((in_sse(from) && !is_register(to)) || (in_sse(to) && !is_register(from)))
        EMIT(e, "movsd", from, to);
    else
        EMIT(e, from.is_address ? "leaq" : "movq", from, to);
}

Operand emit_two_address(Emitter *e, const char *mnemonic, const IrInstruction *instruction) {
    Operand left = operand_of(e, instruction->operands[0]);
    Operand right = readable(e, instruction->operands[1], RDX);
    Operand work = result_register(e, instruction);
    Operand result = operand_of(e, instruction->result);
    bool adds =
        instruction->op == IR_ADD || instruction->op == IR_SUB || instruction->op == IR_OFFSET;
    if (adds && right.kind == OPERAND_IMMEDIATE && same_place(left, result)) work = result;
    if (same_place(work, right) && !same_place(left, right)) {
        if (ir_has(instruction, IR_COMMUTES) && !left.is_address) {
            EMIT(e, mnemonic, left, work);
            return work;
        }
        work = scratch_for(instruction->result.type);
    }
    emit_move(e, left, work);
    EMIT(e, mnemonic, right, work);
    return work;
}
