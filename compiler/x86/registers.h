/* The registers, their roles under the System V ABI, and their allocation to temporaries. */
#ifndef X86_REGISTERS_H
#define X86_REGISTERS_H

#include "x86/liveness.h"
#include "x86/x86.h"

/* clang-format off */
typedef enum Register { /* in the order of their DWARF numbers */
    RAX, RDX, RCX, RBX, RSI, RDI, RBP, RSP, R8, R9, R10, R11, R12, R13, R14, R15,
    NO_REGISTER, XMM0, XMM14 = XMM0 + 14, XMM15, REGISTER_COUNT
} Register;
/* clang-format on */

/* RAX, RDX, XMM14 and XMM15 are scratch within one IR instruction, and never allocated. */
#define SIM_REGISTER R15

static inline bool is_sse(Register r) { return r >= XMM0; }
static inline bool survives_calls(Register r) {
    return r == RBX || r == RBP || (r >= R12 && r <= R15);
}

/* Hands out the places of a call's arguments, in order. Start it zeroed. */
typedef struct Arguments {
    int integers, reals;
    size_t on_stack;
} Arguments;
/* NO_REGISTER means the next word of the stack. */
Register next_argument(Arguments *arguments, IrType type);

/* Instructions count from 1. The nth reads at position 2n and writes at 2n + 1. */
typedef struct Interval {
    size_t start, end; /* 0 for a temporary that is never assigned */
    Register held_in;
    size_t spill; /* its word in the frame, if it has no register or a call would destroy that */
} Interval;

typedef struct Allocation {
    Interval *intervals; /* by temporary */
    Liveness liveness;
    size_t spill_count;
    bool used[REGISTER_COUNT];
} Allocation;

/* Without registers, variables also keep their words to the end, for a debugger to show. */
Allocation allocate_registers(const IrFunction *function, X86Options options, Arena *arena);

#endif
