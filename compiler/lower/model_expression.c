/* Expressions and statements that call the simulation. */
#include "lower/model.h"

#include <math.h>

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
    return model_index(lowering, place->operands.count ? place->operands.items[0] : NULL);
}

IrValue model_index(Lowering *lowering, const Expr *index) {
    if (!index) return ir_int(ALGSIM_WHOLE);
    IrValue value = lower_expression(lowering, index);
    return index->type.kind == TYPE_REAL ? SIM_CALL_AT(lowering, CALL_whole_index, value) : value;
}

IrValue model_real_or(Lowering *lowering, const Expr *expr, double fallback) {
    return expr ? lower_as_real(lowering, expr) : ir_real(fallback);
}

static IrValue parameter(Lowering *lowering, const Expr *expr) {
    IrValue index = ir_int(expr->symbol->number);
    IrValue fallback = lower_expression(lowering, expr->operands.items[0]);
    if (expr->type.kind == TYPE_REAL)
        return SIM_CALL(lowering, CALL_parameter_real, index, fallback);
    if (expr->type.kind != TYPE_TEXT)
        return SIM_CALL(lowering, CALL_parameter_integer, index, fallback);
    IrValue characters =
        SIM_CALL(lowering, CALL_parameter_text, index, lower_text_characters(lowering, fallback));
    IrValue text = SIM_CALL(lowering, CALL_text_from, characters);
    lower_release_text(lowering, fallback);
    return text;
}

static IrValue reading(Lowering *lowering, const Expr *expr, bool margin) {
    const Expr *place = expr->operands.items[0];
    const MetricParts *parts = expr->parts;
    IrValue fields[sizeof(AlgSimReading) / WORD];
#define FIELD(name) fields[offsetof(AlgSimReading, name) / WORD]
    FIELD(owner) = model_name(place->symbol);
    FIELD(member) = model_member_index(lowering, place);
    FIELD(class_id) = model_name(expr->symbol);
    FIELD(class_member) = model_index(lowering, parts->class_member);
    FIELD(metric) = parts->present ? SIM_CALL_AT(lowering, CALL_state_metric,
                                                 lower_expression(lowering, parts->present))
                                   : ir_int(expr->metric);
    FIELD(period) = model_index(lowering, parts->period);
    FIELD(percent) = model_real_or(lowering, parts->percent, NAN);
    return LIBRARY(lowering, margin ? CALL_read_margin : CALL_read, ir_sim(),
                   lower_words(lowering, fields, COUNT_OF(fields)), lower_line(lowering));
}

static IrValue metric(Lowering *lowering, const Expr *expr, bool margin) {
    if (expr->metric == METRIC_PERIOD_COUNT)
        return margin ? ir_real(0) : SIM_CALL_AT(lowering, CALL_period_count);
    if (expr->parts) return reading(lowering, expr, margin);
    RuntimeFunction function = margin ? CALL_margin : CALL_metric;
    const Expr *place = expr->operands.items[0];
    IrValue member = model_member_index(lowering, place);
    return LIBRARY(lowering, function, ir_sim(), model_name(place->symbol), member,
                   model_name(expr->symbol), ir_int(expr->metric), lower_line(lowering));
}

static IrValue operation(Lowering *lowering, const Expr *call) {
    Expr *const *operands = call->operands.items;
    switch (call->operation) {
    case OPERATION_PRINT_REPORT: return SIM_CALL_AT(lowering, CALL_print_report);
    case OPERATION_PRINT_STATES: return SIM_CALL_AT(lowering, CALL_print_states);
    case OPERATION_PRINT_CUSTOMERS:
    case OPERATION_PRINT_EVENTS: {
        IrValue count = lower_expression(lowering, operands[0]);
        return call->operation == OPERATION_PRINT_EVENTS
                   ? SIM_CALL_AT(lowering, CALL_print_events, count)
                   : SIM_CALL_AT(lowering, CALL_print_customers, count);
    }
    case OPERATION_MARGIN: return metric(lowering, operands[0], true);
    case OPERATION_SUM: return model_sum(lowering, call);
    case OPERATION_COLUMN: return model_column(lowering, call);
    case OPERATION_CLOCK: return SIM_CALL(lowering, CALL_clock);
    case OPERATION_CLOSE: return SIM_CALL_AT(lowering, CALL_close_window);
    case OPERATION_OBSERVE: {
        IrValue member = model_member_index(lowering, operands[0]);
        IrValue value = lower_as_real(lowering, operands[1]);
        if (operands[0]->operands.count)
            return SIM_CALL_AT(lowering, CALL_observe_member, model_name(operands[0]->symbol),
                               member, value);
        return SIM_CALL_AT(lowering, CALL_observe, model_name(operands[0]->symbol), value);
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
    case EXPR_METRIC: return metric(lowering, expr, false);
    case EXPR_STATE: {
        const Expr *place = expr->operands.items[0];
        IrValue member = model_member_index(lowering, place);
        return SIM_CALL_AT(lowering, CALL_state, model_name(place->symbol), member,
                           ir_int(expr->state));
    }
    case EXPR_CLASS: {
        const Expr *place = expr->operands.items[0];
        IrValue member = model_member_index(lowering, place);
        return SIM_CALL_AT(lowering, CALL_class_number, model_name(place->symbol), member);
    }
    case EXPR_ATTRIBUTE:
        return from_real(lowering, SIM_CALL_AT(lowering, CALL_attribute, ir_int(expr->slot)),
                         expr->type.kind);
    default: {
        IrValue described = model_state(lowering)->index;
        return described.kind != IR_NOTHING ? described : SIM_CALL_AT(lowering, CALL_index);
    }
    }
}

void lower_model_statement(Lowering *lowering, const Stmt *stmt) {
    if (stmt->kind == STMT_SIMULATE) {
        SIM_CALL_AT(lowering, CALL_simulate);
        return;
    }
    IrValue value = lower_as_real(lowering, stmt->value);
    SIM_CALL_AT(lowering, CALL_set_attribute, ir_int(stmt->target->slot), value);
}
