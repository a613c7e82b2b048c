/* Making records, actors and the variables of monitors; and describing their types. */
#include "lower/frame.h"

#include <string.h>

const Record *record_type(const Lowering *lowering, TypeKind kind) {
    return defined_type(lowering->unit->program, kind)->record;
}

IrValue packed_bytes(Lowering *lowering, const char *name, const uint8_t *bytes, size_t count) {
    size_t zeros = 0;
    while (zeros < count && !bytes[zeros]) zeros++;
    if (zeros == count) return ir_int(0);
    IrData *data = ir_data(lowering->module, name);
    for (size_t i = 0; i < count; i += WORD) {
        int64_t word = 0;
        memcpy(&word, bytes + i, count - i < WORD ? count - i : WORD);
        ir_data_add(lowering->module, data, ir_int(word));
    }
    return ir_symbol(&data->symbol);
}

static IrValue layout_of(Lowering *lowering, const Record *record) {
    IrValue *layout = &lowering->layouts[record->type / TYPE_CLASSES];
    if (layout->kind != IR_NOTHING) return *layout;
    size_t count = field_count(record);
    uint8_t *kinds = NEW_ARRAY(&lowering->unit->arena, uint8_t, count + 1);
    for (size_t i = 0; i < count; i++)
        kinds[i] = (uint8_t)word_kind(field_at(record, i)->symbol->type);
    IrValue fields[] = {ir_int((int64_t)count), packed_bytes(lowering, "kinds", kinds, count),
                        ir_int(record->symbol->number)};
    _Static_assert(sizeof(AlgSimLayout) == COUNT_OF(fields) * WORD, "one word for each field");
    IrData *data = ir_data(lowering->module, "layout");
    for (size_t i = 0; i < COUNT_OF(fields); i++) ir_data_add(lowering->module, data, fields[i]);
    return *layout = ir_symbol(&data->symbol);
}

static void store_field(Lowering *lowering, IrValue record, const Stmt *field, IrValue value) {
    place_store(lowering, field_place(record, field->symbol), value);
}

IrValue record_new(Lowering *lowering, const Record *record, const IrValue *given, size_t count) {
    IrValue self =
        LIBRARY(lowering, record->kind == RECORD_ACTOR ? CALL_actor_new : CALL_record_new, ir_sim(),
                layout_of(lowering, record));
    for (size_t i = 0; i < count; i++) store_field(lowering, self, field_at(record, i), given[i]);
    if (needs_initialiser(record, count)) {
        ir_call(&lowering->code, &lower_routine(lowering, record->initialiser)->symbol, IR_VOID,
                (IrValue[]){self, ir_int((int64_t)count)}, 2);
        return record->initialiser->gives_up
                   ? lower_stop_if_gave_up(lowering, self, (Type){record->type, 0})
                   : self;
    }
    for (size_t i = count; i < field_count(record); i++)
        if (field_at(record, i)->value)
            store_field(lowering, self, field_at(record, i),
                        first_value(lowering, field_at(record, i)));
    return self;
}

IrValue lower_construction(Lowering *lowering, const Expr *expr) {
    size_t count = expr->operands.count, mark = held_mark(lowering);
    IrValue *given = NEW_ARRAY(&lowering->unit->arena, IrValue, count + 1);
    for (size_t i = 0; i < count; i++) given[i] = lower_operand(lowering, expr->operands.items[i]);
    hand_over_operands(lowering, mark);
    return record_new(lowering, record_type(lowering, expr->type.kind), given, count);
}

IrValue default_value(Lowering *lowering, TypeKind kind) {
    switch (type_class(kind)) {
    case TYPE_RECORD: return record_new(lowering, record_type(lowering, kind), NULL, 0);
    case TYPE_LIST: return list_new(lowering, kind);
    case TYPE_REAL: return ir_real(0);
    default: return ir_int(0);
    }
}

bool assign_fields(Lowering *lowering, Path target, const Expr *value) {
    enum { MOST_FIELDS = 8 };
    const Symbol *variable = target.expr->symbol;
    if (type_class(value->type.kind) != TYPE_RECORD || lowering->in_atomic ||
        lowering->in_condition || variable->watched || variable->followed)
        return false;
    const Record *record = record_type(lowering, value->type.kind);
    size_t count = field_count(record), mark = held_mark(lowering);
    for (size_t i = 0; i < count; i++)
        if (i == MOST_FIELDS || word_kind(field_at(record, i)->symbol->type)) return false;

    IrValue fields[MOST_FIELDS];
    bool is_spelt_out = value->kind == EXPR_NEW && value->operands.count == count;
    IrValue source = is_spelt_out ? ir_nothing() : lower_address(lowering, value, false);
    for (size_t i = 0; i < count; i++)
        fields[i] = is_spelt_out
                        ? lower_expression(lowering, value->operands.items[i])
                        : place_load(lowering, field_place(source, field_at(record, i)->symbol));
    IrValue destination = place_load(lowering, path_end(lowering, target));
    for (size_t i = 0; i < count; i++)
        store_field(lowering, destination, field_at(record, i), fields[i]);
    release_held(lowering, mark);
    return true;
}

static void check_given_array(Lowering *lowering, IrValue self, const Stmt *field) {
    IrValue *lengths = NEW_ARRAY(&lowering->unit->arena, IrValue, field->sizes.count);
    for (size_t i = 0; i < field->sizes.count; i++)
        lengths[i] = lower_expression(lowering, field->sizes.items[i]);
    IrValue array = place_load(lowering, field_place(self, field->symbol));
    LIBRARY(lowering, CALL_array_check, ir_sim(), array,
            lower_words(lowering, lengths, field->sizes.count), lower_line(lowering));
}

void initialise_field(Lowering *lowering, const Stmt *declaration) {
    const Symbol *field = declaration->symbol;
    if ((size_t)field->number < field->record->parameter_count) return;
    IrBuilder *code = &lowering->code;
    IrValue self = code->function->parameters.items[0], given = code->function->parameters.items[1];
    IrBlock *missing = lower_new_block(lowering), *present = lower_new_block(lowering);
    IrBlock *after = lower_new_block(lowering);
    ir_branch(code, IR_LE, given, ir_int(field->number), missing, present);
    ir_start(code, missing);
    store_field(lowering, self, declaration, first_value(lowering, declaration));
    ir_jump(code, after);
    ir_start(code, present);
    if (field->type.rank && field->record->kind == RECORD_PLAIN)
        check_given_array(lowering, self, declaration);
    ir_start(code, after);
}

int debug_type(TypeKind kind) {
    if (kind >= TYPE_RECORD) return IR_FIRST_DEFINED_TYPE + (int)(kind / TYPE_CLASSES);
    return kind == TYPE_REAL      ? ALGSIM_TYPE_REAL
           : kind == TYPE_LOGICAL ? ALGSIM_TYPE_LOGICAL
           : kind == TYPE_TEXT    ? ALGSIM_TYPE_TEXT
                                  : ALGSIM_TYPE_INTEGER;
}

void describe_types(Lowering *lowering) {
    Arena *arena = &lowering->unit->arena;
    LIST_EACH (type, lowering->unit->program->types) {
        IrDefinedType described = {.name = type->name ? type->name->text : NULL};
        if (!type->name)
            ARENA_PUSH(arena, described.fields, (IrField){.type = debug_type(type->item)});
        for (size_t i = 0; type->record && i < field_count(type->record); i++) {
            const Symbol *field = field_at(type->record, i)->symbol;
            ARENA_PUSH(
                arena, described.fields,
                (IrField){field->name->text, debug_type(field->type.kind), field->type.rank});
        }
        ARENA_PUSH(arena, lowering->module->types, described);
    }
}
