#include "syntax/build.h"

#include <string.h>

Expr *new_leaf(Parser *parser, ExprKind kind, Span span) {
    Expr *expr = NEW(&parser->unit->arena, Expr);
    *expr = (Expr){.kind = kind, .span = span};
    return expr;
}

Expr *new_literal(Parser *parser, TypeKind type, Constant value, Span span) {
    Expr *expr = new_leaf(parser, EXPR_LITERAL, span);
    expr->type.kind = type;
    expr->known = true;
    expr->value = value;
    return expr;
}

static void nest(Parser *parser, Expr *expr, int nesting) {
    if (nesting > MAX_NESTING)
        report_nesting(parser, expr->span);
    else if (nesting > expr->nesting)
        expr->nesting = (uint16_t)nesting;
}

/* Between two levels of nesting there is at most one chain for each precedence. */
static int levels_around(const Expr *expr, const Expr *operand) {
    switch (expr->kind) {
    case EXPR_ARITHMETIC:
        return expr->steps.count && !operand->parenthesised &&
               expr->steps.items[expr->steps.count - 1].op == OPERATOR_POWER;
    case EXPR_COMPARE:
    case EXPR_AND:
    case EXPR_OR: return 0;
    case EXPR_NEGATE:
    case EXPR_NOT: return !operand->parenthesised;
    default: return 1;
    }
}

Expr *with_operand(Parser *parser, Expr *expr, Expr *operand) {
    ARENA_PUSH(&parser->unit->arena, expr->operands, operand);
    if (operand->span.end > expr->span.end) expr->span.end = operand->span.end;
    nest(parser, expr, operand->nesting + levels_around(expr, operand));
    return expr;
}

Expr *new_list(Parser *parser, ExprKind kind, ExprList operands, Span span) {
    Expr *expr = new_leaf(parser, kind, span);
    expr->operands = operands;
    LIST_EACH (operand, operands) nest(parser, expr, (*operand)->nesting + 1);
    return expr;
}

Expr *new_pair(Parser *parser, ExprKind kind, Expr *first, Expr *second, Span span) {
    Expr *expr = with_operand(parser, new_leaf(parser, kind, span), first);
    return second ? with_operand(parser, expr, second) : expr;
}

static Expr *chain_from(Parser *parser, ExprKind kind, Expr *left) {
    bool extends = left->kind == kind && kind != EXPR_COMPARE && !left->parenthesised;
    return extends ? left : new_pair(parser, kind, left, NULL, left->span);
}

Expr *new_operation(Parser *parser, Expr *left, Operator op, Span at, Expr *right) {
    Expr *chain = chain_from(parser, op < OPERATOR_EQUAL ? EXPR_ARITHMETIC : EXPR_COMPARE, left);
    ARENA_PUSH(&parser->unit->arena, chain->steps, (Step){op, at});
    return with_operand(parser, chain, right);
}

Expr *new_logical(Parser *parser, ExprKind kind, Expr *left, Expr *right) {
    return with_operand(parser, chain_from(parser, kind, left), right);
}

Expr *with_name(Expr *expr, Identifier name) {
    expr->name = name.name;
    expr->name_offset = name.span.start;
    return expr;
}

Expr *parenthesised(Parser *parser, Expr *expr, Span span) {
    expr->parenthesised = true;
    expr->span = span;
    nest(parser, expr, expr->nesting + 1);
    return expr;
}

ExprList appended(Parser *parser, ExprList list, Expr *expr) {
    ARENA_PUSH(&parser->unit->arena, list, expr);
    return list;
}

Stmt *new_stmt(Parser *parser, Stmt stmt) {
    return arena_copy(&parser->unit->arena, &stmt, 1, 1, sizeof stmt);
}

Stmt *new_assignment(Parser *parser, Expr *target, Expr *value, Span span) {
    const Expr *owner = target->kind == EXPR_MEMBER ? target->operands.items[0] : NULL;
    if (owner && owner->kind == EXPR_NAME && name_is(owner->name, "cliente"))
        ARENA_PUSH(&parser->unit->arena, parser->program->assigned_attributes,
                   (Identifier){target->name, target->span});
    return new_stmt(parser, (Stmt){STMT_ASSIGN, span, .target = target, .value = value});
}

Stmt *new_variable(Parser *parser, SymbolKind kind, TypeKind type, Identifier name, Stmt stmt) {
    stmt.kind = STMT_VARIABLE;
    stmt.symbol = new_symbol(parser, kind, (Type){type, (int)stmt.sizes.count}, name);
    stmt.symbol->ready_at = stmt.span.end;
    if (stmt.sizes.count > MAX_NESTING) report_nesting(parser, stmt.span);
    return new_stmt(parser, stmt);
}

Stmt *new_declaration(Parser *parser, ModelDeclaration declaration) {
    return new_stmt(parser, (Stmt){STMT_DECLARATION, declaration.span,
                                   .declaration = arena_copy(&parser->unit->arena, &declaration, 1,
                                                             1, sizeof declaration)});
}

Stmt *with_branch(Parser *parser, Stmt *choice, Expr *condition, Block *body) {
    ARENA_PUSH(&parser->unit->arena, choice->branches, (Branch){condition, body});
    return choice;
}

Block *new_block(Parser *parser) { return NEW(&parser->unit->arena, Block); }

Block *with_stmt(Parser *parser, Block *block, Stmt *stmt) {
    if (stmt) ARENA_PUSH(&parser->unit->arena, block->statements, stmt);
    return block;
}

Property *new_property(Parser *parser, Property property) {
    property.id = ALGSIM_PROPERTY_COUNT;
    return arena_copy(&parser->unit->arena, &property, 1, 1, sizeof property);
}

Symbol *new_symbol(Parser *parser, SymbolKind kind, Type type, Identifier name) {
    Symbol *symbol = NEW(&parser->unit->arena, Symbol);
    *symbol =
        (Symbol){.kind = kind, .name = name.name, .span = name.span, .type = type, .number = -1};
    return symbol;
}

Function *new_function(Parser *parser, FunctionKind kind, Identifier name, Span span) {
    Function *function = NEW(&parser->unit->arena, Function);
    *function = (Function){.kind = kind, .span = span, .result = TYPE_VOID};
    if (kind == FUNCTION_MAIN) return function;
    function->symbol =
        new_symbol(parser, kind == FUNCTION_PROCESS ? SYMBOL_PROCESS : SYMBOL_SUBPROGRAM,
                   (Type){TYPE_VOID, 0}, name);
    function->symbol->function = function;
    return function;
}

Stmt *finish_function(Parser *parser, Function *function, Signature signature, Block *body,
                      Span end) {
    function->arguments = signature.arguments;
    function->result = signature.result;
    function->damaged = signature.result == TYPE_ERROR;
    function->incomplete = parser->last_error > function->span.start;
    function->body = body;
    function->end = end;
    close_block(parser);
    return new_stmt(parser, (Stmt){STMT_SUBPROGRAM, function->span, .symbol = function->symbol});
}

Expr *new_method_call(Parser *parser, Expr *owner, ExprList actuals, Span span) {
    Expr *call = new_pair(parser, EXPR_METHOD, owner, NULL, span);
    LIST_EACH (actual, actuals) with_operand(parser, call, *actual);
    return call;
}

Stmt *finish_atomic(Parser *parser, Stmt *rest, Block *first, Span span) {
    Branch *branches = with_branch(parser, rest, NULL, first)->branches.items;
    for (size_t i = 0, j = rest->branches.count - 1; i < j; i++, j--) {
        Branch other = branches[i];
        branches[i] = branches[j];
        branches[j] = other;
    }
    rest->span = span;
    close_block(parser);
    return rest;
}

Identifier library_name(Parser *parser, const char *stem, const char *extension, Span span) {
    Unit *unit = parser->unit;
    const char *text = arena_printf(&unit->arena, "%s%s%s", stem, *extension ? "." : "", extension);
    return (Identifier){name_intern(&unit->names, &unit->arena, text, strlen(text)), span};
}
