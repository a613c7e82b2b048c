/* The model's names inside expressions, and what follows their dot: metrics, states, attributes. */
#include "semantics/checker.h"

#include <stdlib.h>
#include <string.h>

#define AS_WORD(id, word, english, owners) word,
#define AS_OWNERS(id, word, english, owners) owners,
static const char *const state_words[] = {ALGSIM_STATES(AS_WORD)};
static const char *const state_owners[] = {ALGSIM_STATES(AS_OWNERS)};
static const char *const metric_owners[] = {ALGSIM_METRICS(AS_OWNERS)};

static const char *kinds_text(Checker *c, unsigned kinds) {
    const char *text = NULL;
    for (kinds &= ~(KIND(LINE) | KIND(CLASS)); kinds; kinds &= kinds - 1) {
        const char *noun = symbol_noun(c, (SymbolKind)__builtin_ctz(kinds));
        const char *joint = kinds & (kinds - 1) ? ", " : TR(c->unit->language, " ou ", " or ");
        text = text ? arena_printf(c->arena, "%s%s%s", text, joint, noun) : noun;
    }
    return text;
}

static Symbol *find_symbol(Checker *c, Identifier name, unsigned kinds) {
    Symbol *symbol = lookup(c, name.name, name.span);
    if (symbol && kinds >> symbol->kind & 1) return symbol;
    if (!symbol) {
        Guess meant = {.wanted = name.name};
        static const char *const owners[] = {"cliente", "rede"}, *const exits[] = {"saida",
                                                                                   "perda"};
        if (kinds & KIND(RESULT)) find_word(&meant, owners, COUNT_OF(owners));
        if (kinds & KIND(PROCESS)) find_word(&meant, exits, COUNT_OF(exits));
        report_undeclared(c, name.span, meant);
    } else if (!name.name->damaged) {
        ERROR(c, name.span, "esperava %s, mas '%s' é %s", "expected %s, but '%s' is %s",
              kinds_text(c, kinds), name.name->text, symbol_noun(c, symbol->kind));
        if (symbol->type.rank || symbol->type.kind == TYPE_TEXT)
            FIX(c, "; o seu comprimento se lê com tamanho(%s)",
                "; its length is read with tamanho(%s)", name.name->text);
    }
    return NULL;
}

Symbol *check_class(Checker *c, Identifier name) {
    return find_symbol(c, name, KIND(SOURCE) | KIND(LINE) | KIND(CLASS));
}

static bool member_exists(Checker *c, const Symbol *array, const Expr *index) {
    const Expr *count = array->declaration->count.expr;
    bool sized = count->known && is_numeric(count->type.kind);
    if (!index->known ||
        (index->value.integer >= 1 && !(sized && number_of(index) > number_of(count))))
        return true;
    ERROR(c, index->span, "o índice %.0f está fora de '%s', que vai de 1 a %s",
          "the index %.0f is outside '%s', which runs from 1 to %s", number_of(index),
          array->name->text, QUOTE(c, count));
    return false;
}

/* The size of an array of the model may be any real whose value is whole, and so may an index. */
static Expr *check_index(Checker *c, Expr *index) {
    index = check_number(c, index);
    if (index->type.kind == TYPE_REAL) {
        if (!index->known) return index;
        Expr *number = new_number(c, number_of(index), index->span);
        if (is_whole(number)) index = number;
    }
    return convert(c, index, TYPE_INTEGER);
}

Expr *check_member_index(Checker *c, const Symbol *array, Expr *index, Span span) {
    index = check_index(c, index);
    if (!array || is_invalid(index)) return invalid(index);
    if (array->declaration && array->declaration->count.expr)
        return member_exists(c, array, index) ? index : invalid(index);
    ERROR(c, span, "'%s' não é um vetor", "'%s' is not an array", array->name->text);
    return invalid(index);
}

static bool lacks_index(Checker *c, const Symbol *symbol, Span span) {
    if (!symbol->declaration || !symbol->declaration->count.expr) return false;
    ERROR(c, span, "'%1$s' é um vetor: falta o índice, como em %1$s[1]",
          "'%1$s' is an array: the index is missing, as in %1$s[1]", symbol->name->text);
    return true;
}

Expr *check_place(Checker *c, Expr *expr, unsigned kinds, bool whole) {
    bool indexed = expr->kind == EXPR_SUBSCRIPT;
    Expr *place = indexed ? expr->operands.items[0] : expr;
    if (place->kind != EXPR_NAME) {
        ERROR(c, expr->span, "esperava %s, pelo nome", "expected %s, by name",
              kinds_text(c, kinds));
        return invalid(expr);
    }
    Symbol *symbol = find_symbol(c, (Identifier){place->name, place->span}, kinds);
    Expr *index =
        indexed ? check_member_index(c, symbol, expr->operands.items[1], expr->span) : NULL;
    if (!symbol || (index ? is_invalid(index) : !whole && lacks_index(c, symbol, expr->span)))
        return invalid(expr);
    *place = (Expr){EXPR_PLACE, expr->span, {TYPE_VOID, 0}, .name = symbol->name, .symbol = symbol};
    if (index) ARENA_PUSH(c->arena, place->operands, index);
    return place;
}

/* The letter that the tables of metrics and states give to this owner. */
static char owner_letter(const Symbol *symbol) {
    if (!symbol) return 'n';
    switch (symbol->kind) {
    case SYMBOL_CENTRE: return 'c';
    case SYMBOL_MEASURE: return symbol->declaration->over_time ? 't' : 'm';
    case SYMBOL_RESULT: return 'r';
    case SYMBOL_SEMAPHORE: return 's';
    case SYMBOL_CHANNEL: return 'h';
    case SYMBOL_TEAM: return 'e';
    default: return 'n';
    }
}

/* estado_n, as algsim_metric numbers it; or -1. */
static int state_metric(const Name *name) {
    const char *prefix = spelt(name->language, "estado_");
    if (strncmp(name->folded, prefix, strlen(prefix)) != 0) return -1;
    const char *number = name->folded + strlen(prefix);
    size_t digits = strspn(number, "0123456789");
    if (!digits || digits > 9 || number[digits]) return -1;
    return ALGSIM_METRIC_COUNT + (int)strtol(number, NULL, 10);
}

static int find_owned(Guess *name, char owner, const char *const *words, const char *const *owners,
                      int count) {
    for (int i = 0; i < count; i++)
        if (strchr(owners[i], owner) && name_is(name->wanted, words[i])) return i;
    for (int i = 0; i < count; i++)
        if (strchr(owners[i], owner)) guess_offer(name, words[i], words[i]);
    return -1;
}

static int find_metric(Guess *name, char owner) {
    int state = owner == 'c' ? state_metric(name->wanted) : -1;
    return state >= 0 ? state
                      : find_owned(name, owner, metric_words, metric_owners, ALGSIM_METRIC_COUNT);
}

static int find_state(Guess *name, char owner) {
    return find_owned(name, owner, state_words, state_owners, ALGSIM_STATE_COUNT);
}

/* A source or a centre may be called cliente, and then keeps its own metrics. */
static bool is_attribute(const Checker *c, const Expr *member) {
    const Expr *owner = member->operands.items[0];
    if (owner->kind != EXPR_NAME || !name_is(owner->name, "cliente")) return false;
    const Symbol *symbol = lookup(c, owner->name, owner->span);
    Guess name = {.wanted = member->name};
    if (symbol && symbol->kind > SYMBOL_PROCESS &&
        (find_metric(&name, owner_letter(symbol)) >= 0 ||
         find_state(&name, owner_letter(symbol)) >= 0))
        return false;
    unit_note_use(c->unit, owner->name, owner->name_offset, NULL);
    return true;
}

static Expr *check_owner(Checker *c, Expr *owner, unsigned kinds) {
    if (owner->kind != EXPR_NAME || !name_is(owner->name, "rede") ||
        (owner->name->symbol && owner->name->symbol->kind > SYMBOL_PROCESS))
        return check_place(c, owner, kinds, false);
    unit_note_use(c->unit, owner->name, owner->name_offset, NULL);
    owner->kind = EXPR_PLACE;
    return typed(owner, TYPE_VOID);
}

static Expr *report_unknown_member(Checker *c, Expr *expr, char owner, Guess *meant) {
    ERROR(c, expr->span, "'%s' não tem métrica nem estado '%s'", "'%s' has no metric or state '%s'",
          QUOTE(c, expr->operands.items[0]), expr->name->text);
    int metric = metric_meant(c, expr->name);
    if (metric == ALGSIM_METRIC_MEAN_QUEUE && owner == 'c' && runs_in_model(c))
        meant->best = state_words[ALGSIM_STATE_WAITING];
    else if (metric >= 0 && strchr(metric_owners[metric], owner))
        meant->best = metric_words[metric];
    else if (owner == 'n' && explain_metric(c, metric))
        return invalid(expr);
    if (find_word(&(Guess){.wanted = expr->name}, property_words, ALGSIM_PROPERTY_COUNT) >= 0 &&
        metric < 0) {
        FIX(c,
            "; uma propriedade não se lê nem recebe valor: declare-a com uma variável, '%s n;', e "
            "use n",
            "; a property is neither read nor assigned: declare it with a variable, '%s n;', and "
            "use n",
            expr->name->text);
        return invalid(expr);
    }
    if (is_operation(expr->name)) {
        FIX(c, "; escreva '%s(%s);'", "; write '%s(%s);'", expr->name->text,
            QUOTE(c, expr->operands.items[0]));
        return invalid(expr);
    }
    if (diagnostic_suggest(c->unit, meant)) return invalid(expr);
    const char *joint = TR(c->unit->language, "; há ", "; there are ");
    int listed = 0;
    for (int i = 0; i < ALGSIM_METRIC_COUNT + ALGSIM_STATE_COUNT; i++) {
        int state = i - ALGSIM_METRIC_COUNT;
        if (strchr(state < 0 ? metric_owners[i] : state_owners[state], owner))
            diagnostic_append(c->unit, "%s%s", listed++ ? ", " : joint,
                              state < 0 ? metric_words[i] : state_words[state]);
    }
    return invalid(expr);
}

static MetricParts *parts_of(Checker *c, Expr *metric) {
    if (!metric->parts) metric->parts = NEW(c->arena, MetricParts);
    return metric->parts;
}

static void add_part(Checker *c, Expr *metric, Expr **part, Expr *value) {
    *part = value;
    ARENA_PUSH(c->arena, metric->operands, value);
}

static Expr *as_metric(Checker *c, Expr *expr, Expr *place, int metric) {
    if (place->symbol && owner_letter(place->symbol) == 'n') { /* a class, end to end */
        expr->symbol = place->symbol;
        if (place->operands.count)
            add_part(c, expr, &parts_of(c, expr)->class_member, place->operands.items[0]);
        place->symbol = NULL;
        place->operands.count = 0;
    }
    expr->kind = EXPR_METRIC;
    expr->metric = metric;
    expr->operands.items[0] = place;
    if (metric >= ALGSIM_METRIC_COUNT || metric == ALGSIM_METRIC_MAX_POPULATION ||
        metric == ALGSIM_METRIC_MAX_QUEUE)
        c->plan->flags |= ALGSIM_USES_STATES;
    if ((metric >= ALGSIM_METRIC_WAIT_P50 && metric <= ALGSIM_METRIC_RESPONSE_P99) ||
        (metric >= ALGSIM_METRIC_P50 && metric <= ALGSIM_METRIC_P99))
        c->plan->flags |= ALGSIM_READS_PERCENTILES;
    note_effects(c, expr->span, DOES(RESULTS));
    if (!c->needs_results && c->at.function->kind == FUNCTION_MAIN) c->needs_results = expr;
    return typed(expr, metric == METRIC_PERIOD_COUNT ? TYPE_INTEGER : TYPE_REAL);
}

/* All before the last dot. Returns the place, and leaves any class at it in `expr`. */
static Expr *check_owners(Checker *c, Expr *expr) {
    Expr *owner = expr->operands.items[0];
    Expr *by_class = owner->kind == EXPR_SUBSCRIPT ? owner->operands.items[0] : owner;
    if (by_class->kind != EXPR_MEMBER)
        return check_owner(c, owner,
                           KIND(SOURCE) | KIND(LINE) | KIND(CENTRE) | KIND(MEASURE) | KIND(RESULT) |
                               KIND(SEMAPHORE) | KIND(CHANNEL) | KIND(TEAM));
    Expr *place = check_owner(c, by_class->operands.items[0], KIND(CENTRE));
    if (is_invalid(place)) return place;
    expr->symbol = check_class(c, (Identifier){by_class->name, by_class->span});
    if (expr->symbol) unit_note_use(c->unit, by_class->name, by_class->name_offset, expr->symbol);
    if (by_class == owner)
        return expr->symbol && !lacks_index(c, expr->symbol, owner->span) ? place : invalid(place);
    Expr *index = check_member_index(c, expr->symbol, owner->operands.items[1], owner->span);
    add_part(c, expr, &parts_of(c, expr)->class_member, index);
    return is_invalid(index) ? invalid(place) : place;
}

Expr *index_metric(Checker *c, Expr *metric, Expr *index, Span span) {
    MetricParts *parts = parts_of(c, metric);
    const Symbol *owner = metric->operands.items[0]->symbol;
    bool is_state =
        metric->metric == ALGSIM_METRIC_COUNT && !parts->present && name_is(metric->name, "estado");
    if (parts->period || metric->metric == METRIC_PERIOD_COUNT || owner_letter(owner) == 'r') {
        ERROR(c, span, "'%s' não se divide em períodos", "'%s' is not divided into periods",
              QUOTE(c, metric));
        return invalid(metric);
    }
    if (index->known &&
        !OBEYS(c, index->span, rule_range,
               is_state ? "estado[n]: n" : TR(c->unit->language, "o período", "the period"),
               is_state ? RANGE_COUNT : RANGE_POSITIVE_COUNT, number_of(index)))
        return invalid(metric);
    if (!is_state) c->plan->flags |= ALGSIM_READS_PERIODS;
    add_part(c, metric, is_state ? &parts->present : &parts->period, index);
    metric->span = span;
    return metric;
}

/* x.espera, x.resposta or a medida, as the metric of its median. */
static Expr *check_distributed(Checker *c, Expr *expr) {
    Expr *member = expr->kind == EXPR_SUBSCRIPT ? expr->operands.items[0] : expr;
    int metric = member->kind != EXPR_MEMBER         ? ALGSIM_METRIC_P50
                 : name_is(member->name, "espera")   ? ALGSIM_METRIC_WAIT_P50
                 : name_is(member->name, "resposta") ? ALGSIM_METRIC_RESPONSE_P50
                                                     : -1;
    bool is_measure = metric == ALGSIM_METRIC_P50;
    if (metric >= 0 && (!is_measure || member->kind == EXPR_NAME)) {
        Expr *place =
            is_measure ? check_place(c, expr, KIND(MEASURE), false) : check_owners(c, member);
        if (is_invalid(place)) return invalid(expr);
        char letter = owner_letter(place->symbol);
        if (is_measure && letter == 'm')
            return as_metric(c, wrapped(c, EXPR_METRIC, place), place, metric);
        if (!is_measure && (letter == 'n' || strchr(metric_owners[metric], letter))) {
            as_metric(c, member, place, metric);
            if (member == expr) return member;
            Expr *period = check_as(c, expr->operands.items[1], TYPE_INTEGER);
            return is_invalid(period) ? period : index_metric(c, member, period, expr->span);
        }
    }
    ERROR(c, expr->span,
          "percentil precisa de x.espera, de x.resposta ou de uma medida que não seja no_tempo",
          "percentil needs x.espera, x.resposta or a medida that is not no_tempo");
    return invalid(expr);
}

Expr *check_percentile(Checker *c, Expr *call) {
    Expr *metric = check_distributed(c, call->operands.items[0]);
    Expr *percent = check_as(c, call->operands.items[1], TYPE_REAL);
    if (is_invalid(metric) || is_invalid(percent) ||
        (known_number(c, percent) && !OBEYS(c, percent->span, rule_percent, number_of(percent))))
        return invalid(call);
    c->plan->flags |= ALGSIM_READS_PERCENTILES;
    add_part(c, metric, &parts_of(c, metric)->percent, percent);
    metric->span = call->span;
    return metric;
}

Expr *check_member(Checker *c, Expr *expr) {
    if (is_attribute(c, expr)) return check_attribute(c, expr);
    Expr *place = check_owners(c, expr);
    if (is_invalid(place)) return invalid(expr);

    Guess name = {.wanted = expr->name};
    char letter = owner_letter(place->symbol);
    if (letter == 'c' && expr->subscripted && name_is(expr->name, "estado"))
        return as_metric(c, expr, place, ALGSIM_METRIC_COUNT);
    if (!place->symbol && !expr->symbol && name_is(expr->name, "periodos"))
        return as_metric(c, expr, place, METRIC_PERIOD_COUNT);
    int metric = find_metric(&name, letter);
    if (metric >= 0) return as_metric(c, expr, place, metric);
    if (letter == 'c') guess_offer(&name, "estado[n]", "estado");
    if (!place->symbol) guess_offer(&name, "periodos", "periodos");
    int state = find_state(&name, letter);
    if (state < 0) return report_unknown_member(c, expr, letter, &name);
    if (expr->symbol) {
        ERROR(c, expr->span, "'%s' é do centro todo, e não de uma classe",
              "'%s' is of the whole centre, and not of one class", expr->name->text);
        return invalid(expr);
    }
    expr->kind = EXPR_STATE;
    expr->state = (AlgSimState)state;
    expr->operands.items[0] = place;
    note_effects(c, expr->span, DOES(STATE));
    return typed(expr, TYPE_INTEGER);
}
