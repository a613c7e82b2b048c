/* Writes a module: each function block by block, then the read-only data. */
#include "ir/passes.h"
#include "x86/emitter.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Leaves RDX free. */
static Operand address_of(Emitter *e, const IrInstruction *access) {
    Operand base = operand_of(e, access->operands[0]);
    Operand address = base.kind == OPERAND_MEMORY && base.is_address
                          ? memory_at(RSP, base.number)
                          : memory_at(loaded(e, base, RAX).base, 0);
    address.number += access->access.offset;
    if (access->operands[1].kind == IR_NOTHING) return address;
    address.index = loaded(e, operand_of(e, access->operands[1]), RDX).base;
    address.scale = access->access.width;
    if (address.index != RDX || access->op == IR_LOAD) return address;
    EMIT(e, "leaq", address, in_register(RAX));
    return memory_at(RAX, 0);
}

static void emit_load(Emitter *e, const IrInstruction *load) {
    Operand address = address_of(e, load), work = result_register(e, load);
    EMIT(e,
         load->access.width == 1 ? "movzbq"
         : is_sse(work.base)     ? "movsd"
                                 : "movq",
         address, work);
    emit_move(e, work, operand_of(e, load->result));
}

static void emit_store(Emitter *e, const IrInstruction *store) {
    Operand address = address_of(e, store), value = operand_of(e, store->operands[2]);
    if (value.kind != OPERAND_IMMEDIATE) value = loaded(e, value, RDX);
    bool is_byte = store->access.width == 1, is_real = is_register(value) && is_sse(value.base);
    if (is_byte && is_register(value)) value.kind = OPERAND_BYTE;
    EMIT(e, is_byte ? "movb" : is_real ? "movsd" : "movq", value, address);
}

/* A block that only fails is not written in its place: jumps to it go to a stub. */
static bool only_fails(const IrBlock *block) {
    return block->number > 0 && block->first->op == IR_FAIL;
}

static bool falls_into(const IrBlock *from, const IrBlock *to) {
    for (const IrBlock *next = from->next; next; next = next->next)
        if (!only_fails(next)) return next == to;
    return false;
}

static Operand target_of(Emitter *e, const IrBlock *block) {
    return only_fails(block) ? failure_stub(e, block->first) : block_label(e, block->number);
}

static void emit_jump(Emitter *e, const IrBlock *from, const IrBlock *to) {
    if (!falls_into(from, to)) EMIT(e, "jmp", target_of(e, to));
}

/* Whether the instruction before a test for zero has left the answer in the flags. */
static bool flags_are_set(const IrInstruction *branch) {
    const IrInstruction *last = branch->previous;
    if (!last || (branch->comparison != IR_EQ && branch->comparison != IR_NE) ||
        !ir_same(branch->operands[1], ir_int(0)) || !ir_same(branch->operands[0], last->result))
        return false;
    return last->op == IR_ADD || last->op == IR_SUB || last->op == IR_MASK ||
           (last->op == IR_OFFSET && ir_same(last->operands[0], last->result));
}

/* The branch that ends `block`, written at the end of `here`. */
static void emit_branch(Emitter *e, const IrBlock *block, const IrBlock *here) {
    const IrInstruction *branch = block->last;
    ConditionCode condition =
        flags_are_set(branch)
            ? integer_condition(branch->comparison)
            : emit_comparison(e, branch->comparison, branch->operands[0], branch->operands[1]);
    bool inverted = falls_into(here, block->successors[0]);
    EMIT(e, inverted ? condition.jump_unless : condition.jump,
         target_of(e, block->successors[inverted]));
    emit_jump(e, here, block->successors[!inverted]);
}

/* A short test at the top of a loop is written again at the bottom, to save a jump per turn. */
static bool is_repeated_test(const Emitter *e, const IrBlock *block) {
    enum { LONGEST = 8 };
    const IrLoop *loop = block->loop;
    if (!e->options.use_registers || e->options.debug || !loop || loop->first != block->number ||
        loop->last == block->number || block->last->op != IR_BRANCH)
        return false;
    int length = 0;
    IR_EACH_INSTRUCTION (instruction, block)
        if (instruction->op == IR_CALL || ++length > LONGEST) return false;
    return block->successors[0]->number > loop->last || block->successors[1]->number > loop->last;
}

static void select_instruction(Emitter *e, const IrBlock *block, const IrInstruction *instruction);

static void end_with_jump(Emitter *e, const IrBlock *from, const IrBlock *to) {
    if (to->number > from->number || !is_repeated_test(e, to)) {
        emit_jump(e, from, to);
        return;
    }
    IR_EACH_INSTRUCTION (instruction, to) {
        annotate_line(e, instruction->line);
        if (instruction == to->last)
            emit_branch(e, to, from);
        else
            select_instruction(e, to, instruction);
    }
}

static void select_instruction(Emitter *e, const IrBlock *block, const IrInstruction *instruction) {
    switch (instruction->op) {
    case IR_CHECK_LAST:
    case IR_CHECK_INDEX: emit_index_check(e, instruction); break;
    case IR_LOAD: emit_load(e, instruction); break;
    case IR_STORE: emit_store(e, instruction); break;
    case IR_CALL: emit_call(e, instruction); break;
    case IR_JUMP: end_with_jump(e, block, block->successors[0]); break;
    case IR_BRANCH: emit_branch(e, block, block); break;
    case IR_RETURN: emit_return(e, instruction->operands[0]); break;
    case IR_FAIL: EMIT(e, "jmp", failure_stub(e, instruction)); break;
    default: emit_arithmetic(e, instruction);
    }
}

/* The assembler goes over the whole file again for each alignment, so their number is bounded. */
static void align_code(Emitter *e, int bits) {
    enum { MOST_ALIGNMENTS = 64 };
    if (e->options.use_registers && e->alignments++ < MOST_ALIGNMENTS)
        fprintf(e->out, "\t.p2align %d\n", bits);
}

static void emit_block(Emitter *e, const IrBlock *block, bool is_labelled) {
    if (is_labelled) emit_label(e, block_label(e, block->number));
    IR_EACH_INSTRUCTION (instruction, block) {
        e->position += 2;
        if (only_fails(block) || instruction->op == IR_WITHIN) continue;
        if (instruction->op != IR_JUMP || block->successors[0] != block->next)
            annotate_line(e, instruction->line);
        select_instruction(e, block, instruction);
        if (instruction->result.kind != IR_TEMPORARY) continue;
        const Interval *interval = &e->allocation.intervals[instruction->result.index];
        e->occupants[interval->held_in] = interval;
    }
}

static void emit_body(Emitter *e) {
    bool falls_in = false, follows_test = false;
    IR_EACH_BLOCK (block, e->function) {
        /* Short loops run best from the start of a line of the cache. */
        if (ir_heads_innermost_loop(block)) align_code(e, 6);
        emit_block(e, block,
                   e->options.debug || follows_test || block->predecessor_count > falls_in);
        follows_test = is_repeated_test(e, block);
        falls_in = !only_fails(block) &&
                   (block->successors[0] == block->next) != (block->successors[1] == block->next);
    }
    if (e->options.debug) emit_label(e, block_label(e, e->function->block_count));
}

static void begin_function(Emitter *e, const IrFunction *function) {
    arena_reset(&e->arena);
    e->function = function;
    e->allocation = allocate_registers(function, e->options, &e->arena);
    lay_out_frame(e);
    e->first_label = e->label_count;
    e->label_count += (int64_t)function->block_count + 1;
    e->position = e->calls_written = 0;
    e->line = 0;
    memset(&e->stubs, 0, sizeof e->stubs);
    memset(e->occupants, 0, sizeof e->occupants);
}

static void emit_function(Emitter *e, const IrFunction *function) {
    const char *label = function->symbol.label;
    begin_function(e, function);
    fputc('\n', e->out);
    align_code(e, 4);
    if (function->linkage == IR_EXPORTED) fprintf(e->out, "\t.globl %s\n", label);
    fprintf(e->out, "\t.type %s, @function\n%s:\n", label, label);
    annotate_line(e, function->line);
    annotate_function(e);
    fputs("\t.cfi_startproc\n", e->out);
    emit_prologue(e);
    emit_body(e);
    emit_stubs(e);
    fprintf(e->out, "\t.cfi_endproc\n\t.size %s, . - %s\n", label, label);
    if (e->options.debug) dwarf_function(e);
}

static void emit_data(Emitter *e, const IrData *data) {
    if (data->words.count || !data->characters) fputs("\t.p2align 3\n", e->out);
    if (!data->characters) fprintf(e->out, "%s:\n", data->symbol.label);
    LIST_EACH (word, data->words) {
        if (word->kind == IR_SYMBOL)
            fprintf(e->out, "\t.quad %s\n", word->symbol->label);
        else
            fprintf(e->out, "\t.quad %" PRId64 "\n", word->integer);
    }
    if (!data->characters) return;
    fprintf(e->out, "%s:\n\t.string ", data->symbol.label);
    ir_print_string(data->characters, data->length, e->out);
    fputc('\n', e->out);
}

static int compare_words(const void *a, const void *b) { return memcmp(a, b, sizeof(int64_t)); }

static void emit_pool(Emitter *e) {
    if (e->pool.count == 0) return;
    qsort(e->pool.items, e->pool.count, sizeof(int64_t), compare_words);
    fputs("\n\t.section .rodata\n\t.p2align 3\n", e->out);
    LIST_EACH (bits, e->pool)
        if (bits == e->pool.items || *bits != bits[-1])
            fprintf(e->out, ".LC%1$" PRIx64 ":\n\t.quad %1$#" PRIx64 "\n", (uint64_t)*bits);
}

void x86_write(const IrModule *module, const SourceFile *source, X86Options options, FILE *out) {
    Emitter e = {.out = out, .source = source, .options = options};
    annotate_file(&e);
    fputs("\t.text\n", out);
    if (options.debug) dwarf_begin(&e, module);
    LIST_EACH (function, module->functions) emit_function(&e, *function);
    if (options.debug) dwarf_end(&e);
    emit_fault_routines(&e);
    fputs("\n\t.section .data.rel.ro, \"aw\"\n", out);
    LIST_EACH (data, module->data) emit_data(&e, *data);
    emit_pool(&e);
    fputs("\n\t.section .note.GNU-stack, \"\", @progbits\n", out);
    free(e.pool.items);
    arena_free(&e.arena);
}
