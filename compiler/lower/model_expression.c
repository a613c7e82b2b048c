/* Expressions and statements that call the simulation. */
#include "lower/model.h"

ModelLowering *model_state(Lowering *lowering) {
    Unit *unit = lowering->unit;
    if (lowering->model) return lowering->model;
    lowering->model = NEW(&unit->arena, ModelLowering);
    lowering->model->process = NEW_ARRAY(&unit->arena, IrValue, unit->program->functions.count);
    return lowering->model;
}

IrValue model_name(const Symbol *symbol) {
    return ir_int(symbol ? symbol->number : ALGSIM_NO_NAME);
}

IrValue model_member_index(Lowering *lowering, const Expr *place) {
    if (!place->operands.count) return ir_int(ALGSIM_WHOLE);
    const Expr *index = place->operands.items[0];
    IrValue value = lower_expression(lowering, index);
    return index->type.kind == TYPE_REAL ? SIM_CALL_AT(lowering, IR_INT, "whole_index", value)
                                         : value;
}

IrValue model_real_or(Lowering *lowering, const Expr *expr, double fallback) {
    return expr ? lower_as_real(lowering, expr) : ir_real(fallback);
}

static IrValue parameter(Lowering *lowering, const Expr *expr) {
    IrValue index = ir_int(expr->symbol->number);
    IrValue fallback = lower_expression(lowering, expr->operands.items[0]);
    if (expr->type.kind == TYPE_REAL)
        return SIM_CALL(lowering, IR_REAL, "parameter_real", index, fallback);
    if (expr->type.kind != TYPE_TEXT)
        return SIM_CALL(lowering, IR_INT, "parameter_integer", index, fallback);
    IrValue characters = SIM_CALL(lowering, IR_INT, "parameter_text", index,
                                  lower_text_characters(lowering, fallback));
    IrValue text = SIM_CALL(lowering, IR_INT, "text_from", characters);
    lower_release_text(lowering, fallback);
    return text;
}

static IrValue metric(Lowering *lowering, const char *function, const Expr *expr) {
    const Expr *place = expr->operands.items[0];
    IrValue member = model_member_index(lowering, place);
    return LIBRARY(lowering, IR_REAL, function, ir_sim(), model_name(place->symbol), member,
                   model_name(expr->symbol), ir_int(expr->metric), lower_line(lowering));
}

static IrValue operation(Lowering *lowering, const Expr *call) {
    Expr *const *operands = call->operands.items;
    switch (call->operation) {
    case OPERATION_PRINT_REPORT: return SIM_CALL_AT(lowering, IR_VOID, "print_report");
    case OPERATION_PRINT_STATES: return SIM_CALL_AT(lowering, IR_VOID, "print_states");
    case OPERATION_MARGIN: return metric(lowering, "algsim_margin", operands[0]);
    case OPERATION_CLOCK: return SIM_CALL(lowering, IR_REAL, "clock");
    case OPERATION_CLOSE: return SIM_CALL_AT(lowering, IR_VOID, "close_window");
    case OPERATION_OBSERVE: {
        IrValue value = lower_as_real(lowering, operands[1]);
        return SIM_CALL_AT(lowering, IR_VOID, "observe", model_name(operands[0]->symbol), value);
    }
    default: return model_process_operation(lowering, call);
    }
}

/* The library hands over draws and attributes as reals, whatever their type. */
static IrValue from_real(Lowering *lowering, IrValue value, TypeKind type) {
    return type == TYPE_REAL ? value : ir_unary(&lowering->code, IR_TO_INT, value);
}

IrValue lower_model_expression(Lowering *lowering, const Expr *expr) {
    switch (expr->kind) {
    case EXPR_PARAMETER: return parameter(lowering, expr);
    case EXPR_DRAW: return from_real(lowering, model_draw(lowering, expr), expr->type.kind);
    case EXPR_OPERATION: return operation(lowering, expr);
    case EXPR_ACTIVATE: return model_activate(lowering, expr);
    case EXPR_METRIC: return metric(lowering, "algsim_metric", expr);
    case EXPR_STATE: {
        const Expr *place = expr->operands.items[0];
        IrValue member = model_member_index(lowering, place);
        return SIM_CALL_AT(lowering, IR_INT, "state", model_name(place->symbol), member,
                           ir_int(expr->state));
    }
    case EXPR_ATTRIBUTE:
        return from_real(lowering, SIM_CALL_AT(lowering, IR_REAL, "attribute", ir_int(expr->slot)),
                         expr->type.kind);
    default: {
        IrValue described = model_state(lowering)->index;
        return described.kind != IR_NOTHING ? described : SIM_CALL_AT(lowering, IR_INT, "index");
    }
    }
}

void lower_model_statement(Lowering *lowering, const Stmt *stmt) {
    if (stmt->kind == STMT_SIMULATE) {
        SIM_CALL_AT(lowering, IR_VOID, "simulate");
        return;
    }
    IrValue value = lower_as_real(lowering, stmt->value);
    SIM_CALL_AT(lowering, IR_VOID, "set_attribute", ir_int(stmt->target->slot), value);
}
