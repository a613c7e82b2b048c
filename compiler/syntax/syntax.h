/* From source text to a syntax tree. Errors go to the unit's diagnostics. */
#ifndef SYNTAX_SYNTAX_H
#define SYNTAX_SYNTAX_H

#include "support/diagnostics.h"
#include "syntax/declaration.h"

/* Sets the unit's language from a glance at its text, for the messages that come before its first
 * word has settled it, or where that word is wrong. */
void guess_language(Unit *unit);
/* Fills unit->tokens. */
void scan(Unit *unit);
/* Needs scan(), and goes on after its errors. Sets unit->program, unless nothing could be saved. */
void parse(Unit *unit);

void dump_tokens(const Unit *unit, FILE *out);
/* Before or after check(); after, it shows the types. */
void dump_ast(const Unit *unit, FILE *out);

/* How things are written in the language. */
const char *type_word(TypeKind kind);
const char *operator_word(Operator op);
const char *model_word(ModelKind kind);
void dump_type(Type type, FILE *out);
void dump_constant(TypeKind type, Constant value, FILE *out);

#endif
