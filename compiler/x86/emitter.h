/* What the files that write assembly share: operands, and the state of the function at hand.
 *
 * A frame, from the stack pointer up: outgoing arguments, spilled temporaries, slots, the saved
 * registers and the return address. */
#ifndef X86_EMITTER_H
#define X86_EMITTER_H

#include "x86/registers.h"

enum { WORD = 8 };

typedef enum OperandKind {
    OPERAND_REGISTER,
    OPERAND_BYTE, /* the low byte of a register */
    OPERAND_IMMEDIATE,
    OPERAND_MEMORY,
    OPERAND_POOLED, /* a constant in read-only memory */
    OPERAND_SYMBOL,
    OPERAND_LABEL
} OperandKind;

typedef struct Operand {
    OperandKind kind;
    bool is_address; /* of MEMORY or a SYMBOL, rather than what is there: it takes a leaq */
    bool is_real;    /* of a POOLED constant */
    Register base, index;
    int scale;
    int64_t number; /* the immediate, displacement, label or bits of a constant */
    const char *symbol;
} Operand;

/* The rare path of a check, written after the function. */
typedef struct Stub {
    AlgSimFault fault;
    int line;
    Operand details[2];
    int detail_count;
    Operand label;
} Stub;

typedef struct Emitter {
    FILE *out;
    const SourceFile *source;
    X86Options options;
    int64_t label_count;
    LIST(int64_t) pool;
    size_t alignments;
    unsigned faults_used; /* a bit each */

    /* For the current function. */
    Arena arena;
    const IrFunction *function;
    Allocation allocation;
    size_t spills_at, *slots_at, frame_size, saved_count;
    bool checks_stack;
    int64_t first_label; /* that of its entry block */
    LIST(Stub) stubs;
    size_t position; /* where the current instruction reads */
    size_t calls_written;
    int line;
    const Interval *occupants[REGISTER_COUNT];
} Emitter;

static inline Operand in_register(Register r) { return (Operand){OPERAND_REGISTER, .base = r}; }
static inline Operand immediate(int64_t n) { return (Operand){OPERAND_IMMEDIATE, .number = n}; }
static inline Operand memory_at(Register base, int64_t offset) {
    return (Operand){OPERAND_MEMORY, .base = base, .index = NO_REGISTER, .number = offset};
}
/* The number past the last block labels the end of the function's body. */
static inline Operand block_label(const Emitter *e, size_t number) {
    return (Operand){OPERAND_LABEL, .number = e->first_label + (int64_t)number};
}
static inline bool is_register(Operand operand) { return operand.kind == OPERAND_REGISTER; }
static inline bool same_place(Operand a, Operand b) {
    return a.kind == b.kind && a.base == b.base && a.number == b.number && !a.is_address &&
           !b.is_address && (is_register(a) || a.kind == OPERAND_MEMORY);
}

/* operand.c */
Operand pooled(Emitter *e, IrValue constant);
Operand new_label(Emitter *e);
Operand spill_of(const Emitter *e, const Interval *interval);
Operand operand_of(Emitter *e, IrValue value);
/* What an instruction can read: an address is first put in `scratch`. */
Operand readable(Emitter *e, IrValue value, Register scratch);
/* The same, for instructions that take no immediate. */
Operand stored(Emitter *e, IrValue value, Register scratch);
Operand loaded(Emitter *e, Operand operand, Register scratch);
/* The result's own register, if it has one. */
Operand result_register(Emitter *e, const IrInstruction *instruction);
void print_operand(Emitter *e, Operand operand);
void emit_label(Emitter *e, Operand label);
void emit_instruction(Emitter *e, const char *mnemonic, const Operand *operands, size_t count);
#define EMIT(e, mnemonic, ...)                                                                     \
    emit_instruction((e), (mnemonic), (Operand[]){__VA_ARGS__},                                    \
                     sizeof((Operand[]){__VA_ARGS__}) / sizeof(Operand))
/* Keeps the flags. From memory to memory it goes through RAX. */
void emit_move(Emitter *e, Operand from, Operand to);
/* Returns where it left the result. */
Operand emit_two_address(Emitter *e, const char *mnemonic, const IrInstruction *instruction);

/* fault.c: `jump` is taken when the check fails. */
void emit_check(Emitter *e, const char *jump, AlgSimFault fault);
void emit_index_check(Emitter *e, const IrInstruction *check);
/* The label of a stub that does what the instruction says. */
Operand failure_stub(Emitter *e, const IrInstruction *failure);
void emit_stubs(Emitter *e);
void emit_fault_routines(Emitter *e);

/* arithmetic.c */
typedef struct ConditionCode {
    const char *set, *jump, *jump_unless;
} ConditionCode;
ConditionCode integer_condition(IrOp comparison);
ConditionCode emit_comparison(Emitter *e, IrOp op, IrValue left, IrValue right);
void emit_arithmetic(Emitter *e, const IrInstruction *instruction);
/* divide.c: leaves the quotient or the remainder in the register that it returns. */
Operand emit_integer_division(Emitter *e, const IrInstruction *instruction);

/* call.c */
void lay_out_frame(Emitter *e);
/* From the stack pointer to the arguments on the stack. */
static inline size_t frame_extent(const Emitter *e) {
    return e->frame_size + WORD * (e->saved_count + 1);
}
void emit_prologue(Emitter *e);
void emit_return(Emitter *e, IrValue value);
void emit_call(Emitter *e, const IrInstruction *call);

/* dwarf.c: the names and places of functions and variables. The first opens the description, the
 * second follows each function's code, and the third closes it. */
void dwarf_begin(Emitter *e, const IrModule *module);
void dwarf_function(Emitter *e);
void dwarf_end(Emitter *e);

/* annotate.c: comments, and the lines that a debugger follows. */
void annotate_file(Emitter *e);
void annotate_function(Emitter *e);
void annotate_line(Emitter *e, int line);

#endif
