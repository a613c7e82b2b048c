/* One `rota` statement: its origins, destinations, classes and condition. */
#include "algsim/model.h"
#include "semantics/checker.h"

#define AS_WORD(id, word, english) word,
static const char *const selector_words[] = {ALGSIM_SELECTORS(AS_WORD)};

static bool is_exit(const Checker *c, const Expr *expr) {
    return is_special(c, expr, WORD_EXIT) || is_special(c, expr, WORD_LOSS);
}

static Expr *check_stage(Checker *c, Expr *place) {
    Symbol *symbol = place->kind == EXPR_PLACE ? place->symbol : NULL;
    if (!symbol || symbol->kind != SYMBOL_PROCESS) return refuse_object_as_centre(c, place);
    if (symbol->function->arguments.count) {
        ERROR(c, place->span, "só um processo sem argumentos pode ficar numa rota; use atributos",
              "only a process without arguments can stand in a route; use attributes");
        return invalid(place);
    }
    if (symbol->number < 0) ARENA_PUSH(c->arena, c->plan->stages, symbol);
    symbol->number = 0; /* until the names are numbered */
    return place;
}

static Expr *check_origin(Checker *c, Expr *expr) {
    if (is_exit(c, expr)) {
        ERROR(c, expr->span, "nenhuma rota pode sair de '%s'", "no route can leave '%s'",
              expr->name->text);
        return invalid(expr);
    }
    if (expr->kind != EXPR_MEMBER)
        return check_stage(c,
                           check_place(c, expr, KIND(SOURCE) | KIND(CENTRE) | KIND(PROCESS), true));

    static const char *const outlets[] = {[ALGSIM_OUTLET_SERVED] = "",
                                          [ALGSIM_OUTLET_LOST] = "perdidos",
                                          [ALGSIM_OUTLET_ABANDONED] = "desistencias"};
    Guess name = {.wanted = expr->name};
    int outlet = find_word(&name, outlets, COUNT_OF(outlets));
    if (outlet < 0) {
        ERROR(c, expr->span,
              "uma rota sai de um centro, de centro.perdidos ou de centro.desistencias",
              "a route leaves a centre, centre.perdidos or centre.desistencias");
        return invalid(expr);
    }
    Expr *place =
        refuse_object_as_centre(c, check_place(c, expr->operands.items[0], KIND(CENTRE), true));
    if (is_invalid(place)) return place;
    place->outlet = outlet;
    AlgSimProperty cause =
        outlet == ALGSIM_OUTLET_LOST ? ALGSIM_PROPERTY_CAPACITY : ALGSIM_PROPERTY_PATIENCE;
    bool is_interrupted = outlet == ALGSIM_OUTLET_LOST &&
                          find_property(place->symbol->declaration, ALGSIM_PROPERTY_INTERRUPTED);
    if (!find_property(place->symbol->declaration, cause) && !is_interrupted &&
        !c->program->damaged)
        ERROR(c, expr->span, "ninguém segue esta rota, pois '%s' não tem %s",
              "nobody takes this route, since '%s' has no %s", place->name->text,
              property_words[cause]);
    return place;
}

static bool is_whole_array(const Expr *place) {
    return place->kind == EXPR_PLACE && place->symbol->declaration &&
           place->symbol->declaration->count.expr && !place->operands.count;
}

/* An index is code of its own, since it may turn out to be needed for each customer. */
static Expr *check_target(Checker *c, Expr *expr, unsigned kinds) {
    if (expr->kind != EXPR_SUBSCRIPT) return check_stage(c, check_place(c, expr, kinds, true));
    Formula *pick = NEW(c->arena, Formula);
    Context before = enter_model(c, ROLE_CUSTOMER, pick);
    expr = check_place(c, expr, kinds, true);
    leave_model(c, before);
    if (is_invalid(refuse_object_as_centre(c, expr))) return expr;
    pick->expr = expr->operands.items[0];
    expr->pick = pick;
    return expr;
}

static Expr *check_destination(Checker *c, Expr *expr, const Expr *within);

/* discreta([1, 2, ...], [chances]) */
static Expr *draw_option(Checker *c, const Expr *choice) {
    Expr *draw = NEW(c->arena, Expr), *lists = NEW_ARRAY(c->arena, Expr, 2);
    *draw = (Expr){EXPR_DRAW,
                   choice->span,
                   {TYPE_REAL, 0},
                   .distribution = ALGSIM_DISTRIBUTION_DISCRETE,
                   .site = new_site(c)};
    for (int i = 0; i < 2; i++) {
        lists[i] = (Expr){EXPR_LIST, choice->span, .type = {TYPE_REAL, 1}};
        ARENA_PUSH(c->arena, draw->operands, &lists[i]);
    }
    LIST_EACH (option, choice->operands) {
        Expr *number = new_number(c, (double)lists[0].operands.count + 1, choice->span);
        ARENA_PUSH(c->arena, lists[0].operands, number);
        ARENA_PUSH(c->arena, lists[1].operands, (*option)->operands.items[1]);
    }
    note_effects(c, choice->span, DOES(DRAWS));
    return draw;
}

static Expr *check_choice(Checker *c, Expr *choice) {
    LIST(double) chances = {0};
    LIST_EACH (option, choice->operands)
        (*option)->operands.items[0] = check_destination(c, (*option)->operands.items[0], choice);
    Formula *pick = NEW(c->arena, Formula);
    Context before = enter_model(c, ROLE_CUSTOMER, pick);
    LIST_EACH (each, choice->operands) {
        Expr *option = *each, **parts = option->operands.items;
        if (option->operands.count < 2) {
            ERROR(c, option->span, "falta a probabilidade, como em {a: 0.3, b: 0.7}",
                  "the probability is missing, as in {a: 0.3, b: 0.7}");
            invalid(option);
            continue;
        }
        parts[1] = check_number(c, parts[1]);
        if (known_number(c, parts[1])) ARENA_PUSH(c->arena, chances, number_of(parts[1]));
        typed(option, TYPE_VOID);
    }
    bool known = chances.count == choice->operands.count;
    if (known) OBEYS(c, choice->span, rule_probabilities, chances.items, chances.count);
    if (!is_invalid(typed(choice, TYPE_VOID)) && !known) {
        pick->expr = draw_option(c, choice);
        choice->pick = pick;
    }
    leave_model(c, before);
    return choice;
}

static Expr *check_selector(Checker *c, Expr *expr, const Expr *within) {
    Guess name = {.wanted = expr->name};
    int selector = find_word(&name, selector_words, ALGSIM_SELECTOR_COUNT);
    if (selector < 0) {
        ERROR(c, expr->span, "'%s' não é um seletor (aleatorio, rodizio, menor_fila, serie, todos)",
              "'%s' is not a selector (aleatorio, rodizio, menor_fila, serie, todos)",
              expr->name->text);
        if (expr->name->symbol && expr->name->symbol->kind == SYMBOL_PROCESS)
            FIX(c, "; numa rota, um processo vai sem parênteses",
                "; in a route, a process goes without parentheses");
        else if (expr->name->symbol && expr->name->symbol->kind == SYMBOL_CENTRE)
            FIX(c,
                "; um índice vai entre colchetes, e uma probabilidade assim: {%s: 0.3, saida: 0.7}",
                "; an index goes in brackets, and a probability like this: {%s: 0.3, saida: 0.7}",
                expr->name->text);
        else
            diagnostic_suggest(c->unit, &name);
        return invalid(expr);
    }
    if (within && (selector == ALGSIM_SELECTOR_SERIES || selector == ALGSIM_SELECTOR_ALL)) {
        ERROR(c, expr->span,
              "%s(...) não pode ficar entre chaves; só aleatorio, rodizio e menor_fila",
              "%s(...) cannot stand in braces; only aleatorio, rodizio and menor_fila",
              expr->name->text);
        return invalid(expr);
    }
    if (!check_arity(c, expr, 1, -1, "centro, ...")) return expr;
    expr->kind = EXPR_SELECTOR;
    expr->selector = (AlgSimSelector)selector;
    bool needs_centres = selector == ALGSIM_SELECTOR_SHORTEST || selector == ALGSIM_SELECTOR_ALL;
    unsigned kinds = KIND(CENTRE) | (needs_centres ? 0 : KIND(PROCESS));
    LIST_EACH (member, expr->operands) {
        if (!is_exit(c, *member)) {
            *member = check_target(c, *member, kinds);
            continue;
        }
        ERROR(c, (*member)->span,
              "um seletor recebe centros; para sair, use chaves: {a: 0.5, %s: 0.5}",
              "a selector takes centres; to leave, use braces: {a: 0.5, %s: 0.5}",
              (*member)->name->text);
        invalid(*member);
    }
    return typed(expr, TYPE_VOID);
}

static Expr *check_destination(Checker *c, Expr *expr, const Expr *within) {
    if (expr->kind == EXPR_SELECTOR) return check_choice(c, expr);
    if (expr->kind == EXPR_APPLY) return check_selector(c, expr, within);
    if (is_exit(c, expr)) {
        expr->lost = is_special(c, expr, WORD_LOSS);
        expr->kind = EXPR_EXIT;
        return typed(expr, TYPE_VOID);
    }
    expr = check_target(c, expr, KIND(CENTRE) | KIND(PROCESS));
    if (!is_whole_array(expr)) return expr;
    ERROR(
        c, expr->span,
        "'%s' é um vetor de centros: dê um índice, ou use aleatorio, rodizio, menor_fila, serie "
        "ou todos",
        "'%s' is an array of centres: give an index, or use aleatorio, rodizio, menor_fila, serie "
        "or todos",
        expr->name->text);
    return invalid(expr);
}

static void check_destinations(Checker *c, ModelDeclaration *route) {
    const Expr *previous = NULL;
    LIST_EACH (item, route->items) {
        *item = check_destination(c, *item, NULL);
        c->program->damaged |= is_invalid(*item);
        if (previous && previous->kind == EXPR_EXIT) {
            ERROR(c, (*item)->span, "nada pode vir depois de '%s'", "nothing can come after '%s'",
                  previous->name->text);
            c->program->damaged = true;
        }
        previous = *item;
    }
}

static const char *first_name(const Expr *expr) {
    while (expr->kind != EXPR_NAME && expr->operands.count) expr = expr->operands.items[0];
    return expr->kind == EXPR_NAME ? expr->name->text : "";
}

static bool check_origins(Checker *c, ModelDeclaration *route) {
    Context before = enter_model(c, ROLE_START, NULL);
    bool unknown = false;
    LIST_EACH (origin, route->origins) {
        *origin = check_origin(c, *origin);
        unknown |= is_invalid(*origin);
    }
    LIST_EACH (use, c->at.function->facts->uses)
        if ((use->effects & (DOES(DRAWS) | DOES(IN_ORDER))) == DOES(DRAWS))
            ERROR(c, use->span,
                  "a origem de uma rota seria sorteada uma só vez por replicação; se é de "
                  "propósito, use sorteio",
                  "a route's origin would be drawn just once per replication; if you mean it, use "
                  "sorteio");
    leave_model(c, before);
    return !unknown;
}

void check_route(Checker *c, ModelDeclaration *route) {
    set_subject(c, "rota", first_name(route->origins.items[0]));
    if (route->items.count) c->subject = extend_key(c->subject, first_name(route->items.items[0]));
    bool unknown = !check_origins(c, route);
    c->at.has_index =
        unknown || (route->origins.count == 1 && is_whole_array(route->origins.items[0]));
    c->at.in_route = true;
    check_destinations(c, route);
    check_classes(c, route->classes);
    if (route->value.expr) check_formula(c, &route->value, ROLE_CUSTOMER, TYPE_LOGICAL);
    c->at.has_index = c->at.in_route = false;
    c->program->damaged |= unknown;
}

static void finish_destination(Checker *c, ModelDeclaration *route, const Expr *expr) {
    if (expr->kind == EXPR_OPTION) expr = expr->operands.items[0];
    if (expr->kind != EXPR_PLACE && expr->kind != EXPR_SELECTOR) return;
    route->per_member |= expr->pick && expr->pick->per_member && !is_computed(expr);
    if (expr->kind == EXPR_PLACE) return;
    LIST_EACH (option, expr->operands) finish_destination(c, route, *option);
}

void finish_route(Checker *c, ModelDeclaration *route) {
    LIST_EACH (customers, route->classes) route->per_member |= customers->index.per_member;
    LIST_EACH (destination, route->items) finish_destination(c, route, *destination);
}
