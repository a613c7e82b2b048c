/* From the IR to assembly for GNU as: AT&T syntax, baseline x86-64, position independent. */
#ifndef X86_X86_H
#define X86_X86_H

#include "ir/ir.h"
#include "support/source.h"

typedef struct X86Options {
    bool use_registers; /* otherwise every temporary lives in the frame */
    bool comment;       /* with the source lines, and where each variable is */
    bool debug;
} X86Options;

/* Needs the flow of every function analysed. */
void x86_write(const IrModule *module, const SourceFile *source, X86Options options, FILE *out);

#endif
