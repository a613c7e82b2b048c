/* Lists of numbers, wherever they come from: brackets, an array, or a column of a file. */
#include "semantics/checker.h"

#include <inttypes.h>

/* The type of the items of a `lista de`; else TYPE_ERROR. */
static TypeKind item_of(const Checker *c, const Expr *expr) {
    return type_class(expr->type.kind) == TYPE_LIST && !expr->type.rank
               ? defined_type(c->program, expr->type.kind)->item
               : TYPE_ERROR;
}

static Expr *as_numbers(Checker *c, Expr *expr, bool lone_allowed) {
    bool numeric = is_numeric(expr->type.kind);
    if (numeric && !expr->type.rank && lone_allowed) {
        expr = typed(wrapped(c, EXPR_LIST, expr), expr->type.kind);
    } else if (is_numeric(item_of(c, expr)) ||
               (numeric && expr->type.rank && expr->kind == EXPR_ELEMENT)) {
        ERROR(c, expr->span,
              "aqui cabe um vetor inteiro ou [1, 2], e não uma 'lista de' nem a linha de uma "
              "matriz; copie os valores para um vetor",
              "a whole array or [1, 2] fits here, and not a 'lista de' or a row of a matrix; copy "
              "the values into an array");
        return invalid(expr);
    } else if (!is_invalid(expr) && !(numeric && expr->type.rank == 1)) {
        ERROR(c, expr->span, "esperava uma lista de números, como [1, 2], ou um vetor deles",
              "expected a list of numbers, such as [1, 2], or an array of them");
        return invalid(expr);
    }
    expr->type.rank = !is_invalid(expr);
    return expr;
}

Expr *check_numbers(Checker *c, Expr *expr, bool lone_allowed) {
    if (expr->kind != EXPR_LIST) return as_numbers(c, check_expr(c, expr), lone_allowed);
    LIST_EACH (item, expr->operands) *item = check_number(c, *item);
    typed(expr, unify(c, expr->operands.items, expr->operands.count));
    expr->type.rank = !is_invalid(expr);
    return expr;
}

static Expr *new_text(Checker *c, const char *text, Span span) {
    Expr *expr = NEW(c->arena, Expr);
    *expr = (Expr){EXPR_LITERAL, span, {TYPE_TEXT, 0}, .known = true, .value.text = text};
    return expr;
}

/* The library names the second column "#2", and every number of a bare file "". */
void check_file_and_column(Checker *c, Expr *call) {
    if (call->operands.count == 1)
        ARENA_PUSH(c->arena, call->operands, new_text(c, "", call->span));
    Expr **operands = call->operands.items;
    operands[0] = check_as(c, operands[0], TYPE_TEXT);
    Expr *column = check_scalar(c, operands[1]);
    column = convert(c, column, is_numeric(column->type.kind) ? TYPE_INTEGER : TYPE_TEXT);
    if (column->type.kind == TYPE_INTEGER && column->known) {
        OBEYS(c, column->span, rule_column_number, number_of(column));
        column =
            new_text(c, arena_printf(c->arena, "#%" PRId64, column->value.integer), column->span);
    }
    operands[1] = column;
}

Expr *check_sum(Checker *c, Expr *call) {
    Expr **numbers = call->operands.items;
    if ((*numbers)->kind == EXPR_LIST) {
        *numbers = check_numbers(c, *numbers, false);
    } else {
        *numbers = check_expr(c, *numbers);
        if (is_path(*numbers) && is_numeric(item_of(c, *numbers)))
            return typed(call, item_of(c, *numbers));
        *numbers = as_numbers(c, *numbers, false);
    }
    return typed(call, (*numbers)->type.kind);
}

Expr *check_column(Checker *c, Expr *call) {
    check_file_and_column(c, call);
    call->type.rank = !is_invalid(typed(call, TYPE_REAL));
    return call;
}

bool is_column(const Expr *expr) {
    return expr->kind == EXPR_OPERATION && expr->operation == OPERATION_COLUMN;
}

/* A size that is written becomes the column's third operand, for the file to match. */
void check_array_from_column(Checker *c, Stmt *stmt) {
    Expr *value = stmt->value, **size = stmt->sizes.items;
    stmt->sizes.count = 0;
    if (value->kind != EXPR_APPLY || !name_is(value->name, "coluna") ||
        lookup(c, value->name, value->span)) {
        ERROR(c, value->span,
              "um vetor começa com uma lista, como [1, 2], com coluna(...) ou sem nada",
              "an array starts with a list, such as [1, 2], with coluna(...) or with nothing");
        invalid(value);
        return;
    }
    stmt->symbol->initial = value = stmt->value = check_array(c, value, stmt->symbol->type);
    if (!*size) return;
    *size = check_as(c, *size, TYPE_INTEGER);
    ARENA_PUSH(c->arena, value->operands, *size);
}
