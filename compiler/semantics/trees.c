/* Which expressions the library can take as data: those that algsim_operation can build from
 * numbers known before the run and distributions with such arguments. */
#include "semantics/checker.h"

/* The library walks a tree by recursion, with a block of samples at each level. */
enum { MOST_NODES = 64 };

bool has_draw(const Expr *expr) {
    if (expr->kind == EXPR_DRAW) return true;
    LIST_EACH (operand, expr->operands)
        if (has_draw(*operand)) return true;
    return false;
}

static bool has_operator(const Expr *expr) {
    switch (expr->kind) {
    case EXPR_ARITHMETIC:
        LIST_EACH (step, expr->steps)
            if (step->op > OPERATOR_DIVIDE) return false;
        return true;
    case EXPR_BUILTIN:
        return expr->builtin != BUILTIN_LN && expr->builtin != BUILTIN_SIN &&
               expr->builtin != BUILTIN_COS && expr->builtin != BUILTIN_SIZE;
    default: return expr->kind >= EXPR_TO_REAL && expr->kind <= EXPR_OR;
    }
}

static bool fits(const Expr *expr, int *nodes) {
    TypeKind type = expr->type.kind;
    if (++*nodes > MOST_NODES || !(is_numeric(type) || type == TYPE_LOGICAL)) return false;
    if (!has_draw(expr)) return true;
    bool is_draw = expr->kind == EXPR_DRAW;
    if (!is_draw && !has_operator(expr)) return false;
    LIST_EACH (operand, expr->operands)
        if (is_draw ? has_draw(*operand) : !fits(*operand, nodes)) return false;
    return true;
}

bool fits_tree(const Expr *expr) { return fits(expr, &(int){0}); }
