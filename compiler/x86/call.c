/* The System V calling convention: frames, entry, return and calls. Between generated functions the
 * AlgSim stays in a register of its own, which a function that the library calls sets up. */
#include "x86/emitter.h"

/* The library keeps far more than this free below AlgSimHead.stack_limit. */
enum { SMALL_FRAME = 4096, MOST_IN_REGISTERS = 14 };

typedef struct Moves {
    struct {
        Operand from, to;
    } items[MOST_IN_REGISTERS];
    size_t count;
} Moves;

static void add_move(Moves *moves, Operand from, Operand to) {
    if (same_place(from, to)) return;
    moves->items[moves->count].from = from;
    moves->items[moves->count++].to = to;
}

static bool is_still_needed(const Moves *moves, Operand place) {
    for (size_t i = 0; i < moves->count; i++)
        if (same_place(moves->items[i].from, place)) return true;
    return false;
}

/* When only cycles of registers are left, one value steps aside. */
static void break_cycle(Emitter *e, Moves *moves) {
    Operand blocked = moves->items[0].to;
    Operand aside = in_register(is_sse(blocked.base) ? XMM15 : RAX);
    emit_move(e, blocked, aside);
    for (size_t i = 0; i < moves->count; i++)
        if (same_place(moves->items[i].from, blocked)) moves->items[i].from = aside;
}

/* As if all at once. */
static void emit_moves(Emitter *e, Moves *moves) {
    while (moves->count) {
        size_t i = 0;
        while (i < moves->count && is_still_needed(moves, moves->items[i].to)) i++;
        if (i == moves->count) {
            break_cycle(e, moves);
            continue;
        }
        emit_move(e, moves->items[i].from, moves->items[i].to);
        for (moves->count--; i < moves->count; i++) moves->items[i] = moves->items[i + 1];
    }
}

/* Only where it finds the classic prologue does gdb stop past it, with the arguments in place. */
static bool keeps_frame_pointer(const Emitter *e) {
    return e->options.debug && !e->options.use_registers;
}

static bool is_saved(const Emitter *e, Register r) {
    if (r == RBP && keeps_frame_pointer(e)) return true;
    if (r == SIM_REGISTER) return e->function->linkage == IR_CALLBACK;
    return survives_calls(r) && e->allocation.used[r];
}

typedef struct Calls {
    bool any, generated;
    size_t most_on_stack;
} Calls;

static Calls find_calls(const IrFunction *function) {
    Calls calls = {0};
    IR_EACH_BLOCK (block, function)
        IR_EACH_INSTRUCTION (instruction, block) {
            if (instruction->op != IR_CALL) continue;
            Arguments arguments = {0};
            IR_EACH_OPERAND (operand, instruction) next_argument(&arguments, operand->type);
            if (arguments.on_stack > calls.most_on_stack) calls.most_on_stack = arguments.on_stack;
            calls.any = true;
            calls.generated |= instruction->callee->function != NULL;
        }
    return calls;
}

void lay_out_frame(Emitter *e) {
    const IrFunction *function = e->function;
    Calls calls = find_calls(function);
    e->spills_at = WORD * calls.most_on_stack;
    e->frame_size = e->spills_at + WORD * e->allocation.spill_count;
    e->slots_at = NEW_ARRAY(&e->arena, size_t, function->slots.count + 1);
    for (size_t i = 0; i < function->slots.count; i++) {
        e->slots_at[i] = e->frame_size;
        e->frame_size += (function->slots.items[i] + WORD - 1) / WORD * WORD;
    }
    e->saved_count = 0;
    for (Register r = RAX; r <= R15; r++) e->saved_count += is_saved(e, r);
    if (calls.any && frame_extent(e) % 16) e->frame_size += WORD;
    e->checks_stack =
        function->linkage != IR_EXPORTED && (calls.generated || e->frame_size > SMALL_FRAME);
}

static void check_stack(Emitter *e) {
    Operand lowest = in_register(RSP);
    if (e->frame_size > SMALL_FRAME) {
        lowest = in_register(RAX);
        EMIT(e, "leaq", memory_at(RSP, -(int64_t)e->frame_size), lowest);
    }
    EMIT(e, "cmpq", memory_at(SIM_REGISTER, offsetof(AlgSimHead, stack_limit)), lowest);
    emit_check(e, "jb", ALGSIM_FAULT_RECURSION);
}

static void grow_stack(Emitter *e, int64_t bytes) {
    if (bytes == 0) return;
    EMIT(e, bytes > 0 ? "subq" : "addq", immediate(bytes > 0 ? bytes : -bytes), in_register(RSP));
    fprintf(e->out, "\t.cfi_adjust_cfa_offset %ld\n", bytes);
}

/* Those in registers first, since the others may be going to those registers. */
static void receive_parameters(Emitter *e, bool from_stack) {
    Arguments arguments = {.integers = e->function->linkage == IR_CALLBACK};
    Moves moves = {0};
    LIST_EACH (parameter, e->function->parameters) {
        Operand next_word = memory_at(RSP, (int64_t)(frame_extent(e) + WORD * arguments.on_stack));
        Register r = next_argument(&arguments, parameter->type);
        const Interval *interval = &e->allocation.intervals[parameter->index];
        if (interval->end == interval->start || from_stack != (r == NO_REGISTER)) continue;
        e->occupants[interval->held_in] = interval;
        if (from_stack)
            emit_move(e, next_word, operand_of(e, *parameter));
        else
            add_move(&moves, in_register(r), operand_of(e, *parameter));
    }
    emit_moves(e, &moves);
}

void emit_prologue(Emitter *e) {
    for (Register r = RAX; r <= R15; r++) {
        if (!is_saved(e, r)) continue;
        EMIT(e, "pushq", in_register(r));
        fprintf(e->out, "\t.cfi_adjust_cfa_offset 8; .cfi_rel_offset %d, 0\n", r);
        if (r == RBP && keeps_frame_pointer(e)) emit_move(e, in_register(RSP), in_register(RBP));
    }
    if (e->function->linkage == IR_CALLBACK)
        emit_move(e, in_register(RDI), in_register(SIM_REGISTER));
    if (e->checks_stack) check_stack(e);
    grow_stack(e, (int64_t)e->frame_size);
    receive_parameters(e, false);
    receive_parameters(e, true);
}

static Operand result_place(IrType type) { return in_register(type == IR_REAL ? XMM0 : RAX); }

void emit_return(Emitter *e, IrValue value) {
    if (value.kind != IR_NOTHING) emit_move(e, operand_of(e, value), result_place(value.type));
    fputs("\t.cfi_remember_state\n", e->out);
    grow_stack(e, -(int64_t)e->frame_size);
    for (Register r = R15; r > RAX; r--) {
        if (!is_saved(e, r)) continue;
        EMIT(e, "popq", in_register(r));
        fputs("\t.cfi_adjust_cfa_offset -8\n", e->out);
    }
    fputs(e->function->symbol.switches_stacks
              ? "\tpopq\t%rcx\n\t.cfi_adjust_cfa_offset -8; .cfi_register 16, 2\n\tjmp\t*%rcx\n"
              : "\tret\n",
          e->out);
    fputs("\t.cfi_restore_state\n", e->out);
}

static void pass_arguments(Emitter *e, const IrInstruction *call) {
    Arguments arguments = {0};
    Moves moves = {0};
    for (size_t i = 0; i < call->operand_count; i++) {
        Operand next_word = memory_at(RSP, (int64_t)(WORD * arguments.on_stack));
        Operand value = operand_of(e, call->operands[i]);
        Register r = next_argument(&arguments, call->operands[i].type);
        if (r == NO_REGISTER)
            emit_move(e, value, next_word);
        else
            add_move(&moves, value, in_register(r));
    }
    emit_moves(e, &moves);
}

/* What is in a register that the call may destroy, and is needed after it. */
static const Interval *at_risk(const Emitter *e, Register r, const IrInstruction *call) {
    const Interval *interval = e->occupants[r];
    if (r == NO_REGISTER || survives_calls(r) || !interval || interval->end <= e->position + 1)
        return NULL;
    size_t temporary = (size_t)(interval - e->allocation.intervals);
    if (call->result.kind == IR_TEMPORARY && call->result.index == temporary) return NULL;
    return outlives_call(e->allocation.liveness, e->calls_written, temporary) ? interval : NULL;
}

void emit_call(Emitter *e, const IrInstruction *call) {
    for (Register r = RAX; r < REGISTER_COUNT; r++)
        if (at_risk(e, r, call)) emit_move(e, in_register(r), spill_of(e, e->occupants[r]));
    pass_arguments(e, call);
    /* The processor predicts returns from a stack of its own. It would be wrong after a switch of
     * stacks, and a call that never returns slows the calls after it. */
    fprintf(e->out,
            call->callee->switches_stacks
                ? "\tleaq\t1f(%%rip), %%rax\n\tpushq\t%%rax\n\t.cfi_adjust_cfa_offset 8\n"
                  "\tjmp\t%s%s\n\t.cfi_adjust_cfa_offset -8\n\tnop\n1:\n"
                : "\tcall\t%s%s\n",
            call->callee->label, call->callee->function ? "" : "@PLT");
    if (call->result.kind != IR_NOTHING)
        emit_move(e, result_place(call->result.type), operand_of(e, call->result));
    for (Register r = RAX; r < REGISTER_COUNT; r++)
        if (at_risk(e, r, call)) emit_move(e, spill_of(e, e->occupants[r]), in_register(r));
    e->calls_written++;
}
