/* Whole arrays of numbers: the columns of files, the arrays of parameters, and their sums. */
#include "lower/frame.h"
#include "lower/model.h"

ColumnName model_column_name(Lowering *lowering, const Expr *call) {
    const Expr *column = call->operands.items[1];
    ColumnName name;
    name.texts[0] = lower_expression(lowering, call->operands.items[0]);
    name.texts[1] = lower_expression(lowering, column);
    if (column->type.kind == TYPE_INTEGER)
        name.texts[1] = SIM_CALL_AT(lowering, CALL_numbered_column, name.texts[1]);
    name.file = lower_text_characters(lowering, name.texts[0]);
    name.column = lower_text_characters(lowering, name.texts[1]);
    return name;
}

void model_release_column_name(Lowering *lowering, ColumnName name) {
    for (size_t i = 0; i < COUNT_OF(name.texts); i++) lower_release_text(lowering, name.texts[i]);
}

/* The size that the declaration gives, which is kept as one more operand. */
static IrValue declared_length(Lowering *lowering, const Expr *expr, size_t operand) {
    return model_index(lowering,
                       operand < expr->operands.count ? expr->operands.items[operand] : NULL);
}

IrValue lower_model_array(Lowering *lowering, const Expr *expr) {
    if (expr->kind == EXPR_LIST) return array_from_list(lowering, expr);
    if (expr->kind == EXPR_PARAMETER) {
        IrValue fallback = lower_model_array(lowering, expr->operands.items[0]);
        IrValue length = declared_length(lowering, expr, 1);
        return SIM_CALL_AT(lowering, CALL_parameter_array, ir_int(expr->symbol->number), fallback,
                           length, ir_int(expr->symbol->is_used_whole));
    }
    IrValue length = declared_length(lowering, expr, 2);
    ColumnName name = model_column_name(lowering, expr);
    IrValue array = SIM_CALL_AT(lowering, CALL_column, name.file, name.column,
                                ir_int(expr->type.kind == TYPE_INTEGER), length);
    model_release_column_name(lowering, name);
    return array;
}

IrValue model_column(Lowering *lowering, const Expr *call) {
    IrValue array = lower_model_array(lowering, call);
    Owned owned = frame_new_owner(lowering, true);
    frame_release(lowering, owned);
    ir_store(&lowering->code, owned.word, array);
    return array;
}

ElementLoop model_begin_elements(Lowering *lowering, const Expr *from) {
    IrBuilder *code = &lowering->code;
    bool is_list = !from->type.rank;
    IrValue whole =
        is_list ? lower_address(lowering, from, false) : lower_expression(lowering, from);
    if (is_list) announce_whole_read(lowering, from, whole);
    IrValue length =
        is_list ? list_length(lowering, from, whole) : lower_array_length(lowering, whole);
    IrValue elements =
        is_list ? list_items(lowering, whole) : lower_array_elements(lowering, whole);
    TypeKind type =
        is_list ? defined_type(lowering->unit->program, from->type.kind)->item : from->type.kind;
    ElementLoop loop = {.next = ir_temporary(code->function, IR_INT, NULL)};
    IrBlock *body = lower_new_block(lowering);
    loop.after = lower_new_block(lowering);
    ir_copy(code, loop.next, ir_int(0));
    loop.top = start_loop(lowering);
    ir_branch(code, IR_LT, loop.next, length, body, loop.after);
    ir_start(code, body);
    loop.element =
        place_load(lowering, (Place){.address = {elements, loop.next, {0, WORD, IR_ELEMENTS}},
                                     .type = lower_type(type),
                                     .watched = is_watched(from)});
    return loop;
}

void model_end_elements(Lowering *lowering, ElementLoop loop) {
    IrBuilder *code = &lowering->code;
    ir_copy(code, loop.next, ir_binary(code, IR_OFFSET, loop.next, ir_int(1)));
    ir_jump(code, loop.top);
    ir_start(code, loop.after);
}

IrValue model_sum(Lowering *lowering, const Expr *call) {
    IrBuilder *code = &lowering->code;
    IrValue total = ir_temporary(code->function, lower_type(call->type.kind), NULL);
    ir_copy(code, total, call->type.kind == TYPE_REAL ? ir_real(0) : ir_int(0));
    ElementLoop loop = model_begin_elements(lowering, call->operands.items[0]);
    ir_copy(code, total, ir_binary(code, IR_ADD, total, loop.element));
    model_end_elements(lowering, loop);
    return total;
}
