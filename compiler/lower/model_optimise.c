/* otimize: its clauses in; an AlgSimProblem, its procedures and the call that solves it out. */
#include "lower/model.h"
#include "semantics/effects.h"

static IrValue written(Lowering *lowering, const Expr *expr) {
    Unit *unit = lowering->unit;
    return model_string(lowering, source_text(&unit->source, &unit->arena, expr->span));
}

static void lower_variation(Lowering *lowering, const Stmt *stmt) {
    const Expr *target = stmt->target;
    const Symbol *symbol = target->symbol;
    IrValue lowest = lower_as_real(lowering, stmt->value);
    IrValue highest = lower_as_real(lowering, stmt->limit);
    IrValue step = model_real_or(lowering, stmt->step, 1);
    Place place = place_of(lowering, target);
    IrValue word = target->type.rank ? ir_int(0) : ir_address_value(&lowering->code, place.address);
    IrValue array =
        symbol->type.rank ? place_load(lowering, variable_place(lowering, symbol)) : ir_int(0);
    SIM_CALL_AT(lowering, CALL_vary, model_string(lowering, symbol->name->text),
                ir_int(target->type.kind == TYPE_REAL), word, array, ir_int(symbol->type.rank),
                lowest, highest, step);
}

/* 0 for a condition that is only true or false, with no measure of how nearly it is met. */
static int relation_of(const Expr *condition) {
    if (condition->kind != EXPR_COMPARE) return 0;
    TypeKind kind = condition->operands.items[0]->type.kind;
    if (kind != TYPE_INTEGER && kind != TYPE_REAL) return 0;
    switch (condition->steps.items->op) {
    case OPERATOR_LESS: return ALGSIM_RELATION_BELOW;
    case OPERATOR_LESS_EQUAL: return ALGSIM_RELATION_BELOW | ALGSIM_RELATION_EQUAL;
    case OPERATOR_EQUAL: return ALGSIM_RELATION_EQUAL;
    case OPERATOR_GREATER_EQUAL: return ALGSIM_RELATION_ABOVE | ALGSIM_RELATION_EQUAL;
    case OPERATOR_GREATER: return ALGSIM_RELATION_ABOVE;
    default: return 0;
    }
}

static int mirrored(int relation) {
    return (relation & ALGSIM_RELATION_EQUAL) |
           (relation & ALGSIM_RELATION_BELOW ? ALGSIM_RELATION_ABOVE : 0) |
           (relation & ALGSIM_RELATION_ABOVE ? ALGSIM_RELATION_BELOW : 0);
}

static void lower_requirement(Lowering *lowering, const Expr *condition, const Symbol *counter) {
    if (condition->kind == EXPR_AND) {
        LIST_EACH (part, condition->operands) lower_requirement(lowering, *part, counter);
        return;
    }
    int relation = relation_of(condition);
    IrValue value, bound;
    if (relation) {
        Expr *const *sides = condition->operands.items;
        bool bound_is_first = sides[0]->known;
        value = snapshot(lowering, lower_as_real(lowering, sides[bound_is_first]));
        bound = lower_as_real(lowering, sides[!bound_is_first]);
        if (bound_is_first) relation = mirrored(relation);
    } else {
        relation = ALGSIM_RELATION_ABOVE;
        value = lower_as_real(lowering, condition);
        bound = ir_real(0.5);
    }
    SIM_CALL(lowering, CALL_require, written(lowering, condition),
             counter ? model_string(lowering, counter->name->text) : ir_int(0),
             counter ? place_load(lowering, variable_place(lowering, counter)) : ir_int(0),
             ir_int(relation), value, bound);
}

void lower_clause(Lowering *lowering, const Stmt *stmt) {
    if (stmt->clause == CLAUSE_VARY) {
        lower_variation(lowering, stmt);
    } else if (stmt->clause == CLAUSE_REQUIRE) {
        lower_requirement(lowering, stmt->value, stmt->symbol);
    } else {
        IrValue value = lower_as_real(lowering, stmt->value);
        SIM_CALL_AT(lowering, CALL_objective, value);
    }
}

/* The calls that prepare a design come before all that is worked out from it. */
typedef enum DesignPhase { PHASE_VARY, PHASE_PREPARE, PHASE_BEFORE, PHASE_AFTER } DesignPhase;

static DesignPhase phase_of(const Function *function) {
    const Stmt *clause = clause_of(function->body->statements.items[0]);
    if (!clause) return PHASE_PREPARE;
    if (clause->clause == CLAUSE_VARY) return PHASE_VARY;
    return function->facts->effects & DOES(RESULTS) ? PHASE_AFTER : PHASE_BEFORE;
}

static IrValue procedure_of(Lowering *lowering, const Stmt *stmt, const char *name,
                            DesignPhase first, DesignPhase last) {
    IrFunction *procedure =
        ir_function(lowering->module, name, IR_CALLBACK, IR_VOID, stmt->span.line);
    lower_begin(lowering, procedure, stmt->functions.items[0]);
    for (DesignPhase phase = first; phase <= last; phase++)
        LIST_EACH (function, stmt->functions)
            if (phase_of(*function) == phase) lower_block(lowering, (*function)->body);
    lower_end(lowering, ir_nothing());
    return ir_symbol(&procedure->symbol);
}

#define FIELD(name) fields[offsetof(AlgSimProblem, name) / WORD]

void lower_optimisation(Lowering *lowering, const Stmt *stmt) {
    IrValue fields[sizeof(AlgSimProblem) / WORD];
    LIST_EACH (item, stmt->body->statements) {
        const Stmt *clause = clause_of(*item);
        if (!clause || clause->clause > CLAUSE_MAXIMISE) continue;
        FIELD(objective) = written(lowering, clause->value);
        FIELD(maximises) = ir_int(clause->clause == CLAUSE_MAXIMISE);
    }
    FIELD(vary) = procedure_of(lowering, stmt, "varie", PHASE_VARY, PHASE_VARY);
    FIELD(before) = procedure_of(lowering, stmt, "before", PHASE_PREPARE, PHASE_BEFORE);
    FIELD(after) = procedure_of(lowering, stmt, "after", PHASE_AFTER, PHASE_AFTER);
    SIM_CALL_AT(lowering, CALL_optimise,
                model_words(lowering, "problem", fields, COUNT_OF(fields)));
}
