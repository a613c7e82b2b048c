/* The model's declarations as a whole: their names, the order in which they are checked, and those
 * too small to have a file of their own. */
#include "semantics/checker.h"

static void check_library(Checker *c, Identifier name) {
    if (!name_is(name.name, "algSim.h") && !name_is(name.name, "algSim"))
        ERROR(c, name.span, "biblioteca desconhecida: a única é \"algSim.h\"",
              "unknown library: the only one is \"algSim.h\"");
}

void declare_model_name(Checker *c, ModelDeclaration *declaration) {
    static const SymbolKind kinds[MODEL_KIND_COUNT] = {
        [MODEL_SOURCE] = SYMBOL_SOURCE,       [MODEL_POPULATION] = SYMBOL_SOURCE,
        [MODEL_CENTRE] = SYMBOL_CENTRE,       [MODEL_DRAWN] = SYMBOL_DRAWN,
        [MODEL_MEASURE] = SYMBOL_MEASURE,     [MODEL_RESULT] = SYMBOL_RESULT,
        [MODEL_SEMAPHORE] = SYMBOL_SEMAPHORE, [MODEL_CHANNEL] = SYMBOL_CHANNEL,
        [MODEL_TEAM] = SYMBOL_TEAM,           [MODEL_CLASS] = SYMBOL_CLASS};
    ModelKind kind = declaration->kind;
    ARENA_PUSH(c->arena, c->plan->by_kind[kind], declaration);
    /* If it is no setting, its uses were meant for a constant. */
    if (kind == MODEL_SETTING && !is_setting(declaration->name.name))
        declaration->name.name->damaged = true;
    if (kind == MODEL_LIBRARY) check_library(c, declaration->name);
    if (!kinds[kind]) return;
    declaration->symbol = new_model_symbol(c, kinds[kind], declaration->name, declaration);
    if (kind != MODEL_DRAWN) ARENA_PUSH(c->arena, c->plan->named, declaration);
}

Context enter_model(Checker *c, FunctionRole role, Formula *formula) {
    Function *function = NEW(c->arena, Function);
    *function = (Function){.kind = FUNCTION_MODEL, .result = TYPE_VOID};
    add_function(c, function, role);
    function->facts->formula = formula;
    if (formula) formula->function = function;

    Context before = c->at;
    c->at = (Context){.function = function,
                      .sees_ahead = true,
                      .has_index = before.has_index,
                      .has_batch = before.has_batch};
    c->top->in_subprogram = true;
    return before;
}

void leave_model(Checker *c, Context before) {
    c->top->in_subprogram = false;
    c->at = before;
}

/* TYPE_REAL leaves an integer as it is, and TYPE_VOID takes any scalar. */
void check_formula(Checker *c, Formula *formula, FunctionRole role, TypeKind type) {
    Context before = enter_model(c, role, formula);
    formula->function->span = formula->expr->span;
    formula->expr = type == TYPE_REAL   ? check_number(c, formula->expr)
                    : type == TYPE_VOID ? check_scalar(c, formula->expr)
                                        : check_as(c, formula->expr, type);
    leave_model(c, before);
}

static void check_drawn(Checker *c, ModelDeclaration *declaration) {
    set_subject(c, declaration->name.name->text, "");
    check_formula(c, &declaration->value, ROLE_INITIAL, TYPE_VOID);
    declaration->symbol->type = declaration->value.expr->type;
    declaration->symbol->storage = STORAGE_PROGRAM;
    c->plan->flags |= ALGSIM_MODEL_VARIES | ALGSIM_MODEL_ASSIGNS;
}

static void check_member_count(Checker *c, ModelDeclaration *declaration, double *centres) {
    double count = 1;
    Span span = declaration->name.span;
    if (declaration->count.expr) {
        set_subject(c, declaration->name.name->text, "[]");
        check_formula(c, &declaration->count, ROLE_START, TYPE_REAL);
        Expr *expr = declaration->count.expr;
        if (known_number(c, expr)) count = number_of(expr);
        if (!OBEYS(c, expr->span, rule_member_count, declaration->name.name->text, count))
            invalid(expr);
        if (is_invalid(expr)) return;
    }
    if (declaration->kind != MODEL_CENTRE || *centres > ALGSIM_MAX_CENTRES) return;
    *centres += count;
    if (*centres > ALGSIM_MAX_CENTRES)
        ERROR(c, span, "o modelo passa do limite de %d centros",
              "the model exceeds the limit of %d centres", ALGSIM_MAX_CENTRES);
}

/* What other code needs to know first: the types of sorteios and attributes, the sizes of arrays.
 */
void check_model_names(Checker *c) {
    double centres = 0;
    LIST_EACH (drawn, c->plan->by_kind[MODEL_DRAWN]) check_drawn(c, *drawn);
    set_subject(c, "filas", "");
    check_lines(c);
    LIST_EACH (declaration, c->plan->named) check_member_count(c, *declaration, &centres);
    LIST_EACH (declaration, c->plan->named) check_attribute_values(c, *declaration);
    LIST_EACH (declaration, c->plan->named) check_actions(c, *declaration);
}

static void check_level(Checker *c, Formula *level, FunctionRole role, const char *word,
                        Range range) {
    if (!level->expr) return;
    check_formula(c, level, role, TYPE_REAL);
    if (known_number(c, level->expr))
        OBEYS(c, level->expr->span, rule_range, word, range, number_of(level->expr));
}

static void check_result(Checker *c, ModelDeclaration *result) {
    Formula *value = &result->value;
    Context before = enter_model(c, ROLE_RESULT, value);
    c->at.has_index = result->count.expr;
    value->expr = check_measured(c, value->expr);
    leave_model(c, before);
}

void check_model(Checker *c) {
    check_settings(c);
    check_queue(c);
    LIST_EACH (each, c->plan->named) {
        ModelDeclaration *declaration = *each;
        Formula *value = &declaration->value;
        set_subject(c, declaration->name.name->text, "");
        switch (declaration->kind) {
        case MODEL_SEMAPHORE: check_level(c, value, ROLE_INITIAL, "semaforo", RANGE_COUNT); break;
        case MODEL_CHANNEL:
            check_level(c, value, ROLE_START, "capacidade", RANGE_COUNT_OR_INFINITE);
            break;
        case MODEL_RESULT: check_result(c, declaration); break;
        case MODEL_CLASS:
        case MODEL_MEASURE: break;
        default: check_properties(c, declaration);
        }
    }
    LIST_EACH (route, c->plan->by_kind[MODEL_ROUTE]) check_route(c, *route);
}

static void number_names(const ModelPlan *plan) {
    int next = plan->queue ? QUEUE_FIRST_LINE + (int)plan->queue->lines.count : 0;
    LIST_EACH (declaration, plan->named) (*declaration)->symbol->number = next++;
    LIST_EACH (stage, plan->stages) (*stage)->number = next++;
}

static void check_purpose(Checker *c) {
    const ModelPlan *plan = c->plan;
    const ModelDeclaration *first = plan->queue         ? plan->queue->declaration
                                    : plan->named.count ? plan->named.items[0]
                                                        : NULL;
    if (c->simulation && !first && !(plan->flags & ALGSIM_USES_PROCESSES))
        ERROR(c, c->simulation->span,
              "não há o que simular: declare um modelo, uma rede ou um processo",
              "there is nothing to simulate: declare a modelo, a network or a process");
    else if (!c->simulation && c->needs_results)
        ERROR(c, c->needs_results->span, "não há resultados: falta 'simule;' antes",
              "there are no results: 'simule;' is missing before this");
    else if (!c->simulation && first)
        WARNING(c, first->name.span, "o modelo nunca é simulado: falta 'simule;'",
                "the model is never simulated: 'simule;' is missing");
}

/* An array goes to a subprogram by reference. */
static void check_parameters_kept(Checker *c) {
    LIST_EACH (function, c->program->functions)
        LIST_EACH (use, (*function)->facts->uses)
            if (use->formal && use->assigns && use->variable->kind == SYMBOL_PARAMETER)
                ERROR(c, use->span,
                      "'%s' é um parâmetro, e não pode mudar, mas o subprograma atribui a '%s'",
                      "'%s' is a parameter, and cannot change, but the subprogram assigns '%s'",
                      use->variable->name->text, use->formal->name->text);
}

/* These need the effects. Most ask whether something is missing, which an earlier error may well
 * explain. */
void finish_model(Checker *c) {
    number_names(c->plan);
    check_parameters_kept(c);
    finish_queue(c);
    LIST_EACH (route, c->plan->by_kind[MODEL_ROUTE]) finish_route(c, *route);
    finish_classes(c);
    check_network(c);
    if (c->program->damaged) return;
    check_other_priorities(c);
    check_blocking(c);
    check_run_ends(c);
    check_purpose(c);
    doubt_decimal_commas(c);
    check_results_shown(c);
    if (c->simulation && !c->unit->error_count) check_processes_started(c);
}
