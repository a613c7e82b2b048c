/* What the grammar's actions call to make the nodes of the tree. */
#ifndef SYNTAX_BUILD_H
#define SYNTAX_BUILD_H

#include "syntax/declaration.h"
#include "syntax/parsing.h"

Expr *new_leaf(Parser *parser, ExprKind kind, Span span);
Expr *new_literal(Parser *parser, TypeKind type, Constant value, Span span);
Expr *new_list(Parser *parser, ExprKind kind, ExprList operands, Span span);
/* `second` may be NULL. */
Expr *new_pair(Parser *parser, ExprKind kind, Expr *first, Expr *second, Span span);
/* These two make `left` longer where it is already such a chain. */
Expr *new_operation(Parser *parser, Expr *left, Operator op, Span at, Expr *right);
Expr *new_logical(Parser *parser, ExprKind kind, Expr *left, Expr *right);
Expr *with_operand(Parser *parser, Expr *expr, Expr *operand);
Expr *with_name(Expr *expr, Identifier name);
Expr *parenthesised(Parser *parser, Expr *expr, Span span);
ExprList appended(Parser *parser, ExprList list, Expr *expr);

Stmt *new_stmt(Parser *parser, Stmt stmt);
Stmt *new_assignment(Parser *parser, Expr *target, Expr *value, Span span);
Stmt *new_variable(Parser *parser, SymbolKind kind, TypeKind type, Identifier name, Stmt stmt);
Stmt *new_declaration(Parser *parser, ModelDeclaration declaration);
Stmt *with_branch(Parser *parser, Stmt *choice, Expr *condition, Block *body);
Block *new_block(Parser *parser);
/* `stmt` may be NULL. */
Block *with_stmt(Parser *parser, Block *block, Stmt *stmt);
Property *new_property(Parser *parser, Property property);

Symbol *new_symbol(Parser *parser, SymbolKind kind, Type type, Identifier name);
Function *new_function(Parser *parser, FunctionKind kind, Identifier name, Span span);

Stmt *finish_function(Parser *parser, Function *function, Signature signature, Block *body,
                      Span end);
/* records.c */
/* Makes a token of its own of each name that a registro or an ator declares, wherever it stands. */
void find_type_names(Parser *parser);
TypeKind list_type(Parser *parser, TypeKind item, Span span);
/* Opens its block. `count` is that of an array of monitors, or NULL. */
Record *new_record(Parser *parser, RecordKind kind, Identifier name, Expr *count, Span heading);
Stmt *finish_record(Parser *parser, Record *record, SymbolList parameters, Block *body);

Expr *new_method_call(Parser *parser, Expr *owner, ExprList actuals, Span span);
/* `rest` has the other branches, from the last back. */
Stmt *finish_atomic(Parser *parser, Stmt *rest, Block *first, Span span);
Identifier library_name(Parser *parser, const char *stem, const char *extension, Span span);

#endif
