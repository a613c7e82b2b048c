/* Tokens, and the calls with which the scanner's rules make them. */
#ifndef SYNTAX_TOKENS_H
#define SYNTAX_TOKENS_H

#include "syntax/parser.h"
#include "syntax/syntax.h"

typedef struct Token {
    int kind; /* a yytoken_kind_t */
    Span span;
    union {
        Name *name; /* any word, reserved or not */
        Constant value;
    };
} Token;

bool token_is_reserved(int kind);
bool token_is_type(int kind);
bool token_is_contextual(int kind);
bool token_is_word(const Token *token); /* a name, or a reserved word */
/* As written where that is fixed, else its name in the grammar. */
const char *token_spelling(int kind);

typedef struct Scanner {
    Unit *unit;
    Span span;    /* of the text just matched */
    Span comment; /* where the open one began */
    bool stopped; /* the file is not UTF-8 */
} Scanner;

void scanner_advance(Scanner *scanner, size_t size);
void emit(Scanner *scanner, int kind);
void emit_word(Scanner *scanner);
void emit_integer(Scanner *scanner);
void emit_real(Scanner *scanner);
void emit_text(Scanner *scanner);

/* These report an error. */
void emit_instead(Scanner *scanner, int kind);
void reject_number(Scanner *scanner);
void reject_percentage(Scanner *scanner);
void reject_text(Scanner *scanner);
void reject_character(Scanner *scanner);
void reject_comment(Scanner *scanner);
void reject_hash_comment(Scanner *scanner);

#endif
