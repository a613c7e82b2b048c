/* Conversions between types. An integer becomes a real where one is needed. A real never becomes an
 * integer, but one that only looks real, such as 1e6 or 2 ^ n, is worked out as an integer. */
#include "semantics/checker.h"

#include <math.h>

Expr *invalid(Expr *expr) {
    *expr = (Expr){.kind = EXPR_INVALID, .span = expr->span};
    return expr;
}

Expr *typed(Expr *expr, TypeKind kind) {
    LIST_EACH (operand, expr->operands)
        if (is_invalid(*operand)) return invalid(expr);
    if (kind == TYPE_ERROR) return invalid(expr);
    expr->type = (Type){kind, 0};
    return fold(expr);
}

Expr *new_number(Checker *c, double number, Span span) {
    Expr *expr = NEW(c->arena, Expr);
    *expr = (Expr){EXPR_LITERAL, span, {TYPE_REAL, 0}, .known = true, .value.real = number};
    return expr;
}

Expr *wrapped(Checker *c, ExprKind kind, Expr *operand) {
    Expr *expr = NEW(c->arena, Expr);
    *expr = (Expr){.kind = kind, .span = operand->span};
    ARENA_PUSH(c->arena, expr->operands, operand);
    return expr;
}

const char *kind_text(Checker *c, TypeKind kind) {
    const char *lists = "";
    for (int depth = 0; type_class(kind) == TYPE_LIST; depth++) {
        if (depth < 8)
            lists = arena_printf(c->arena, spelt(c->unit->language, "%slista de "), lists);
        kind = defined_type(c->program, kind)->item;
    }
    return arena_printf(c->arena, "%s%s", lists,
                        kind < TYPE_RECORD ? spelt(c->unit->language, type_word(kind))
                                           : defined_type(c->program, kind)->name->text);
}

const char *type_text(Checker *c, Type type) {
    const char *text = kind_text(c, type.kind);
    for (int i = 0; i < type.rank && i < 8; i++) text = arena_printf(c->arena, "%s[]", text);
    return text;
}

static bool all_whole(const Expr *expr, size_t first, size_t end) {
    for (size_t i = first; i < end; i++)
        if (!is_whole(expr->operands.items[i])) return false;
    return true;
}

bool chain_is_whole(const Expr *chain, size_t first, size_t count) {
    for (size_t i = first ? first : 1; i < count; i++) {
        Operator op = chain->steps.items[i - 1].op;
        const Expr *right = chain->operands.items[i];
        if (op == OPERATOR_DIVIDE || (op == OPERATOR_POWER && right->known && number_of(right) < 0))
            return false;
    }
    return all_whole(chain, first, count);
}

static bool keeps_type(const Expr *expr) {
    return expr->builtin == BUILTIN_ABS || expr->builtin == BUILTIN_MINIMUM ||
           expr->builtin == BUILTIN_MAXIMUM || expr->builtin == BUILTIN_CHOOSE;
}

/* escolha's condition is no part of its value. */
static size_t first_value(const Expr *expr) {
    return expr->kind == EXPR_BUILTIN && expr->builtin == BUILTIN_CHOOSE;
}

bool is_whole(const Expr *expr) {
    if (expr->type.kind != TYPE_REAL) return expr->type.kind == TYPE_INTEGER;
    switch (expr->kind) {
    case EXPR_LITERAL:
        return fabs(expr->value.real) < 0x1p63 && expr->value.real == trunc(expr->value.real);
    case EXPR_VARIABLE: return expr->symbol->whole;
    case EXPR_ATTRIBUTE: return !expr->name->attribute->fractional;
    case EXPR_ARITHMETIC: return chain_is_whole(expr, 0, expr->operands.count);
    case EXPR_BUILTIN:
        return keeps_type(expr) && all_whole(expr, first_value(expr), expr->operands.count);
    case EXPR_TO_REAL:
    case EXPR_NEGATE: return all_whole(expr, 0, 1);
    default: return false;
    }
}

Expr *make_integer(Expr *expr) {
    if (expr->type.kind == TYPE_INTEGER) return expr;
    if (expr->kind == EXPR_TO_REAL) return expr->operands.items[0];
    expr->type.kind = TYPE_INTEGER;
    if (expr->kind == EXPR_LITERAL || expr->kind == EXPR_VARIABLE) {
        expr->kind = EXPR_LITERAL;
        expr->value.integer = (int64_t)expr->value.real;
        return expr;
    }
    if (expr->kind == EXPR_ATTRIBUTE && !expr->name->attribute->used_as_integer)
        expr->name->attribute->used_as_integer = expr;
    for (size_t i = first_value(expr); i < expr->operands.count; i++)
        expr->operands.items[i] = make_integer(expr->operands.items[i]);
    return fold(expr);
}

static void suggest_conversion(Checker *c, const Expr *expr, TypeKind wanted) {
    TypeKind kind = expr->type.kind;
    if (kind == TYPE_REAL && wanted == TYPE_INTEGER) {
        if (expr->kind == EXPR_VARIABLE && expr->symbol->kind == SYMBOL_PARAMETER)
            FIX(c, "; declare-o como 'parametro inteiro %s'",
                "; declare it as 'parametro inteiro %s'", expr->symbol->name->text);
        else if (expr->kind == EXPR_ARITHMETIC &&
                 expr->steps.items[expr->steps.count - 1].op == OPERATOR_DIVIDE)
            FIX(c, "; '/' dá sempre um real: use 'div', piso, teto ou arredonde",
                "; '/' always gives a real: use 'div', piso, teto or arredonde");
        else
            FIX(c, "; converta com piso, teto ou arredonde",
                "; convert with piso, teto or arredonde");
    } else if (is_numeric(kind) && wanted == TYPE_LOGICAL) {
        FIX(c, "; compare-o, como em 'x <> 0'", "; compare it, as in 'x <> 0'");
    } else if (kind == TYPE_LOGICAL && is_numeric(wanted)) {
        FIX(c, "; use escolha(condicao, 1, 0)", "; use escolha(condition, 1, 0)");
    }
}

Expr *convert(Checker *c, Expr *expr, TypeKind wanted) {
    TypeKind kind = expr->type.kind;
    if (kind == wanted || kind == TYPE_ERROR || wanted == TYPE_ERROR) return expr;
    if (kind == TYPE_INTEGER && wanted == TYPE_REAL)
        return typed(wrapped(c, EXPR_TO_REAL, expr), TYPE_REAL);
    if (wanted == TYPE_INTEGER && is_whole(expr)) return make_integer(expr);
    ERROR(c, expr->span, "esperava um valor do tipo %s, mas este é do tipo %s",
          "expected a value of type %s, but this one is of type %s", kind_text(c, wanted),
          kind_text(c, kind));
    suggest_conversion(c, expr, wanted);
    return invalid(expr);
}

TypeKind unify(Checker *c, Expr **operands, size_t count) {
    TypeKind common = operands[0]->type.kind;
    for (size_t i = 1; i < count && common != TYPE_ERROR; i++) {
        TypeKind kind = operands[i]->type.kind;
        if (kind == common) continue;
        bool numbers = is_numeric(kind) && is_numeric(common);
        if (!numbers && kind != TYPE_ERROR)
            ERROR(c, operands[i]->span, "os tipos não combinam: %s e %s",
                  "the types do not match: %s and %s", kind_text(c, common), kind_text(c, kind));
        common = numbers ? TYPE_REAL : TYPE_ERROR;
    }
    for (size_t i = 0; i < count; i++) operands[i] = convert(c, operands[i], common);
    return common;
}
