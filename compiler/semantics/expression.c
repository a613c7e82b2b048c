/* Names, array elements and operators. */
#include "semantics/checker.h"

#include <math.h>

Expr *abandon(Checker *c, Expr *expr) {
    /* Names, lists and formats may be right or wrong, depending on what was meant. */
    LIST_EACH (operand, expr->operands) {
        ExprKind kind = (*operand)->kind;
        if (kind == EXPR_ARITHMETIC || kind == EXPR_COMPARE) check_expr(c, *operand);
    }
    return invalid(expr);
}

static Expr *check_special_name(Checker *c, Expr *expr) {
    if (is_special(c, expr, WORD_INFINITE)) return new_number(c, INFINITY, expr->span);
    Expr *self = is_special(c, expr, WORD_SELF) ? check_self(c, expr->span) : NULL;
    const Record *record = self ? self->symbol->owner->record : NULL;
    if (record && (self->symbol->owner == record->initialiser || record->kind == RECORD_MONITOR)) {
        ERROR(c, expr->span, "'este' só existe nos métodos de um registro ou de um ator",
              "'este' only exists in the methods of a record or an actor");
        return invalid(expr);
    }
    if (self) return self;
    if (is_special(c, expr, WORD_INDEX) && check_monitor_index(c, expr)) return expr;
    if (is_special(c, expr, WORD_BATCH_SIZE)) return check_batch_size(c, expr);
    if (is_special(c, expr, WORD_INDEX) && c->at.has_index) {
        expr->kind = EXPR_INDEX;
        note_effects(c, expr->span, DOES(INDEX));
        return typed(expr, TYPE_INTEGER);
    }
    if (is_special(c, expr, WORD_INDEX) && !expr->name->damaged) {
        ERROR(c, expr->span,
              "'indice' só existe dentro de um vetor de centros, de fontes ou de resultados, e nas "
              "rotas que saem de um",
              "'indice' only exists inside an array of centres, sources or results, and in the "
              "routes out of one");
    } else if (is_special(c, expr, WORD_AUTOMATIC)) {
        ERROR(c, expr->span, "'automatico' só vale em 'defina aquecimento automatico;'",
              "'automatico' is only for 'defina aquecimento automatico;'");
    } else {
        static const char *const words[] = {"infinito", "verdadeiro", "falso", "automatico",
                                            "indice"};
        Guess meant = {.wanted = expr->name};
        find_word(&meant, words, COUNT_OF(words));
        report_undeclared(c, expr->span, meant);
        if (expr->name->attribute && !expr->name->damaged)
            NOTE(c, expr->span, "um atributo se lê como cliente.%s",
                 "an attribute is read as cliente.%s", expr->name->text);
        /* Its other uses are the same mistake. */
        expr->name->damaged |= !expr->name->symbol;
    }
    return invalid(expr);
}

static Expr *report_not_a_value(Checker *c, Expr *expr, const Symbol *symbol) {
    const char *name = symbol->name->text;
    if (symbol->name->damaged) return invalid(expr);
    ERROR(c, expr->span, "'%s' é %s, e não um valor", "'%s' is %s, and not a value", name,
          symbol_noun(c, symbol->kind));
    /* States are for the model's code, and metrics for the main program. */
    bool has_metrics =
        !runs_in_model(c) && (symbol->kind == SYMBOL_CENTRE || symbol->kind == SYMBOL_SEMAPHORE ||
                              symbol->kind == SYMBOL_CHANNEL);
    const char *index =
        symbol->declaration && symbol->declaration->count.expr && symbol->kind > SYMBOL_PROCESS
            ? "[1]"
            : "";
    const char *use = has_metrics                         ? ".espera_media"
                      : symbol->kind == SYMBOL_SUBPROGRAM ? "(...)"
                      : symbol->kind == SYMBOL_SEMAPHORE  ? ".valor"
                      : symbol->kind == SYMBOL_CENTRE || symbol->kind == SYMBOL_CHANNEL ? ".na_fila"
                      : symbol->kind == SYMBOL_MEASURE || symbol->kind == SYMBOL_RESULT ? ".media"
                                                                                        : NULL;
    if (use)
        FIX(c, "; escreva, por exemplo, %s%s%s", "; write, for example, %s%s%s", name, index, use);
    return invalid(expr);
}

static Expr *check_name(Checker *c, Expr *expr) {
    Symbol *symbol = lookup(c, expr->name, expr->span);
    if (!symbol) return check_special_name(c, expr);
    if (symbol->kind > SYMBOL_DRAWN) return report_not_a_value(c, expr, symbol);
    if (symbol->type.kind == TYPE_VOID) { /* a sorteio that is still to be checked */
        if (c->at.function->kind == FUNCTION_MAIN)
            note_effects(c, expr->span, DOES(DRAWN));
        else
            report_undeclared(c, expr->span, (Guess){.wanted = expr->name});
    }
    if (symbol->type.kind <= TYPE_VOID) return invalid(expr);
    if (symbol->record) return select_field(c, expr, check_self(c, expr->span), symbol);
    expr->kind = EXPR_VARIABLE;
    expr->symbol = symbol;
    expr->type = symbol->type;
    symbol->is_used_whole |= !expr->subscripted;
    expr->known = symbol->known;
    expr->value = symbol->value;
    if (!symbol->known) note_variable(c, (Use){.span = expr->span, .variable = symbol});
    return expr;
}

/* Gives an ELEMENT or an ITEM; with too few indices, it is a row, and has an array's type. */
static Expr *check_subscript(Checker *c, Expr *expr) {
    expr->operands.items[0]->subscripted = true;
    Expr *array = check_expr(c, expr->operands.items[0]);
    Expr *index = check_as(c, expr->operands.items[1], TYPE_INTEGER);
    if (is_invalid(array) || is_invalid(index)) return invalid(expr);
    if (array->kind == EXPR_METRIC) return index_metric(c, array, index, expr->span);
    bool is_list = !array->type.rank && type_class(array->type.kind) == TYPE_LIST;
    if (is_list || (array->type.rank && array->kind == EXPR_FIELD)) {
        Type type = is_list ? (Type){defined_type(c->program, array->type.kind)->item, 0}
                            : (Type){array->type.kind, array->type.rank - 1};
        expr->operands.items[0] = array;
        expr->operands.items[1] = index;
        *expr = (Expr){EXPR_ITEM, expr->span, type, .operands = expr->operands,
                       .symbol = is_path(array) ? array->symbol : NULL};
        return expr;
    }
    if (!array->type.rank) {
        if (array->kind == EXPR_ELEMENT)
            ERROR(c, index->span, "índices demais: '%s' é do tipo %s",
                  "too many indices: '%s' is of type %s", array->symbol->name->text,
                  type_text(c, array->symbol->type));
        else
            ERROR(c, array->span, "'%s' não é um vetor", "'%s' is not an array", QUOTE(c, array));
        return invalid(expr);
    }
    if (array->kind != EXPR_ITEM) array->kind = EXPR_ELEMENT;
    array->span = expr->span;
    array->type.rank--;
    ARENA_PUSH(c->arena, array->operands, index);
    return array;
}

static bool operand_fits(Checker *c, const Step *step, TypeKind left, TypeKind right) {
    if (is_numeric(left) && is_numeric(right)) return true;
    if (step->op == OPERATOR_ADD && left == TYPE_TEXT && right == TYPE_TEXT) return true;
    if (left == TYPE_ERROR || right == TYPE_ERROR) return false;
    ERROR(c, step->span, "'%s' não se aplica aos tipos %s e %s",
          "'%s' does not apply to the types %s and %s", operator_word(step->op), kind_text(c, left),
          kind_text(c, right));
    if (step->op == OPERATOR_ADD && (left == TYPE_TEXT || right == TYPE_TEXT))
        FIX(c, "; em escreva, separe os valores com vírgulas",
            "; in escreva, separate the values with commas");
    return false;
}

/* The left side of div and mod is the chain so far, which is real from the operand `first` on. */
static bool make_integers(Checker *c, Expr *chain, size_t first, size_t last) {
    if (!chain_is_whole(chain, first, last + 1)) {
        const Step *step = &chain->steps.items[last - 1];
        ERROR(c, step->span, "'%s' só se aplica a inteiros; converta com piso, teto ou arredonde",
              "'%s' only applies to integers; convert with piso, teto or arredonde",
              operator_word(step->op));
        return false;
    }
    for (size_t i = first; i <= last; i++)
        chain->operands.items[i] = make_integer(chain->operands.items[i]);
    return true;
}

/* An integer's power is a real unless the exponent is known not to be negative. */
static bool gives_real(Operator op, const Expr *right) {
    return op == OPERATOR_DIVIDE || right->type.kind == TYPE_REAL ||
           (op == OPERATOR_POWER && !(right->known && right->value.integer >= 0));
}

static Expr *check_arithmetic(Checker *c, Expr *chain) {
    Expr **operands = chain->operands.items;
    LIST_EACH (operand, chain->operands) *operand = check_scalar(c, *operand);
    TypeKind type = operands[0]->type.kind;
    size_t first_real = 0;
    for (size_t i = 1; i < chain->operands.count; i++) {
        const Step *step = &chain->steps.items[i - 1];
        if (!operand_fits(c, step, type, operands[i]->type.kind)) return invalid(chain);
        if (type == TYPE_INTEGER) first_real = i;
        if (step->op == OPERATOR_DIV || step->op == OPERATOR_MOD) {
            if (!make_integers(c, chain, first_real, i)) return invalid(chain);
            type = TYPE_INTEGER;
        } else if (type != TYPE_TEXT) {
            if (gives_real(step->op, operands[i])) type = TYPE_REAL;
            operands[i] = convert(c, operands[i], type);
        }
    }
    return typed(chain, type);
}

static Expr *check_comparison(Checker *c, Expr *expr) {
    if (check_class_comparison(c, expr)) return expr;
    LIST_EACH (operand, expr->operands) *operand = check_any_value(c, *operand);
    const Step *step = expr->steps.items;
    TypeKind type = unify(c, expr->operands.items, 2);
    if (is_boxed(type)) {
        ERROR(c, step->span, "valores do tipo %s não se comparam inteiros; compare as suas partes",
              "values of type %s are not compared whole; compare their parts", kind_text(c, type));
        return invalid(expr);
    }
    if (step->op >= OPERATOR_LESS && !operand_fits(c, step, type, type)) return invalid(expr);
    if (is_numeric(type)) note_comparison(c, expr);
    return typed(expr, type == TYPE_ERROR ? TYPE_ERROR : TYPE_LOGICAL);
}

Expr *check_expr(Checker *c, Expr *expr) {
    switch (expr->kind) {
    case EXPR_NAME: return check_name(c, expr);
    case EXPR_SUBSCRIPT: return check_subscript(c, expr);
    case EXPR_MEMBER: return names_field(c, expr) ? check_field(c, expr) : check_member(c, expr);
    case EXPR_METHOD: return check_method_call(c, expr);
    case EXPR_APPLY: return check_call(c, expr);
    case EXPR_ACTIVATE: return check_activation(c, expr);
    case EXPR_ARITHMETIC: return check_arithmetic(c, expr);
    case EXPR_COMPARE: return check_comparison(c, expr);
    case EXPR_NEGATE:
        expr->operands.items[0] = check_number(c, expr->operands.items[0]);
        return typed(expr, expr->operands.items[0]->type.kind);
    case EXPR_NOT:
    case EXPR_AND:
    case EXPR_OR:
        LIST_EACH (operand, expr->operands) *operand = check_as(c, *operand, TYPE_LOGICAL);
        return typed(expr, TYPE_LOGICAL);
    case EXPR_LIST:
        ERROR(c, expr->span,
              "uma lista só cabe como argumento ou ao declarar um vetor: real v[2] <- [1, 2];",
              "a list only fits as an argument or in declaring an array: real v[2] <- [1, 2];");
        return abandon(c, expr);
    case EXPR_FORMAT:
        ERROR(c, expr->span, "o formato x:largura:casas só vale em escreva",
              "the format x:width:places is only for escreva");
        return abandon(c, expr);
    default: return expr;
    }
}

Expr *check_any_value(Checker *c, Expr *expr) { return require_value(c, check_expr(c, expr)); }

Expr *require_value(Checker *c, Expr *expr) {
    if (expr->type.kind == TYPE_VOID)
        ERROR(c, expr->span, "'%s' não devolve nenhum valor", "'%s' returns no value",
              expr->name->text);
    else if (expr->type.rank)
        ERROR(c, expr->span, "'%s' é um vetor: falta um índice",
              "'%s' is an array: an index is missing", QUOTE(c, expr));
    else if (expr->type.kind == TYPE_CONDITION)
        ERROR(c, expr->span,
              "uma condicao não é um valor: só serve para aguarde, sinalize e .na_fila",
              "a condicao is not a value: it is only for aguarde, sinalize and .na_fila");
    else
        return expr;
    return invalid(expr);
}

Expr *check_scalar(Checker *c, Expr *expr) {
    expr = check_any_value(c, expr);
    if (expr->type.kind < TYPE_RECORD) return expr;
    ERROR(c, expr->span, "aqui cabe um valor simples, mas '%s' é do tipo %s",
          "a simple value belongs here, but '%s' is of type %s", QUOTE(c, expr),
          kind_text(c, expr->type.kind));
    if (type_class(expr->type.kind) == TYPE_LIST)
        FIX(c, "; falta um índice?", "; is an index missing?");
    else if (type_class(expr->type.kind) == TYPE_RECORD)
        FIX(c, "; falta um campo?", "; is a field missing?");
    return invalid(expr);
}

Expr *check_number(Checker *c, Expr *expr) {
    expr = check_scalar(c, expr);
    return is_numeric(expr->type.kind) ? expr : convert(c, expr, TYPE_REAL);
}

Expr *check_measured(Checker *c, Expr *expr) {
    expr = check_scalar(c, expr);
    bool fits = is_numeric(expr->type.kind) || expr->type.kind == TYPE_LOGICAL;
    return fits ? expr : convert(c, expr, TYPE_REAL);
}

Expr *check_as(Checker *c, Expr *expr, TypeKind wanted) {
    if (expr->kind == EXPR_LIST && type_class(wanted) == TYPE_LIST)
        return check_list_value(c, expr, wanted);
    return convert(c, check_any_value(c, expr), wanted);
}

static bool same_shape(const Expr *a, const Expr *b) {
    for (; a->type.rank; a = a->operands.items[0], b = b->operands.items[0])
        if (a->operands.count != b->operands.count) return false;
    return true;
}

static Expr *check_list(Checker *c, Expr *list, Type type) {
    if (!type.rank) return check_as(c, list, type.kind);
    if (list->kind != EXPR_LIST) {
        ERROR(c, list->span, "esperava uma lista entre colchetes, como [1, 2]",
              "expected a list in brackets, such as [1, 2]");
        return invalid(list);
    }
    LIST_EACH (item, list->operands) *item = check_list(c, *item, (Type){type.kind, type.rank - 1});
    if (is_invalid(typed(list, type.kind))) return list;
    LIST_EACH (item, list->operands)
        if (!same_shape(*item, list->operands.items[0])) {
            ERROR(c, (*item)->span, "esta linha não tem o tamanho da primeira",
                  "this row is not the size of the first");
            return invalid(list);
        }
    list->type = type;
    return list;
}

Expr *check_array(Checker *c, Expr *expr, Type wanted) {
    if (expr->kind == EXPR_LIST) return check_list(c, expr, wanted);
    expr = check_expr(c, expr);
    if (is_invalid(expr)) return expr;
    if (is_column(expr) && wanted.kind == TYPE_INTEGER) expr->type.kind = TYPE_INTEGER;
    if (expr->type.kind != wanted.kind || expr->type.rank != wanted.rank)
        ERROR(c, expr->span, "esperava um vetor do tipo %s, mas '%s' é do tipo %s",
              "expected an array of type %s, but '%s' is of type %s", type_text(c, wanted),
              QUOTE(c, expr), type_text(c, expr->type));
    else if (expr->kind == EXPR_ELEMENT || expr->kind == EXPR_ITEM)
        ERROR(c, expr->span, "uma linha não pode ser passada sozinha; passe o vetor e o índice",
              "a row cannot be passed alone; pass the array and the index");
    else
        return expr;
    return invalid(expr);
}

Symbol *assignable(Checker *c, const Expr *expr) {
    if (is_invalid(expr)) return NULL;
    bool is_actor_itself =
        expr->kind == EXPR_VARIABLE && expr->symbol->is_self && !is_boxed(expr->type.kind);
    if (!is_path(expr) || !expr->symbol || is_actor_itself) {
        ERROR(c, expr->span, "'%s' não é uma variável, e não pode receber um valor",
              "'%s' is not a variable, and cannot be given a value", QUOTE(c, expr));
        return NULL;
    }
    bool is_index = expr->kind == EXPR_FIELD && expr->field->kind == SYMBOL_CONSTANT;
    Symbol *symbol = is_index ? expr->field : expr->symbol;
    if (symbol->kind == SYMBOL_VARIABLE || symbol->kind == SYMBOL_ARGUMENT) return symbol;
    ERROR(c, expr->span, "'%s' é %s, e não pode mudar", "'%s' is %s, and cannot change",
          symbol->name->text, symbol_noun(c, symbol->kind));
    return NULL;
}
