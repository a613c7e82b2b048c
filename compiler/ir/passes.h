/* What can be done to the IR. Each pass on a function needs its flow analysed and leaves it so;
 * `scratch` is memory that the caller drops afterwards. */
#ifndef IR_PASSES_H
#define IR_PASSES_H

#include "ir/flow.h"

/* NULL, or the rule of ir.h that the function breaks. */
const char *ir_verify(const IrFunction *function, Arena *scratch);
void ir_print_module(const IrModule *module, FILE *out);
/* As a C string literal, which the assembler reads too. */
void ir_print_string(const char *characters, size_t length, FILE *out);

/* Rewrites an instruction into a simpler one, often a copy, where its operands allow. */
void ir_fold(IrInstruction *instruction);
void ir_become_copy(IrInstruction *instruction, IrValue value);
/* A constant, or no value if the operands are not constants or the operation would fail. */
IrValue ir_evaluate(IrOp op, IrValue left, IrValue right);
/* Folds and propagates constants and copies, and reuses what was already computed or checked. */
void ir_propagate(IrFunction *function, Arena *scratch);
void ir_remove_dead_code(IrFunction *function, Arena *scratch);
/* Moves out of loops what is the same on every turn. */
void ir_hoist(IrFunction *function, Arena *scratch);
/* Promises the side on which a loop's rising and falling variables stay. */
void ir_bound_induction(IrFunction *function, Arena *scratch);
/* Gives temporaries to the variables in memory that a loop reads. True if it found any. */
bool ir_promote(IrFunction *function, Arena *scratch);
void ir_loop_tail_calls(IrFunction *function, Arena *scratch);
/* Removes the WITHIN instructions, whose operands may then be dead. */
void ir_forget_promises(IrFunction *function);
void ir_hold_constants(IrFunction *function, Arena *scratch);
/* Last, since the other passes see less dominance in the new order. */
void ir_lay_out(IrFunction *function, Arena *scratch);
void ir_inline(IrModule *module);
/* Drops the functions and data that nothing exported leads to. */
void ir_drop_unused(IrModule *module);

#endif
