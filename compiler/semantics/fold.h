/* What lowering shares with the folding of constants, so that both give an operator one meaning. */
#ifndef SEMANTICS_FOLD_H
#define SEMANTICS_FOLD_H

#include "ir/ir.h"
#include "syntax/ast.h"

/* For any but OPERATOR_POWER. */
IrOp operator_instruction(Operator op);

#endif
