/* Lists: their values in brackets, insira and retire. */
#include "semantics/checker.h"

Expr *check_list_value(Checker *c, Expr *list, TypeKind kind) {
    LIST_EACH (item, list->operands)
        *item = check_as(c, *item, defined_type(c->program, kind)->item);
    return typed(list, kind);
}

Expr *check_list_change(Checker *c, Expr *expr) {
    Expr **operands = expr->operands.items;
    Expr *list = operands[0] = check_expr(c, operands[0]);
    if (is_invalid(list)) return invalid(expr);
    if (list->type.rank || type_class(list->type.kind) != TYPE_LIST) {
        ERROR(c, list->span, "%s precisa de uma lista, mas '%s' é do tipo %s",
              "%s needs a list, but '%s' is of type %s", expr->name->text, QUOTE(c, list),
              type_text(c, list->type));
        return invalid(expr);
    }
    Symbol *variable = assignable(c, list);
    if (!variable) return invalid(expr);
    TypeKind item = defined_type(c->program, list->type.kind)->item;
    bool inserts = expr->builtin == BUILTIN_INSERT;
    for (size_t i = 1; i < expr->operands.count; i++)
        operands[i] = check_as(c, operands[i], inserts && i == 1 ? item : TYPE_INTEGER);
    note_variable(c, (Use){.span = expr->span, .variable = variable, .assigns = true});
    return typed(expr, inserts ? TYPE_VOID : item);
}

Expr *check_tasks(Checker *c, Expr *expr) {
    if (expr->kind == EXPR_LIST) return check_array(c, expr, (Type){TYPE_TASK, 1});
    expr = check_expr(c, expr);
    Type type = expr->type;
    bool is_row = expr->kind == EXPR_ELEMENT || expr->kind == EXPR_ITEM;
    if (is_invalid(expr) || (type.kind == TYPE_TASK && type.rank == 1 && !is_row) ||
        (type_class(type.kind) == TYPE_LIST && !type.rank &&
         defined_type(c->program, type.kind)->item == TYPE_TASK))
        return expr;
    ERROR(c, expr->span, "junte_primeiro precisa de um vetor inteiro ou de uma lista de tarefa",
          "junte_primeiro needs a whole array or a list of tarefa");
    return invalid(expr);
}
