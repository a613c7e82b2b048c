/* Calls: of the program's subprograms and processes, and of the built-ins that need no model. */
#include "semantics/checker.h"

typedef struct Usage {
    int fewest, most;
    const char *arguments;
} Usage;

#define AS_WORD(id, word, ...) word,
#define AS_USAGE(id, word, english, fewest, most, arguments) {fewest, most, arguments},
static const char *const builtin_words[] = {BUILTINS(AS_WORD)};
static const char *const operation_words[] = {OPERATIONS(AS_WORD)};
static const Usage builtin_usage[] = {BUILTINS(AS_USAGE)};
static const Usage operation_usage[] = {OPERATIONS(AS_USAGE)};

bool is_operation(const Name *name) {
    return find_word(&(Guess){.wanted = name}, operation_words, OPERATION_COUNT) >= 0;
}

static bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

void mention_decimal_comma(Checker *c, const Expr *list) {
    const char *text = c->unit->source.text;
    LIST_EACH (item, list->operands) {
        uint32_t comma = (*item)->span.end, start = comma, end = comma + 1;
        if (text[comma] != ',') continue;
        while (is_digit(text[start - 1])) start--;
        while (is_digit(text[end])) end++;
        if (start == comma || end == comma + 1 || text[start - 1] == '.') continue;
        FIX(c, "; se a vírgula é decimal, use o ponto: %s.%s",
            "; if that is a decimal comma, use a point: %s.%s",
            diagnostic_quote(c->unit, (Span){start, comma, 0}),
            diagnostic_quote(c->unit, (Span){comma + 1, end, 0}));
        return;
    }
}

bool check_arity(Checker *c, Expr *call, int fewest, int most, const char *arguments) {
    size_t count = call->operands.count;
    if (refuse_named_arguments(c, call, arguments)) {
        invalid(call);
        return false;
    }
    bool too_many = most >= 0 && count > (size_t)most;
    if (count >= (size_t)fewest && !too_many) return true;
    int bound = too_many ? most : fewest;
    const char *limit = fewest == most ? ""
                        : too_many     ? TR(c->unit->language, "no máximo ", "at most ")
                                       : TR(c->unit->language, "pelo menos ", "at least ");
    ERROR(c, call->span, "%s(%s) espera %s%d argumento%s, mas recebeu %zu",
          "%s(%s) expects %s%d argument%s, but got %zu", call->name->text, arguments, limit, bound,
          bound == 1 ? "" : "s", count);
    if (too_many) mention_decimal_comma(c, call);
    explain_arity(c, call);
    abandon(c, call);
    return false;
}

static Expr *check_reference(Checker *c, Expr *actual, Symbol *formal) {
    actual = check_any_value(c, actual);
    Symbol *variable = assignable(c, actual);
    if (!variable) {
        if (!is_invalid(actual))
            FIX(c, ", como pede o argumento 'ref %s'", ", as the argument 'ref %s' requires",
                formal->name->text);
        return invalid(actual);
    }
    if (actual->type.kind != formal->type.kind) {
        ERROR(c, actual->span, "'ref %s' pede uma variável do tipo %s, mas esta é do tipo %s",
              "'ref %s' needs a variable of type %s, but this one is of type %s",
              formal->name->text, kind_text(c, formal->type.kind), kind_text(c, actual->type.kind));
        return invalid(actual);
    }
    variable->address_taken |= actual->kind == EXPR_VARIABLE;
    return actual;
}

static Expr *check_actual(Checker *c, Expr *actual, Symbol *formal, bool shared) {
    if (formal->type.rank)
        actual = check_array(c, actual, formal->type);
    else if (formal->by_reference && shared && type_class(formal->type.kind) == TYPE_LIST)
        actual = check_as(c, actual, formal->type.kind);
    else if (formal->by_reference && shared)
        actual = check_reference(c, actual, formal);
    else
        return check_as(c, actual, formal->type.kind);
    if (shared && is_path(actual) && actual->symbol)
        note_variable(c, (Use){.span = actual->span, .variable = actual->symbol, .formal = formal});
    return actual;
}

static const char *formal_names(Checker *c, const Function *function, size_t first) {
    const char *names = "";
    for (size_t i = first; i < function->arguments.count; i++) {
        if (i == 8) return arena_printf(c->arena, "%s, ...", names);
        names = arena_printf(c->arena, "%s%s%s", names, i > first ? ", " : "",
                             function->arguments.items[i]->name->text);
    }
    return names;
}

Expr *check_actuals(Checker *c, Expr *call, Symbol *callee, TypeKind result) {
    const Function *function = callee->function;
    size_t first = function->record != NULL, count = function->arguments.count;
    Expr **operands = call->operands.items;
    if (function->damaged || call->operands.count != count) {
        if (first) call->operands = (ExprList){operands + 1, call->operands.count - 1, 0};
        if (function->damaged) return abandon(c, call);
        check_arity(c, call, (int)(count - first), (int)(count - first),
                    formal_names(c, function, first));
        return call;
    }
    bool shared = call->kind == EXPR_CALL || call->kind == EXPR_ENTER;
    if (first && call->kind == EXPR_CALL && is_path(*operands) && (*operands)->symbol)
        note_variable(c, (Use){.span = (*operands)->span,
                               .variable = (*operands)->symbol,
                               .formal = function->arguments.items[0]});
    for (size_t i = first; i < count; i++)
        operands[i] = check_actual(c, operands[i], function->arguments.items[i], shared);
    call->symbol = callee;
    return typed(call, result);
}

static Expr *check_subprogram_call(Checker *c, Expr *call, Symbol *callee) {
    if (callee->record) { /* from another method of the same record */
        ExprList actuals = call->operands;
        call->operands = (ExprList){0};
        ARENA_PUSH(c->arena, call->operands, check_self(c, call->span));
        LIST_EACH (actual, actuals) ARENA_PUSH(c->arena, call->operands, *actual);
    }
    call->kind = EXPR_CALL;
    note_call(c, call->span, callee);
    return check_actuals(c, call, callee, callee->function->result);
}

Expr *check_activation(Checker *c, Expr *expr) {
    Symbol *symbol = lookup(c, expr->name, expr->span);
    if (symbol && symbol->kind == SYMBOL_PROCESS) {
        note_effects(c, expr->span, DOES(ACTIVATES));
        symbol->is_started = true;
        return check_actuals(c, expr, symbol, TYPE_TASK);
    }
    if (symbol && symbol->kind == SYMBOL_CENTRE && symbol->record &&
        symbol->record->kind == RECORD_ACTOR) {
        note_effects(c, expr->span, DOES(ACTIVATES));
        return check_construction(c, expr, symbol->record);
    }
    if (!symbol)
        report_undeclared(c, expr->span, (Guess){.wanted = expr->name});
    else if (!expr->name->damaged)
        ERROR(c, expr->span, "'ative' precisa de um processo ou de um ator, mas '%s' é %s",
              "'ative' needs a process or an actor, but '%s' is %s", expr->name->text,
              symbol_noun(c, symbol->kind));
    return abandon(c, expr);
}

static Expr *check_written(Checker *c, Expr *item) {
    if (item->kind != EXPR_FORMAT) {
        item = check_scalar(c, item);
        if (item->type.kind != TYPE_TASK) return item;
        ERROR(c, item->span, "uma tarefa não pode ser escrita", "a tarefa cannot be written");
        return invalid(item);
    }
    Expr **parts = item->operands.items;
    bool has_places = item->operands.count == 3;
    parts[0] = has_places ? check_as(c, parts[0], TYPE_REAL) : check_written(c, parts[0]);
    for (size_t i = 1; i < item->operands.count; i++)
        parts[i] = check_as(c, parts[i], TYPE_INTEGER);
    return typed(item, parts[0]->type.kind);
}

static Expr *check_size(Checker *c, Expr *expr) {
    if (refuse_size_of_model_array(c, expr->operands.items[0])) return invalid(expr);
    size_t uses = c->at.function->facts->uses.count;
    Expr *measured = expr->operands.items[0] = check_expr(c, expr->operands.items[0]);
    if (measured->type.rank) ignore_value(c, uses, measured->symbol);
    if (measured->type.rank && measured->kind == EXPR_ELEMENT) { /* all rows have one length */
        expr->dimension = (int)measured->operands.count;
        measured->kind = EXPR_VARIABLE;
        measured->type = measured->symbol->type;
        measured->operands.count = 0;
    } else if (measured->type.rank && measured->kind == EXPR_ITEM) {
        expr->dimension = (int)measured->operands.count - 1;
        expr->operands.items[0] = measured->operands.items[0];
    } else if (!measured->type.rank && measured->type.kind != TYPE_TEXT &&
               type_class(measured->type.kind) != TYPE_LIST && !is_invalid(measured)) {
        ERROR(c, measured->span, "tamanho precisa de uma lista, de um vetor ou de um texto",
              "tamanho needs a list, an array or a text");
        return invalid(expr);
    }
    return typed(expr, TYPE_INTEGER);
}

static Expr *check_rounding(Checker *c, Expr *expr) {
    Expr *number = expr->operands.items[0] = check_number(c, expr->operands.items[0]);
    if (number->type.kind != TYPE_INTEGER) return typed(expr, TYPE_INTEGER);
    expr->builtin = BUILTIN_MAXIMUM; /* of itself and the least integer: no trip through a real */
    Expr *least = make_integer(new_number(c, -0x1p63, expr->span));
    ARENA_PUSH(c->arena, expr->operands, least);
    return typed(expr, TYPE_INTEGER);
}

static Expr *check_builtin(Checker *c, Expr *expr, Builtin builtin) {
    expr->kind = EXPR_BUILTIN;
    expr->builtin = builtin;
    Expr **operands = expr->operands.items;
    switch (builtin) {
    case BUILTIN_WRITE:
        LIST_EACH (item, expr->operands) *item = check_written(c, *item);
        doubt_placeholders(c, expr);
        note_effects(c, expr->span, DOES(WRITES));
        return typed(expr, TYPE_VOID);
    case BUILTIN_SIZE: return check_size(c, expr);
    case BUILTIN_INSERT:
    case BUILTIN_REMOVE: return check_list_change(c, expr);
    case BUILTIN_REQUIRE: return check_requirement(c, expr);
    case BUILTIN_BECOME: return check_become(c, expr);
    case BUILTIN_CHOOSE:
        operands[0] = check_as(c, operands[0], TYPE_LOGICAL);
        operands[1] = check_any_value(c, operands[1]);
        operands[2] = check_any_value(c, operands[2]);
        return typed(expr, unify(c, operands + 1, 2));
    case BUILTIN_ABS:
    case BUILTIN_MINIMUM:
    case BUILTIN_MAXIMUM:
        LIST_EACH (operand, expr->operands) *operand = check_number(c, *operand);
        return typed(expr, unify(c, operands, expr->operands.count));
    case BUILTIN_FLOOR:
    case BUILTIN_CEILING:
    case BUILTIN_ROUND: return check_rounding(c, expr);
    default: operands[0] = check_as(c, operands[0], TYPE_REAL); return typed(expr, TYPE_REAL);
    }
}

static bool fits(Checker *c, Expr *call, Usage usage) {
    return check_arity(c, call, usage.fewest, usage.most, usage.arguments);
}

static Expr *report_not_callable(Checker *c, Expr *expr, const Symbol *symbol, bool hides) {
    const char *name = expr->name->text;
    if (expr->name->damaged) return abandon(c, expr);
    ERROR(c, expr->span, "'%s' é %s, e não se chama como uma função",
          "'%s' is %s, and is not called like a function", name, symbol_noun(c, symbol->kind));
    if (symbol->kind == SYMBOL_PROCESS || type_class((TypeKind)expr->name->type) == TYPE_ACTOR)
        FIX(c, "; escreva 'ative %s(...)'", "; write 'ative %s(...)'", name);
    else if (symbol->type.rank)
        FIX(c, "; um índice fica entre colchetes", "; an index goes in brackets");
    else if (hides)
        NOTE(c, symbol->span, "este nome esconde a função da linguagem; escolha outro",
             "this name hides the built-in function; choose another");
    return abandon(c, expr);
}

/* The one-queue form may use any word as a name, and still call the function so spelt. */
static bool names_the_queue(const Symbol *symbol) {
    return symbol->kind == SYMBOL_LINE ||
           (symbol->kind == SYMBOL_CENTRE && symbol->declaration->kind == MODEL_QUEUE);
}

Expr *check_call(Checker *c, Expr *expr) {
    Symbol *symbol = lookup(c, expr->name, expr->span);
    /* A record may have a method retire() that calls retire(itens), or a field called tamanho. */
    bool is_member = symbol && symbol->record && symbol != symbol->record->symbol;
    bool gives_way = is_member && !(symbol->function &&
                                    symbol->function->arguments.count == expr->operands.count + 1);
    if (symbol && symbol->kind == SYMBOL_SUBPROGRAM && !gives_way)
        return check_subprogram_call(c, expr, symbol);
    if (symbol && symbol->kind == SYMBOL_RECORD) return check_construction(c, expr, symbol->record);
    Guess meant = {.wanted = expr->name};
    int builtin = find_word(&meant, builtin_words, BUILTIN_COUNT);
    int operation = builtin >= 0 ? -1 : find_word(&meant, operation_words, OPERATION_COUNT);
    int draw = builtin >= 0 || operation >= 0
                   ? -1
                   : find_word(&meant, distribution_words, ALGSIM_DISTRIBUTION_COUNT);
    bool built_in = builtin >= 0 || operation >= 0 || draw >= 0;
    if (symbol && symbol->kind == SYMBOL_SUBPROGRAM && !built_in)
        return check_subprogram_call(c, expr, symbol);
    if (symbol && !(built_in && (gives_way || names_the_queue(symbol))))
        return report_not_callable(c, expr, symbol, built_in);
    unit_note_use(c->unit, expr->name, expr->name_offset, NULL);

    if (builtin >= 0)
        return fits(c, expr, builtin_usage[builtin]) ? check_builtin(c, expr, (Builtin)builtin)
                                                     : expr;
    if (operation >= 0)
        return fits(c, expr, operation_usage[operation])
                   ? check_operation(c, expr, (Operation)operation)
                   : expr;
    if (draw >= 0) return check_draw(c, expr, (AlgSimDistribution)draw);
    if (is_special(c, expr, WORD_SCHEDULE)) {
        ERROR(c, expr->span,
              "por_periodo só vale como o valor todo de taxa ou de servidores, talvez vezes um "
              "número",
              "por_periodo can only be the whole value of taxa or servidores, perhaps times a "
              "number");
    } else {
        guess_offer(&meant, "por_periodo", "por_periodo");
        report_undeclared(c, expr->span, meant);
    }
    return abandon(c, expr);
}
