/* Lists, laid out as AlgSimList says. */
#include "lower/frame.h"

static TypeKind item_type(const Lowering *lowering, TypeKind list) {
    return defined_type(lowering->unit->program, list)->item;
}

static Place length_place(const Expr *path, IrValue list) {
    return (Place){.address = {list, ir_nothing(), {offsetof(AlgSimList, count), WORD, IR_HANDLES}},
                   .type = IR_INT,
                   .watched = is_watched(path),
                   .followed = is_path(path) && path->symbol && path->symbol->followed};
}

IrValue list_length(Lowering *lowering, const Expr *path, IrValue list) {
    return as_length(lowering, place_load(lowering, length_place(path, list)));
}

IrValue list_items(Lowering *lowering, IrValue list) {
    IrAddress items = {list, ir_nothing(), {offsetof(AlgSimList, items), WORD, IR_HANDLES}};
    return ir_load(&lowering->code, IR_INT, items);
}

IrValue list_new(Lowering *lowering, TypeKind kind) {
    return LIBRARY(lowering, CALL_list_new, ir_sim(),
                   ir_int(word_kind((Type){item_type(lowering, kind), 0})));
}

static IrValue append(Lowering *lowering, IrValue list, IrValue item) {
    return LIBRARY(lowering, CALL_list_append, ir_sim(), list, item, lower_line(lowering));
}

IrValue list_from_brackets(Lowering *lowering, const Expr *brackets) {
    size_t mark = held_mark(lowering);
    IrValue list = list_new(lowering, brackets->type.kind);
    hold(lowering, (Held){list, ALGSIM_WORD_OBJECT, true});
    LIST_EACH (item, brackets->operands)
        append(lowering, list,
               as_bits(lowering, lower_expression(lowering, *item), (*item)->type.kind));
    hand_over_operands(lowering, mark);
    return list;
}

IrValue lower_list_change(Lowering *lowering, const Expr *call) {
    Expr *const *operands = call->operands.items;
    TypeKind type = item_type(lowering, operands[0]->type.kind);
    bool inserts = call->builtin == BUILTIN_INSERT,
         has_position = call->operands.count > 1U + inserts;
    size_t mark = held_mark(lowering);
    Path path = path_begin(lowering, operands[0]);
    IrValue item =
        inserts ? as_bits(lowering, lower_operand(lowering, operands[1]), type) : ir_nothing();
    IrValue position = has_position ? lower_expression(lowering, operands[1 + inserts]) : ir_int(1);
    hand_over_operands(lowering, mark);
    IrValue list = place_load(lowering, path_end(lowering, path)), line = lower_line(lowering);
    if (!inserts) {
        /* What it gives may decide whether an atomic block goes on. */
        if (lowering->in_atomic && is_watched(operands[0]))
            LIBRARY(lowering, CALL_list_read, ir_sim(), list, position);
        item = as_bits(lowering,
                       LIBRARY(lowering, CALL_list_remove, ir_sim(), list, position, line), type);
    } else if (has_position) {
        item = LIBRARY(lowering, CALL_list_insert, ir_sim(), list, item, position, line);
    } else {
        item = append(lowering, list, item);
    }
    place_announce(lowering, length_place(operands[0], list));
    return item;
}
