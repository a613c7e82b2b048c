/* The IR as text, for --dump. */
#include "ir/passes.h"

#include <inttypes.h>

static const char *const type_names[] = {[IR_VOID] = "void", [IR_INT] = "int", [IR_REAL] = "real"};

void ir_print_string(const char *characters, size_t length, FILE *out) {
    fputc('"', out);
    for (size_t i = 0; i < length; i++) {
        unsigned char c = (unsigned char)characters[i];
        if (c < ' ' || c == '"' || c == '\\' || c == 0x7f)
            fprintf(out, "\\%03o", c);
        else
            fputc(c, out);
    }
    fputc('"', out);
}

static void print_value(const IrFunction *function, IrValue value, FILE *out) {
    if (value.kind == IR_TEMPORARY && function) {
        const char *name = function->temporaries.items[value.index].name;
        fprintf(out, "%%%s%s%zu", name ? name : "", name ? "." : "", value.index);
    } else if (value.kind == IR_CONSTANT && value.type == IR_INT) {
        fprintf(out, "%" PRId64, value.integer);
    } else if (value.kind == IR_CONSTANT) {
        fprintf(out, "real(%.17g)", value.real);
    } else if (value.kind == IR_SYMBOL) {
        fprintf(out, "@%s", value.symbol->label);
    } else if (value.kind == IR_SLOT) {
        fprintf(out, "slot%zu", value.index);
    } else {
        fputs(value.kind == IR_SIM ? "sim" : "-", out);
    }
}

static void print_values(const IrFunction *function, const IrValue *values, size_t count,
                         FILE *out) {
    for (size_t i = 0; i < count; i++) {
        fputs(i ? ", " : " ", out);
        print_value(function, values[i], out);
    }
}

static void print_instruction(const IrFunction *function, const IrInstruction *instruction,
                              FILE *out) {
    IrOp op = instruction->op;
    fprintf(out, "%6d  ", instruction->line);
    if (instruction->result.kind != IR_NOTHING) {
        print_value(function, instruction->result, out);
        fprintf(out, ": %s = ", type_names[instruction->result.type]);
    }
    fputs(ir_operations[op].name, out);
    if (op == IR_CALL) fprintf(out, " @%s", instruction->callee->label);
    if (op == IR_BRANCH) fprintf(out, " %s", ir_operations[instruction->comparison].name);
    if (op == IR_FAIL) fprintf(out, " #%d", instruction->fault);
    if (op == IR_LOAD || op == IR_STORE)
        fprintf(out, "%d %+d", 8 * instruction->access.width, instruction->access.offset);
    print_values(function, instruction->operands, instruction->operand_count, out);
}

static void print_function(const IrFunction *function, FILE *out) {
    fprintf(out, "function %s @%s", type_names[function->result], function->symbol.label);
    print_values(function, function->parameters.items, function->parameters.count, out);
    IR_EACH_BLOCK (block, function) {
        fprintf(out, "\nb%zu:", block->number);
        IR_EACH_INSTRUCTION (instruction, block) {
            fputc('\n', out);
            print_instruction(function, instruction, out);
        }
        for (int i = 0; i < 2 && block->successors[i]; i++)
            fprintf(out, " %s b%zu", i ? "else" : "->", block->successors[i]->number);
    }
    fputs("\n\n", out);
}

static void print_data(const IrData *data, FILE *out) {
    fprintf(out, "data @%s =", data->symbol.label);
    print_values(NULL, data->words.items, data->words.count, out);
    if (data->characters) {
        fputc(' ', out);
        ir_print_string(data->characters, data->length, out);
    }
    fputc('\n', out);
}

void ir_print_module(const IrModule *module, FILE *out) {
    LIST_EACH (function, module->functions) print_function(*function, out);
    LIST_EACH (data, module->data) print_data(*data, out);
}
