/* Draws, and the values that the model's properties are given. */
#include "lower/model.h"

/* Reals side by side in memory, as the library takes a distribution's arguments. */
typedef struct RealList {
    IrValue address, count;
    IrValue array; /* made to hold them and still to be released, or no value */
} RealList;

/* Lists are spelt out; arrays stay whole. */
static ExprList flatten(Lowering *lowering, Expr *const *parts, size_t count) {
    ExprList items = {0};
    for (size_t i = 0; i < count; i++) {
        if (parts[i]->kind != EXPR_LIST) ARENA_PUSH(&lowering->unit->arena, items, parts[i]);
        if (parts[i]->kind == EXPR_LIST)
            LIST_EACH (item, parts[i]->operands) ARENA_PUSH(&lowering->unit->arena, items, *item);
    }
    return items;
}

static IrValue known_numbers(Lowering *lowering, ExprList items) {
    IrData *data = ir_data(lowering->module, "numbers");
    LIST_EACH (item, items) ir_data_add(lowering->module, data, lower_as_real(lowering, *item));
    return ir_symbol(&data->symbol);
}

static IrValue computed_numbers(Lowering *lowering, ExprList items) {
    IrValue slot = ir_slot(lowering->code.function, items.count * WORD);
    for (size_t i = 0; i < items.count; i++)
        ir_store(&lowering->code, ir_word_at(slot, (int32_t)(i * WORD)),
                 lower_as_real(lowering, items.items[i]));
    return slot;
}

static IrAddress item_at(IrValue elements, IrValue index) {
    return (IrAddress){elements, index, {0, WORD, IR_ELEMENTS}};
}

static void append_real(Lowering *lowering, IrValue elements, IrValue filled, IrValue value) {
    IrBuilder *code = &lowering->code;
    if (value.type != IR_REAL) value = ir_unary(code, IR_TO_REAL, value);
    ir_store(code, item_at(elements, filled), value);
    ir_copy(code, filled, ir_binary(code, IR_OFFSET, filled, ir_int(1)));
}

static void append_array(Lowering *lowering, IrValue elements, IrValue filled, const Expr *from) {
    ElementLoop loop = model_begin_elements(lowering, from);
    append_real(lowering, elements, filled, loop.element);
    model_end_elements(lowering, loop);
}

static IrValue length_of(Lowering *lowering, const Expr *part) {
    if (part->kind == EXPR_LIST) return ir_int((int64_t)part->operands.count);
    return part->type.rank ? lower_array_length(lowering, lower_expression(lowering, part))
                           : ir_int(1);
}

static RealList copied_numbers(Lowering *lowering, ExprList items) {
    IrBuilder *code = &lowering->code;
    RealList numbers = {.count = ir_int(0)};
    LIST_EACH (item, items)
        numbers.count = ir_binary(code, IR_ADD, numbers.count, length_of(lowering, *item));
    numbers.array = SIM_CALL_AT(lowering, CALL_array_new, ir_int(ALGSIM_ELEMENT_WORD),
                                lower_words(lowering, &numbers.count, 1), ir_int(1));
    numbers.address = lower_array_elements(lowering, numbers.array);
    IrValue filled = ir_temporary(code->function, IR_INT, NULL);
    ir_copy(code, filled, ir_int(0));
    LIST_EACH (item, items) {
        if ((*item)->type.rank)
            append_array(lowering, numbers.address, filled, *item);
        else
            append_real(lowering, numbers.address, filled, lower_expression(lowering, *item));
    }
    return numbers;
}

static RealList lower_numbers(Lowering *lowering, Expr *const *parts, size_t count) {
    ExprList items = flatten(lowering, parts, count);
    bool known = true;
    LIST_EACH (item, items) {
        if ((*item)->type.rank) return copied_numbers(lowering, items);
        known &= (*item)->known;
    }
    return (RealList){known ? known_numbers(lowering, items) : computed_numbers(lowering, items),
                      ir_int((int64_t)items.count), ir_nothing()};
}

static void release_numbers(Lowering *lowering, RealList numbers) {
    if (numbers.array.kind != IR_NOTHING) LIBRARY(lowering, CALL_array_release, numbers.array);
}

/* The library sees discreta's two lists as one, so it cannot tell that they differ in length. */
static void check_pairing(Lowering *lowering, const Expr *draw) {
    IrValue values = length_of(lowering, draw->operands.items[0]);
    IrValue chances = length_of(lowering, draw->operands.items[1]);
    if (!ir_same(values, chances)) SIM_CALL_AT(lowering, CALL_check_pairing, values, chances);
}

/* Samples the distribution or, when `describing`, makes a value of it. */
static IrValue use_distribution(Lowering *lowering, const Expr *draw, bool describing) {
    IrValue kind = ir_int(draw->distribution), site = ir_int(draw->site), result;
    if (draw->operands.items[0]->type.kind == TYPE_TEXT) {
        ColumnName name = model_column_name(lowering, draw);
        result = describing
                     ? SIM_CALL_AT(lowering, CALL_data, kind, name.file, name.column)
                     : SIM_CALL_AT(lowering, CALL_draw_data, site, kind, name.file, name.column);
        model_release_column_name(lowering, name);
        return result;
    }
    if (!describing && draw->distribution == ALGSIM_DISTRIBUTION_EXPONENTIAL) {
        IrValue mean = lower_as_real(lowering, draw->operands.items[0]);
        return SIM_CALL_AT(lowering, CALL_draw_exponential, site, mean);
    }
    if (draw->distribution == ALGSIM_DISTRIBUTION_DISCRETE) check_pairing(lowering, draw);
    RealList numbers = lower_numbers(lowering, draw->operands.items, draw->operands.count);
    result = describing
                 ? SIM_CALL_AT(lowering, CALL_distribution, kind, numbers.address, numbers.count)
                 : SIM_CALL_AT(lowering, CALL_draw, site, kind, numbers.address, numbers.count);
    release_numbers(lowering, numbers);
    return result;
}

IrValue model_draw(Lowering *lowering, const Expr *draw) {
    return use_distribution(lowering, draw, false);
}

IrValue model_distribution(Lowering *lowering, const Expr *draw) {
    return use_distribution(lowering, draw, true);
}

/* Makes a value of the schedule or, given its property, finds its present level. */
static IrValue use_schedule(Lowering *lowering, const Expr *schedule, AlgSimProperty property) {
    RealList lengths = lower_numbers(lowering, &schedule->operands.items[0], 1);
    Expr *const *written = &schedule->operands.items[1];
    bool scaled = schedule->operands.count > 2;
    RealList levels = scaled ? copied_numbers(lowering, flatten(lowering, written, 1))
                             : lower_numbers(lowering, written, 1);
    if (scaled)
        LIBRARY(lowering, CALL_scale_levels, levels.address, levels.count,
                lower_as_real(lowering, schedule->operands.items[2]));
    IrValue value = property == ALGSIM_PROPERTY_COUNT
                        ? SIM_CALL_AT(lowering, CALL_schedule, lengths.address, lengths.count,
                                      levels.address, levels.count)
                        : SIM_CALL_AT(lowering, CALL_period_level, ir_int(property),
                                      lengths.address, lengths.count, levels.address, levels.count);
    release_numbers(lowering, lengths);
    release_numbers(lowering, levels);
    return value;
}

IrValue model_instants(Lowering *lowering, const Expr *times) {
    IrValue value;
    if (times->kind == EXPR_OPERATION) {
        ColumnName name = model_column_name(lowering, times);
        value = SIM_CALL_AT(lowering, CALL_data_instants, name.file, name.column);
        model_release_column_name(lowering, name);
    } else {
        RealList numbers = lower_numbers(lowering, (Expr *const[]){(Expr *)times}, 1);
        value = SIM_CALL_AT(lowering, CALL_instants, numbers.address, numbers.count);
        release_numbers(lowering, numbers);
    }
    return value;
}

static bool is_duration(AlgSimProperty property) {
    return property != ALGSIM_PROPERTY_COUNT && property != ALGSIM_PROPERTY_BATCH &&
           property != ALGSIM_PROPERTY_WIDTH && property != ALGSIM_PROPERTY_PRIORITY;
}

static bool is_trace(const Expr *expr) {
    return expr->kind == EXPR_DRAW && expr->distribution == ALGSIM_DISTRIBUTION_TRACE;
}

IrValue model_term(Lowering *lowering, const Expr *chain, size_t *index) {
    size_t i = *index;
    Expr *const *pair = &chain->operands.items[i];
    const Step *steps = chain->steps.items;
    IrValue end = lower_expression(lowering, pair[0]);
    if (i == chain->steps.count || steps[i].op != OPERATOR_SUBTRACT || !is_trace(pair[0]) ||
        !is_trace(pair[1]) || (i && steps[i - 1].op != OPERATOR_ADD))
        return end;
    ++*index;
    IrValue start = lower_expression(lowering, pair[1]);
    return SIM_CALL_AT(lowering, CALL_elapsed, ir_int(pair[0]->site), end, ir_int(pair[1]->site),
                       start);
}

IrValue model_sample(Lowering *lowering, const Expr *expr, AlgSimProperty property) {
    if (expr->kind == EXPR_SCHEDULE) return use_schedule(lowering, expr, property);
    if (expr->kind == EXPR_DRAW && expr->operands.items[0]->type.kind == TYPE_TEXT &&
        is_duration(property)) {
        IrValue value = lower_as_real(lowering, expr);
        SIM_CALL_AT(lowering, CALL_check_duration_data, ir_int(expr->site));
        return value;
    }
    if (expr->kind != EXPR_DRAW || expr->distribution != ALGSIM_DISTRIBUTION_NORMAL ||
        !is_duration(property))
        return lower_as_real(lowering, expr);
    IrValue mean = lower_as_real(lowering, expr->operands.items[0]);
    IrValue deviation = lower_as_real(lowering, expr->operands.items[1]);
    return SIM_CALL_AT(lowering, CALL_draw_normal_for, ir_int(expr->site), ir_int(property), mean,
                       deviation);
}

IrValue model_function(Lowering *lowering, const Formula *formula, const char *name,
                       AlgSimProperty property) {
    IrFunction *function =
        ir_function(lowering->module, name, IR_CALLBACK, IR_REAL, formula->expr->span.line);
    ModelLowering *state = model_state(lowering);
    IrValue described = state->index;
    state->index = ir_nothing();
    lower_begin(lowering, function, formula->function);
    lower_end(lowering, model_sample(lowering, formula->expr, property));
    state->index = described;
    return ir_symbol(&function->symbol);
}

IrValue model_start_value(Lowering *lowering, const Expr *expr) {
    lowering->code.line = expr->span.line;
    if (expr->kind == EXPR_SCHEDULE) return use_schedule(lowering, expr, ALGSIM_PROPERTY_COUNT);
    IrValue number = lower_as_real(lowering, expr);
    return SIM_CALL_AT(lowering, CALL_number, number);
}

IrValue model_per_use_value(Lowering *lowering, const Formula *formula, const char *name,
                            AlgSimProperty property) {
    const Expr *expr = formula->expr;
    lowering->code.line = expr->span.line;
    if (!formula->steady) {
        /* A schedule that follows variables still gives the model its periods. */
        if (expr->kind == EXPR_SCHEDULE && !formula->per_member) model_start_value(lowering, expr);
        IrValue function = model_function(lowering, formula, name, property);
        if (!formula->is_tree) return SIM_CALL_AT(lowering, CALL_function, function);
        IrValue tree = model_tree(lowering, expr);
        lowering->code.line = expr->span.line;
        return SIM_CALL_AT(lowering, CALL_expression, ir_int(property), tree, function);
    }
    return expr->kind == EXPR_DRAW ? use_distribution(lowering, expr, true)
                                   : model_start_value(lowering, expr);
}
