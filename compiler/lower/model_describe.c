/* The program's `describe`: it draws the sorteios, declares the model's names in the order of their
 * numbers, and then gives the properties and the routes. */
#include "lower/model.h"
#include "model/rules.h"

#include <math.h>

/* A loop over the members of an array, which has at least one. It sets `indice`. */
typedef struct MemberLoop {
    IrValue count;
    IrBlock *top; /* NULL where the array is described as a whole */
} MemberLoop;

static MemberLoop begin_members(Lowering *lowering, const Symbol *array, bool one_by_one) {
    if (!one_by_one) return (MemberLoop){0};
    IrValue index = ir_temporary(lowering->code.function, IR_INT, "indice");
    IrValue count = SIM_CALL(lowering, CALL_member_count, model_name(array));
    ir_copy(&lowering->code, index, ir_int(1));
    model_state(lowering)->index = index;
    return (MemberLoop){count, start_loop(lowering)};
}

static IrValue current_member(Lowering *lowering, MemberLoop loop) {
    return loop.top ? model_state(lowering)->index : ir_int(ALGSIM_WHOLE);
}

static void end_members(Lowering *lowering, MemberLoop loop) {
    if (!loop.top) return;
    IrBuilder *code = &lowering->code;
    IrValue index = model_state(lowering)->index;
    IrBlock *after = lower_new_block(lowering);
    ir_copy(code, index, ir_binary(code, IR_OFFSET, index, ir_int(1)));
    ir_branch(code, IR_LE, index, loop.count, loop.top, after);
    ir_start(code, after);
    model_state(lowering)->index = ir_nothing();
}

static const char *function_name(Lowering *lowering, const ModelDeclaration *owner,
                                 const char *part) {
    return arena_printf(&lowering->unit->arena, "%s_%s", owner->name.name->text, part);
}

static IrValue class_name(Lowering *lowering, const ClassName *customers) {
    if (!customers->index.expr) return model_name(customers->symbol);
    IrValue member = model_index(lowering, customers->index.expr);
    return SIM_CALL_AT(lowering, CALL_source_member, model_name(customers->symbol), member);
}

/* A function finds its own `indice` as it runs, so one serves every member. */
static bool differs_by_member(const Formula *formula, bool per_use) {
    return formula->per_member && (!per_use || formula->steady || formula->is_tree);
}

static void describe_value(Lowering *lowering, const ModelDeclaration *owner,
                           const Property *property) {
    const Formula *formula = &property->value;
    bool per_use =
        (property_is_per_use(property->id) && !property->gives_instants) || formula->follows;
    bool one_by_one = differs_by_member(formula, per_use);
    LIST_EACH (customers, property->classes) one_by_one |= customers->index.per_member;
    one_by_one |= property->team.index.per_member;
    MemberLoop loop = begin_members(lowering, owner->symbol, one_by_one);
    IrValue value =
        per_use                    ? model_per_use_value(lowering, formula,
                                                         function_name(lowering, owner, property_words[property->id]),
                                                         property->id)
        : property->gives_instants ? model_instants(lowering, formula->expr)
                                   : model_start_value(lowering, formula->expr);
    if (property->id == ALGSIM_PROPERTY_SERVICE && formula->steady_trace)
        SIM_CALL(lowering, CALL_take_rows_on_arrival, value, ir_int(formula->steady_trace->site));
    IrValue name = model_name(owner->symbol), member = current_member(lowering, loop);
    const ClassName *team = &property->team;
    for (size_t i = 0; i < property->classes.count || i == 0; i++) {
        IrValue customers = property->classes.count
                                ? class_name(lowering, &property->classes.items[i])
                                : model_name(NULL);
        if (team->symbol)
            SIM_CALL(lowering, CALL_set_with, name, member, customers, model_name(team->symbol),
                     model_index(lowering, team->index.expr), value);
        else if (property->classes.count)
            SIM_CALL(lowering, CALL_set_for, name, member, ir_int(property->id), customers, value);
        else
            SIM_CALL(lowering, CALL_set, name, member, ir_int(property->id), value);
    }
    end_members(lowering, loop);
    if (property->id == ALGSIM_PROPERTY_SERVICE && formula->reads_in_order)
        SIM_CALL(lowering, CALL_serve_as_arrived, name);
}

static void describe_served(Lowering *lowering, const ModelDeclaration *team,
                            const Property *property) {
    LIST_EACH (centre, property->classes) {
        MemberLoop loop = begin_members(lowering, team->symbol, centre->index.per_member);
        IrValue served = model_index(lowering, centre->index.expr);
        SIM_CALL_AT(lowering, CALL_team_serves, model_name(team->symbol),
                    current_member(lowering, loop), model_name(centre->symbol), served);
        end_members(lowering, loop);
    }
}

static void give_attribute(Lowering *lowering, IrValue source, const CustomerAttribute *attribute,
                           IrValue value) {
    SIM_CALL(lowering, CALL_give_attribute, source, ir_int(attribute->slot),
             model_string(lowering, attribute->name->text), value);
}

static void describe_attribute(Lowering *lowering, const ModelDeclaration *source,
                               const Property *property) {
    const Name *name = property->name.name;
    MemberLoop loop =
        begin_members(lowering, source->symbol, differs_by_member(&property->value, true));
    IrValue value =
        model_per_use_value(lowering, &property->value, function_name(lowering, source, name->text),
                            ALGSIM_PROPERTY_COUNT);
    IrValue owner = model_name(source->symbol);
    if (loop.top)
        owner = SIM_CALL_AT(lowering, CALL_source_member, owner, current_member(lowering, loop));
    give_attribute(lowering, owner, name->attribute, value);
    end_members(lowering, loop);
}

/* cliente.numero is every source's first attribute, so that the others may read it. */
static void number_customers(Lowering *lowering, const ModelPlan *plan) {
    IrValue next =
        SIM_CALL_AT(lowering, CALL_function, runtime_address(lowering->module, CALL_next_customer));
    if (plan->queue) give_attribute(lowering, ir_int(QUEUE_SOURCE), plan->numbering, next);
    LIST_EACH (each, plan->named)
        if ((*each)->symbol->kind == SYMBOL_SOURCE)
            give_attribute(lowering, model_name((*each)->symbol), plan->numbering, next);
}

static void describe_action(Lowering *lowering, const ModelDeclaration *centre,
                            const Property *property) {
    IrFunction *action = ir_function(lowering->module, function_name(lowering, centre, "ao_sair"),
                                     IR_CALLBACK, IR_VOID, property->name.span.line);
    lower_begin(lowering, action, property->value.function);
    lower_block(lowering, property->action);
    lower_end(lowering, ir_nothing());
    SIM_CALL(lowering, CALL_on_leaving, model_name(centre->symbol), ir_symbol(&action->symbol));
}

void model_describe_properties(Lowering *lowering, const ModelDeclaration *declaration) {
    IrValue name = model_name(declaration->symbol);
    LIST_EACH (each, declaration->properties) {
        const Property *property = *each;
        lowering->code.line = property->name.span.line;
        switch (property->kind) {
        case PROPERTY_VALUE: describe_value(lowering, declaration, property); break;
        case PROPERTY_ATTRIBUTE: describe_attribute(lowering, declaration, property); break;
        case PROPERTY_SERVES: describe_served(lowering, declaration, property); break;
        case PROPERTY_ACTION: describe_action(lowering, declaration, property); break;
        }
    }
    lowering->code.line = declaration->span.line;
    model_describe_uses(lowering, declaration, name);
    LIST_EACH (user, declaration->users)
        SIM_CALL(lowering, CALL_used_by, name, model_string(lowering, (*user)->symbol->name->text));
}

static void declare_name(Lowering *lowering, const ModelDeclaration *declaration) {
    lowering->code.line = declaration->span.line;
    const char *text = declaration->name.name->text;
    IrValue name = model_string(lowering, text), value;
    IrValue count = model_real_or(lowering, declaration->count.expr, NAN);
    switch (declaration->kind) {
    case MODEL_SOURCE:
    case MODEL_POPULATION:
        SIM_CALL_AT(lowering, CALL_source_array, name, count,
                    ir_int(declaration->kind == MODEL_POPULATION));
        break;
    case MODEL_CENTRE:
        if (declaration->count.expr)
            SIM_CALL_AT(lowering, CALL_centre_array, name, count);
        else
            SIM_CALL_AT(lowering, CALL_centre, name);
        break;
    case MODEL_TEAM: SIM_CALL_AT(lowering, CALL_team, name, count); break;
    case MODEL_CLASS: SIM_CALL_AT(lowering, CALL_class, name); break;
    case MODEL_MEASURE:
        SIM_CALL_AT(lowering, CALL_measure_array, name, count, ir_int(declaration->over_time));
        break;
    case MODEL_RESULT:
        value = model_function(lowering, &declaration->value, text, ALGSIM_PROPERTY_COUNT);
        SIM_CALL_AT(lowering, CALL_result_array, name, count, value);
        break;
    case MODEL_SEMAPHORE:
        value = lower_as_real(lowering, declaration->value.expr);
        SIM_CALL_AT(lowering, CALL_semaphore, name, count, value);
        break;
    default:
        value = model_real_or(lowering, declaration->value.expr, INFINITY);
        SIM_CALL_AT(lowering, CALL_channel, name, count, value);
    }
}

static IrValue describe_target(Lowering *lowering, const Expr *expr) {
    lowering->code.line = expr->span.line;
    if (expr->kind == EXPR_EXIT) return SIM_CALL_AT(lowering, CALL_to_exit, ir_int(expr->lost));
    bool computed = is_computed(expr);
    if (expr->kind == EXPR_PLACE && !computed) {
        IrValue member = model_member_index(lowering, expr);
        return SIM_CALL_AT(lowering, CALL_to, model_name(expr->symbol), member);
    }
    IrValue selector;
    if (computed) {
        IrValue pick = model_function(lowering, expr->pick, "rota_destino", ALGSIM_PROPERTY_COUNT);
        selector = SIM_CALL_AT(lowering, CALL_to_computed, pick);
    } else {
        selector = SIM_CALL_AT(lowering, CALL_to_selector, ir_int(expr->selector));
    }
    if (expr->kind == EXPR_PLACE) {
        IrValue members =
            SIM_CALL_AT(lowering, CALL_to, model_name(expr->symbol), ir_int(ALGSIM_WHOLE));
        SIM_CALL(lowering, CALL_add_option, selector, members, ir_real(0));
        return selector;
    }
    LIST_EACH (each, expr->operands) {
        const Expr *option = *each;
        bool weighed = option->kind == EXPR_OPTION;
        IrValue target = describe_target(lowering, weighed ? option->operands.items[0] : option);
        IrValue chance =
            model_real_or(lowering, weighed && !computed ? option->operands.items[1] : NULL, 0);
        SIM_CALL(lowering, CALL_add_option, selector, target, chance);
    }
    return selector;
}

static void describe_route(Lowering *lowering, const ModelDeclaration *route) {
    lowering->code.line = route->span.line;
    MemberLoop loop = begin_members(lowering, route->origins.items[0]->symbol, route->per_member);
    SIM_CALL_AT(lowering, CALL_route);
    LIST_EACH (each, route->origins) {
        const Expr *origin = *each;
        IrValue member =
            loop.top ? current_member(lowering, loop) : model_member_index(lowering, origin);
        SIM_CALL(lowering, CALL_route_from, model_name(origin->symbol), member,
                 ir_int(origin->outlet));
    }
    LIST_EACH (customers, route->classes)
        SIM_CALL(lowering, CALL_route_for, class_name(lowering, customers));
    if (route->value.expr) {
        IrValue condition =
            model_function(lowering, &route->value, "rota_se", ALGSIM_PROPERTY_COUNT);
        SIM_CALL(lowering, CALL_route_if, condition);
    }
    LIST_EACH (destination, route->items) {
        IrValue target = describe_target(lowering, *destination);
        SIM_CALL(lowering, CALL_route_to, target);
    }
    end_members(lowering, loop);
}

static void declare_names(Lowering *lowering, const ModelPlan *plan) {
    if (plan->queue) model_declare_queue(lowering, plan->queue);
    LIST_EACH (declaration, plan->named) {
        declare_name(lowering, *declaration);
        if ((*declaration)->reads_trace)
            SIM_CALL(lowering, CALL_may_end, model_name((*declaration)->symbol));
    }
    LIST_EACH (stage, plan->stages) {
        IrValue process = model_process(lowering, (*stage)->function);
        lowering->code.line = (*stage)->span.line;
        SIM_CALL_AT(lowering, CALL_stage, process);
    }
    LIST_EACH (attribute, plan->attributes)
        if (!(*attribute)->source && !(*attribute)->is_class)
            give_attribute(lowering, model_name(NULL), *attribute, ir_int(0));
    LIST_EACH (change, plan->class_changes)
        SIM_CALL(lowering, CALL_may_change_class, model_name(change->place), model_name(change->to),
                 ir_int(change->always));
    if (plan->numbering) number_customers(lowering, plan);
    if (plan->closes) SIM_CALL(lowering, CALL_may_end, model_name(NULL));
}

IrValue model_describe_function(Lowering *lowering) {
    const Program *program = lowering->unit->program;
    const ModelPlan *plan = program->model;
    if (!plan->queue && !plan->named.count && !(plan->flags & ALGSIM_USES_PROCESSES))
        return ir_int(0);
    IrFunction *describe =
        ir_function(lowering->module, "describe", IR_CALLBACK, IR_VOID, program->name.span.line);
    lower_begin(lowering, describe, NULL);
    LIST_EACH (drawn, plan->by_kind[MODEL_DRAWN])
        lower_statement(lowering, &(Stmt){STMT_VARIABLE, (*drawn)->span, (*drawn)->symbol,
                                          .value = (*drawn)->value.expr});
    declare_names(lowering, plan);
    LIST_EACH (declaration, plan->named) model_describe_properties(lowering, *declaration);
    LIST_EACH (route, plan->by_kind[MODEL_ROUTE]) describe_route(lowering, *route);
    LIST_EACH (draw, plan->drawn_by_code) {
        lowering->code.line = (*draw)->span.line;
        SIM_CALL(lowering, CALL_drawn_by_code, model_tree(lowering, *draw));
    }
    LIST_EACH (draw, plan->drawn_once) {
        lowering->code.line = (*draw)->span.line;
        SIM_CALL(lowering, CALL_drawn_once, model_tree(lowering, *draw));
    }
    LIST_EACH (hold, plan->random_holds) {
        IrValue time = lower_as_real(lowering, hold->time),
                count = lower_as_real(lowering, hold->count);
        SIM_CALL(lowering, CALL_random_hold, time, count, ir_int(hold->time->span.line));
    }
    lower_end(lowering, ir_nothing());
    return ir_symbol(&describe->symbol);
}
