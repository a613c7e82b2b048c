/* One `rota` statement: its origins, destinations, classes and condition. */
#include "algsim/model.h"
#include "semantics/checker.h"

#define AS_WORD(id, word) word,
static const char *const selector_words[] = {ALGSIM_SELECTORS(AS_WORD)};

static bool is_exit(const Checker *c, const Expr *expr) {
    return is_special(c, expr, WORD_EXIT) || is_special(c, expr, WORD_LOSS);
}

static Expr *check_stage(Checker *c, Expr *place) {
    Symbol *symbol = place->kind == EXPR_PLACE ? place->symbol : NULL;
    if (!symbol || symbol->kind != SYMBOL_PROCESS) return place;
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
    Expr *place = check_place(c, expr->operands.items[0], KIND(CENTRE), true);
    if (is_invalid(place)) return place;
    place->outlet = outlet;
    AlgSimProperty cause =
        outlet == ALGSIM_OUTLET_LOST ? ALGSIM_PROPERTY_CAPACITY : ALGSIM_PROPERTY_PATIENCE;
    if (!find_property(place->symbol->declaration, cause) && !c->program->damaged)
        WARNING(c, expr->span, "ninguém segue esta rota, pois '%s' não tem %s",
                "nobody takes this route, since '%s' has no %s", place->name->text,
                property_words[cause]);
    return place;
}

static bool is_whole_array(const Expr *place) {
    return place->kind == EXPR_PLACE && place->symbol->declaration &&
           place->symbol->declaration->count.expr && !place->operands.count;
}

static Expr *check_destination(Checker *c, Expr *expr, const Expr *within);

static Expr *check_choice(Checker *c, Expr *choice) {
    LIST(double) chances = {0};
    LIST_EACH (each, choice->operands) {
        Expr *option = *each, **parts = option->operands.items;
        parts[0] = check_destination(c, parts[0], choice);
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
    if (chances.count == choice->operands.count)
        OBEYS(c, choice->span, rule_probabilities, chances.items, chances.count);
    return typed(choice, TYPE_VOID);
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
            *member = check_stage(c, check_place(c, *member, kinds, true));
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
    expr = check_stage(c, check_place(c, expr, KIND(CENTRE) | KIND(PROCESS), true));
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

void check_route(Checker *c, ModelDeclaration *route) {
    Context before = enter_model(c, ROLE_START, NULL);
    bool unknown = false;
    LIST_EACH (origin, route->origins) {
        *origin = check_origin(c, *origin);
        unknown |= is_invalid(*origin);
    }
    bool from_array = route->origins.count == 1 && is_whole_array(route->origins.items[0]);
    c->at.has_index = from_array || unknown;
    check_destinations(c, route);
    LIST_EACH (use, c->at.function->facts->uses) {
        route->per_member |= (use->effects & DOES(INDEX)) != 0;
        if (use->effects & DOES(DRAWS))
            WARNING(c, use->span,
                    "isto é sorteado uma vez por replicação, e não para cada cliente; veja "
                    "aleatorio(...) e sorteio",
                    "this is drawn once per replication, and not for each customer; see "
                    "aleatorio(...) and sorteio");
    }
    check_classes(c, route->classes);
    leave_model(c, before);

    c->at.has_index = from_array || unknown;
    if (route->value.expr) check_formula(c, &route->value, ROLE_CUSTOMER, TYPE_LOGICAL);
    c->at.has_index = false;
    c->program->damaged |= unknown;
}
