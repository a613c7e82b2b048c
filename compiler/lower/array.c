/* Arrays, laid out as algsim/runtime.h says: the length of each dimension, then the elements. */
#include "lower/frame.h"

static IrValue length_at(Lowering *lowering, IrValue array, int dimension, uint8_t regions) {
    IrAddress length = {array, ir_nothing(), {dimension * WORD, WORD, regions}};
    return ir_load(&lowering->code, IR_INT, length);
}

IrValue as_length(Lowering *lowering, IrValue length) {
    if (length.kind == IR_TEMPORARY)
        ir_promise(&lowering->code, length, ir_int(0), ir_int(ALGSIM_MOST_ELEMENTS));
    return length;
}

IrValue array_dimension(Lowering *lowering, const Symbol *symbol, IrValue array, int dimension) {
    const IrValue *lengths = symbol ? lowering->homes[symbol->id].lengths : NULL;
    if (lengths &&
        (lengths[dimension].kind == IR_CONSTANT || symbol->owner == lowering->frame->source))
        return lengths[dimension];
    return length_at(lowering, array, dimension, IR_FIXED);
}

IrValue lower_array_length(Lowering *lowering, IrValue array) {
    return length_at(lowering, array, 0, IR_ELEMENTS);
}

IrValue lower_array_elements(Lowering *lowering, IrValue array) {
    return ir_binary(&lowering->code, IR_OFFSET, array, ir_int(WORD));
}

/* `position` counts the elements of all rows, from 1. */
static IrAddress element_at(Type type, IrValue array, IrValue position) {
    uint8_t width = width_of(type.kind);
    return (IrAddress){array, position, {type.rank * WORD - width, width, IR_ELEMENTS}};
}

/* The row is found apart from the last index, so that a loop along it finds it only once. */
IrAddress array_element(Lowering *lowering, const Expr *element, IrValue array,
                        const IrValue *indices) {
    IrBuilder *code = &lowering->code;
    const Symbol *symbol = indices ? NULL : element->symbol;
    Type type = symbol ? symbol->type : element->operands.items[0]->type;
    IrValue index = ir_nothing(), row = array, before = ir_int(0);
    for (int dimension = 0; dimension < type.rank; dimension++) {
        IrValue outer = index;
        index = indices ? indices[dimension]
                        : lower_expression(lowering, element->operands.items[dimension]);
        IrValue length = array_dimension(lowering, symbol, array, dimension);
        ir_binary(code, IR_CHECK_INDEX, index, length);
        if (dimension == 0) continue;
        if (dimension > 1) outer = ir_binary(code, IR_OFFSET, before, outer);
        bool is_last = dimension == type.rank - 1;
        if (is_last) length = ir_binary(code, IR_SCALE, length, ir_int(width_of(type.kind)));
        before = ir_binary(code, IR_SCALE, ir_binary(code, IR_OFFSET, outer, ir_int(-1)), length);
        if (is_last) row = ir_binary(code, IR_OFFSET, before, array);
    }
    return element_at(type, row, index);
}

static void fill(Lowering *lowering, Type type, IrValue array, const Expr *item, int64_t *filled) {
    if (item->type.rank) {
        LIST_EACH (part, item->operands) fill(lowering, type, array, *part, filled);
        return;
    }
    IrValue value =
        type.kind == TYPE_REAL ? lower_as_real(lowering, item) : lower_expression(lowering, item);
    ir_store(&lowering->code, element_at(type, array, ir_int(++*filled)), value);
}

static void fill_with_defaults(Lowering *lowering, Type type, IrValue array,
                               const IrValue *lengths) {
    IrBuilder *code = &lowering->code;
    IrValue count = lengths[0], filled = ir_temporary(code->function, IR_INT, NULL);
    for (int i = 1; i < type.rank; i++) count = ir_binary(code, IR_SCALE, count, lengths[i]);
    ir_copy(code, filled, ir_int(0));
    IrBlock *body = lower_new_block(lowering), *after = lower_new_block(lowering);
    IrBlock *top = start_loop(lowering);
    ir_branch(code, IR_LT, filled, count, body, after);
    ir_start(code, body);
    ir_copy(code, filled, ir_binary(code, IR_OFFSET, filled, ir_int(1)));
    ir_store(code, element_at(type, array, filled), default_value(lowering, type.kind));
    ir_jump(code, top);
    ir_start(code, after);
}

static IrValue create(Lowering *lowering, Type type, const IrValue *lengths, const Expr *list) {
    IrValue array = LIBRARY(lowering, CALL_array_new, ir_sim(), ir_int(element_of(type.kind)),
                            lower_words(lowering, lengths, (size_t)type.rank), ir_int(type.rank),
                            lower_line(lowering));
    size_t mark = held_mark(lowering);
    hold(lowering, (Held){array, ALGSIM_WORD_OBJECT, true});
    if (list)
        fill(lowering, type, array, list, &(int64_t){0});
    else if (is_boxed(type.kind))
        fill_with_defaults(lowering, type, array, lengths);
    hand_over_operands(lowering, mark);
    return array;
}

IrValue array_from_list(Lowering *lowering, const Expr *list) {
    IrValue *lengths = NEW_ARRAY(&lowering->unit->arena, IrValue, (size_t)list->type.rank);
    const Expr *row = list;
    for (int dimension = 0; dimension < list->type.rank; dimension++) {
        lengths[dimension] = ir_int((int64_t)row->operands.count);
        if (row->operands.count) row = row->operands.items[0];
    }
    return create(lowering, list->type, lengths, list);
}

IrValue array_from_declaration(Lowering *lowering, const Stmt *declaration) {
    const ExprList *sizes = &declaration->sizes;
    IrValue *lengths = NEW_ARRAY(&lowering->unit->arena, IrValue, sizes->count);
    for (size_t i = 0; i < sizes->count; i++)
        lengths[i] = snapshot(lowering, lower_expression(lowering, sizes->items[i]));
    lowering->homes[declaration->symbol->id].lengths = lengths;
    IrValue array = create(lowering, declaration->symbol->type, lengths, declaration->value);
    for (size_t i = 0; i < sizes->count; i++) as_length(lowering, lengths[i]);
    return array;
}
