/* otimize and its clauses. Each clause becomes a function of its own, which the library runs on a
 * copy of the variables for every design. */
#include "semantics/checker.h"

static void check_variation(Checker *c, Stmt *stmt) {
    stmt->target = check_expr(c, stmt->target);
    Symbol *variable = assignable(c, stmt->target);
    TypeKind kind = variable ? stmt->target->type.kind : TYPE_ERROR;
    if (variable && (stmt->target->kind == EXPR_FIELD || stmt->target->kind == EXPR_ITEM)) {
        ERROR(c, stmt->target->span,
              "varie aceita uma variável ou um vetor, e não um campo nem um item de lista",
              "varie takes a variable or an array, and not a field or an item of a list");
    } else if (variable && !is_numeric(kind)) {
        ERROR(c, stmt->target->span,
              "varie só aceita inteiros e reais; para uma escolha, varie um inteiro de 0 ate 1",
              "varie takes only integers and reals; for a choice, vary an integer from 0 to 1");
    } else if (kind == TYPE_REAL && !stmt->step) {
        ERROR(c, stmt->span, "'%s' é real, e precisa de um passo, como 'passo 0.1'",
              "'%s' is real, and needs a step, such as 'passo 0.1'", variable->name->text);
    }
    if (variable)
        note_variable(c, (Use){.span = stmt->span, .variable = variable, .assigns = true});

    if (kind != TYPE_INTEGER) kind = TYPE_REAL;
    stmt->value = check_as(c, stmt->value, kind);
    stmt->limit = check_as(c, stmt->limit, kind);
    if (stmt->step) stmt->step = check_as(c, stmt->step, kind);
    if (stmt->value->known && stmt->limit->known && number_of(stmt->value) > number_of(stmt->limit))
        ERROR(c, stmt->limit->span, "o limite de cima fica abaixo do de baixo",
              "the upper limit is below the lower one");
    if (stmt->step && stmt->step->known && !(number_of(stmt->step) > 0))
        ERROR(c, stmt->step->span, "o passo deve ser positivo", "the step must be positive");
}

void check_clause(Checker *c, Stmt *stmt) {
    if (stmt->clause == CLAUSE_VARY)
        check_variation(c, stmt);
    else if (stmt->clause == CLAUSE_REQUIRE)
        stmt->value = check_as(c, stmt->value, TYPE_LOGICAL);
    else
        stmt->value = check_number(c, stmt->value);
}

static void check_parts(Checker *c, const Stmt *stmt) {
    const Stmt *objective = NULL;
    bool varies = false;
    LIST_EACH (item, stmt->body->statements) {
        const Stmt *clause = clause_of(*item);
        if (!clause || clause->clause == CLAUSE_REQUIRE) continue;
        if (clause->clause == CLAUSE_VARY) {
            varies = true;
        } else if (objective) {
            ERROR(c, clause->span,
                  "otimize tem um só objetivo; some os dois com pesos, ou limite um com exija",
                  "otimize has one objective; add the two with weights, or bound one with exija");
        } else {
            objective = clause;
        }
    }
    if (c->program->damaged) return;
    if (!objective)
        ERROR(c, stmt->span, "falta o objetivo, como 'minimize custo;' ou 'maximize lucro;'",
              "the objective is missing, such as 'minimize custo;' or 'maximize lucro;'");
    if (!varies)
        ERROR(c, stmt->span, "falta o que variar, como 'varie k de 1 ate 10;'",
              "nothing is varied; add a line such as 'varie k de 1 ate 10;'");
}

void check_optimisation(Checker *c, Stmt *stmt) {
    Function *outside = c->at.function;
    if (outside->kind != FUNCTION_MAIN && !c->program->misshapen) {
        ERROR(c, stmt->span, "otimize só pode ficar no programa principal, fora dos subprogramas",
              "otimize can only stand in the main program, outside subprograms");
        return;
    }
    check_parts(c, stmt);
    LIST_EACH (item, stmt->body->statements) {
        const Stmt *clause = clause_of(*item);
        Function *function = NEW(c->arena, Function);
        *function = (Function){.kind = FUNCTION_MODEL, .span = (*item)->span, .result = TYPE_VOID};
        function->body = NEW(c->arena, Block);
        ARENA_PUSH(c->arena, function->body->statements, *item);
        add_function(c, function,
                     clause && clause->clause != CLAUSE_VARY ? ROLE_CRITERION : ROLE_DESIGN);
        ARENA_PUSH(c->arena, stmt->functions, function);
        c->at.function = function;
        check_statements(c, function->body);
        c->at.function = outside;
    }
}

static bool model_reads(const Checker *c, const Symbol *variable) {
    LIST_EACH (function, c->program->functions) {
        const Facts *facts = (*function)->facts;
        if (!facts->in_run && !facts->in_setting) continue;
        LIST_EACH (use, facts->uses)
            if (use->variable == variable) return true;
    }
    return false;
}

/* What the main program worked out from a variable, or passed to a process, stays as it was. A call
 * among the clauses may carry the variable to the model in any way, and so silences this. */
void check_varied_variables(Checker *c) {
    bool reads_metrics = false;
    LIST_EACH (function, c->program->functions) {
        const Facts *facts = (*function)->facts;
        if (facts->role == ROLE_DESIGN && !clause_of((*function)->body->statements.items[0]))
            return;
        reads_metrics |= facts->role == ROLE_CRITERION && facts->effects & DOES(RESULTS);
    }
    LIST_EACH (function, c->program->functions) {
        if (!reads_metrics || (*function)->facts->role != ROLE_DESIGN) continue;
        const Expr *target = clause_of((*function)->body->statements.items[0])->target;
        if (is_invalid(target) || (target->kind != EXPR_VARIABLE && target->kind != EXPR_ELEMENT) ||
            model_reads(c, target->symbol))
            continue;
        WARNING(c, target->span,
                "o modelo não lê '%s', e variá-la não muda as métricas; calcule o que depende "
                "dela em um procedimento, e chame-o dentro de otimize",
                "the model does not read '%s', so varying it changes no metric; work out what "
                "depends on it in a procedure, and call that inside otimize",
                target->symbol->name->text);
    }
}
