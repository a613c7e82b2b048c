/* Describes functions and variables to debuggers, in DWARF 4. The assembler makes the line table
 * from the .loc directives, and the unwinding tables from the .cfi ones. */
#include "ir/passes.h"
#include "x86/emitter.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Each kind of entry: its number, its tag, whether it has children, then attributes and forms. */
enum {
    UNIT = 1,
    BASE_TYPE,
    POINTER,
    ARRAY,
    DIMENSION,
    FUNCTION,
    SCOPE,
    VARIABLE,
    ARGUMENT,
    RECORD,
    FIELD,
    ELEMENTS
};
static const char abbreviations[] =
    "\t.section .debug_abbrev\n.Labbreviations:\n"
    "\t.byte 1, 0x11, 1, 0x03,0x08, 0x1b,0x08, 0x13,0x0b, 0x11,0x01, 0x12,0x01, 0x10,0x17, 0,0"
    "\t# unit: file, folder, language, start, end, lines\n"
    "\t.byte 2, 0x24, 0, 0x03,0x08, 0x3e,0x0b, 0x0b,0x0b, 0,0\t# type: name, encoding, size\n"
    "\t.byte 3, 0x0f, 0, 0x49,0x13, 0,0\t# pointer: type\n"
    "\t.byte 4, 0x01, 1, 0x49,0x13, 0,0\t# array: type\n"
    "\t.byte 5, 0x21, 0, 0x22,0x0b, 0x2f,0x18, 0,0\t# dimension: first, last\n"
    "\t.byte 6, 0x2e, 1, 0x03,0x08, 0x11,0x01, 0x12,0x01, 0x40,0x18, 0,0"
    "\t# function: name, start, end, frame\n"
    "\t.byte 7, 0x0b, 1, 0x11,0x01, 0x12,0x01, 0,0\t# scope: start, end\n"
    "\t.byte 8, 0x34, 0, 0x03,0x08, 0x49,0x13, 0x02,0x18, 0,0\t# variable: name, type, place\n"
    "\t.byte 9, 0x05, 0, 0x03,0x08, 0x49,0x13, 0x02,0x18, 0,0\t# argument: the same\n"
    "\t.byte 10, 0x13, 1, 0x03,0x08, 0x0b,0x06, 0,0\t# record: name, size\n"
    "\t.byte 11, 0x0d, 0, 0x03,0x08, 0x49,0x13, 0x38,0x0f, 0,0\t# field: name, type, offset\n"
    "\t.byte 12, 0x01, 1, 0x49,0x13, 0x50,0x18, 0,0\t# array or list, by its head: type, elements\n"
    "\t.byte 0\n";

enum {
    LANGUAGE_C99 = 0x0c,
    ENCODING_BOOLEAN = 2,
    ENCODING_FLOAT = 4,
    ENCODING_SIGNED = 5,
    ENCODING_CHARACTER = 6,
    OP_DEREFERENCE = 0x06,
    OP_CONSTANT32 = 0x0d,
    OP_PLUS = 0x22,
    OP_REGISTER_PLUS = 0x70,
    OP_FRAME_BASE_PLUS = 0x91,
    OP_OBJECT_ADDRESS = 0x97,
    OP_CALL_FRAME = 0x9c
};

static void put_string(Emitter *e, const char *text) {
    fputs("\t.string ", e->out);
    ir_print_string(text, strlen(text), e->out);
    fputc('\n', e->out);
}

static void put_named(Emitter *e, int kind, const char *name) {
    fprintf(e->out, "\t.byte %d\n", kind);
    put_string(e, name);
}

static void put_end_of_children(Emitter *e) { fputs("\t.byte 0\n", e->out); }

static void put_base_type(Emitter *e, const char *label, const char *name, int encoding, int size) {
    fprintf(e->out, ".L%s:\n", label);
    put_named(e, BASE_TYPE, name);
    fprintf(e->out, "\t.byte %d, %d\n", encoding, size);
}

/* Fields and elements hold the address of a record, a list or an actor. */
static void put_stored_type(Emitter *e, int type) {
    fprintf(e->out, "\t.long .L%s%d - .Lunit\n", type < IR_FIRST_DEFINED_TYPE ? "type" : "pointer",
            type);
}

static void put_defined_types(Emitter *e, const IrModule *module);

void dwarf_begin(Emitter *e, const IrModule *module) {
    char *folder = get_current_dir_name();
    fprintf(e->out, ".Lcode:\n%s\t.section .debug_line\n.Llines:\n", abbreviations);
    fputs("\t.section .debug_info\n.Lunit:\n\t.long .Lunit_end - .Lunit - 4\n\t.short 4\n"
          "\t.long .Labbreviations\n\t.byte 8\n",
          e->out);
    put_named(e, UNIT, e->source->path);
    put_string(e, folder ? folder : ".");
    free(folder);
    fprintf(e->out, "\t.byte %d\n\t.quad .Lcode, .Lcode_end\n\t.long .Llines\n", LANGUAGE_C99);
    _Static_assert(ALGSIM_TYPE_REAL == 1 && ALGSIM_TYPE_LOGICAL == 2 && ALGSIM_TYPE_TEXT == 3,
                   "the labels below");
    put_base_type(e, "type0", "inteiro", ENCODING_SIGNED, WORD);
    put_base_type(e, "type1", "real", ENCODING_FLOAT, WORD);
    put_base_type(e, "type2", "logico", ENCODING_BOOLEAN, 1);
    put_base_type(e, "listed_logical", "logico", ENCODING_BOOLEAN, WORD);
    put_base_type(e, "character", "char", ENCODING_CHARACTER, 1);
    fprintf(e->out, ".Ltype3:\n\t.byte %d\n\t.long .Lcharacter - .Lunit\n", POINTER);
    put_defined_types(e, module);
    fputs("\t.text\n", e->out);
}

/* An expression of DWARF's stack machine follows its length. */
static void begin_expression(Emitter *e) { fputs("\t.byte 2f - 1f\n1:\n", e->out); }
static void end_expression(Emitter *e) { fputs("2:\n", e->out); }

static void put_addition(Emitter *e, int64_t offset) {
    fprintf(e->out, "\t.byte %d\n\t.long %ld\n\t.byte %d\n", OP_CONSTANT32, offset, OP_PLUS);
}

static void put_dereference(Emitter *e) { fprintf(e->out, "\t.byte %d\n", OP_DEREFERENCE); }

static void put_object_plus(Emitter *e, int64_t offset, bool is_read) {
    begin_expression(e);
    fprintf(e->out, "\t.byte %d\n", OP_OBJECT_ADDRESS);
    put_addition(e, offset);
    if (is_read) put_dereference(e);
    end_expression(e);
}

/* The lengths start at this offset from the object. */
static void put_dimensions(Emitter *e, int rank, int64_t offset) {
    for (int dimension = 0; dimension < rank; dimension++) {
        fprintf(e->out, "\t.byte %d, 1\n", DIMENSION);
        put_object_plus(e, offset + WORD * dimension, true);
    }
    put_end_of_children(e);
}

/* The lengths stand just before the elements. */
static void put_array_type(Emitter *e, const IrVariable *variable) {
    fprintf(e->out, "3:\n\t.byte %d\n", ARRAY);
    put_stored_type(e, variable->type);
    put_dimensions(e, variable->rank, -WORD * variable->rank);
}

static void put_list_type(Emitter *e, int item) {
    fprintf(e->out, "\t.byte %d\n", ELEMENTS);
    if (item == ALGSIM_TYPE_LOGICAL)
        fputs("\t.long .Llisted_logical - .Lunit\n", e->out);
    else
        put_stored_type(e, item);
    put_object_plus(e, offsetof(AlgSimList, items), true);
    put_dimensions(e, 1, offsetof(AlgSimList, count));
}

static void put_record_type(Emitter *e, const IrDefinedType *record, int type) {
    put_named(e, RECORD, record->name);
    fprintf(e->out, "\t.long %zu\n", record->fields.count * WORD);
    for (size_t i = 0; i < record->fields.count; i++) {
        const IrField *field = &record->fields.items[i];
        put_named(e, FIELD, field->name);
        if (field->rank)
            fprintf(e->out, "\t.long .Lfield%d_%zu - .Lunit\n", type, i);
        else
            put_stored_type(e, field->type);
        fprintf(e->out, "\t.uleb128 %zu\n", i * WORD);
    }
    put_end_of_children(e);
    for (size_t i = 0; i < record->fields.count; i++) {
        const IrField *field = &record->fields.items[i];
        if (!field->rank) continue;
        fprintf(e->out, ".Lfield%d_%zu:\n\t.byte %d\n\t.long 3f - .Lunit\n3:\n\t.byte %d\n", type,
                i, POINTER, ELEMENTS);
        put_stored_type(e, field->type);
        put_object_plus(e, WORD * field->rank, false);
        put_dimensions(e, field->rank, 0);
    }
}

static void put_defined_types(Emitter *e, const IrModule *module) {
    int type = IR_FIRST_DEFINED_TYPE;
    LIST_EACH (defined, module->types) {
        fprintf(e->out, ".Lpointer%d:\n\t.byte %d\n\t.long .Ltype%d - .Lunit\n.Ltype%d:\n", type,
                POINTER, type, type);
        if (defined->name)
            put_record_type(e, defined, type);
        else
            put_list_type(e, defined->fields.items->type);
        type++;
    }
}

static void put_variable(Emitter *e, const IrVariable *variable) {
    if (variable->rank) put_array_type(e, variable);
    put_named(e, variable->is_argument ? ARGUMENT : VARIABLE, variable->name);
    if (variable->rank)
        fputs("\t.long 3b - .Lunit\n", e->out);
    else
        fprintf(e->out, "\t.long .Ltype%d - .Lunit\n", variable->type);
    begin_expression(e);
    if (variable->home.kind == IR_SIM) {
        fprintf(e->out, "\t.byte %d, %zu\n", OP_REGISTER_PLUS + SIM_REGISTER,
                offsetof(AlgSimHead, variables));
        put_dereference(e);
    } else {
        fprintf(e->out, "\t.byte %d\n\t.sleb128 %ld\n", OP_FRAME_BASE_PLUS,
                operand_of(e, variable->home).number - (int64_t)frame_extent(e));
    }
    if (variable->offset) put_addition(e, variable->offset);
    for (int i = 0; i < variable->indirections; i++) put_dereference(e);
    if (variable->rank) put_addition(e, WORD * variable->rank);
    end_expression(e);
}

static void put_range(Emitter *e, const IrVariable *variable) {
    fprintf(e->out, "\t.byte %d\n\t.quad .L%ld, .L%ld\n", SCOPE,
            block_label(e, variable->first->number).number,
            block_label(e, variable->past->number).number);
}

static bool has_code(const Emitter *e, const IrVariable *variable) {
    if (variable->first && variable->first->number == variable->past->number) return false;
    return variable->home.kind != IR_TEMPORARY ||
           e->allocation.intervals[variable->home.index].start;
}

static void put_locals(Emitter *e) {
    LIST(const IrVariable *) open = {0};
    LIST_EACH (variable, e->function->variables) {
        if (!has_code(e, variable)) continue;
        if (variable->first &&
            !(open.count && open.items[open.count - 1]->first == variable->first)) {
            for (;
                 open.count && open.items[open.count - 1]->past->number <= variable->first->number;
                 open.count--)
                put_end_of_children(e);
            put_range(e, variable);
            ARENA_PUSH(&e->arena, open, variable);
        }
        put_variable(e, variable);
    }
    for (; open.count; open.count--) put_end_of_children(e);
}

void dwarf_function(Emitter *e) {
    Operand end = new_label(e);
    emit_label(e, end);
    fputs("\t.section .debug_info\n", e->out);
    put_named(e, FUNCTION, e->function->name);
    fprintf(e->out, "\t.quad %s, .L%ld\n\t.byte 1, %d\n", e->function->symbol.label, end.number,
            OP_CALL_FRAME);
    if (!e->options.use_registers) put_locals(e);
    put_end_of_children(e);
    /* Subprograms see the program's variables too. */
    LIST_EACH (variable, e->function->variables)
        if (variable->home.kind == IR_SIM) put_variable(e, variable);
    fputs("\t.text\n", e->out);
}

void dwarf_end(Emitter *e) {
    fputs(".Lcode_end:\n\t.section .debug_info\n\t.byte 0\n.Lunit_end:\n\t.text\n", e->out);
}
