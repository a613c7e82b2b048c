/* The parser's state: where it is in the tokens, and what it needs to go on after an error. */
#ifndef SYNTAX_PARSING_H
#define SYNTAX_PARSING_H

#include "syntax/tokens.h"

typedef struct OpenBlock {
    int closer;
    Span opener;
} OpenBlock;

struct Parser {
    Unit *unit;
    Program *program;
    const Token *next;    /* the next to be read */
    const Token *current; /* the last one read, which is where an error shows */
    LIST(OpenBlock) open;
    TypeKind lists[TYPE_CLASSES]; /* of the language's own types, once named */
    uint32_t last_error;          /* where it was */
    int unclosed_braces;          /* in the whole file */
    bool in_clauses;              /* of otimize */
    bool supply_end;              /* the next token is a T_MISSING_END */
    bool unsure;                  /* skipped text may have opened or closed a block */
    bool stopped;                 /* past a limit */
};

/* recovery.c */
const Token *parser_read(Parser *parser);
void open_block(Parser *parser, int closer, Span opener);
void close_block(Parser *parser);
int innermost_closer(const Parser *parser);
/* Whether the current token ends a block, or cannot stand inside the innermost one. */
bool at_block_end(const Parser *parser);
/* Each skips what is left of a broken construct that began at `start`. */
void recover_statement(Parser *parser, Span start);
void recover_heading(Parser *parser, Span start);
void recover_brace(Parser *parser);
void recover_program(Parser *parser);

/* errors.c. `expected` holds token kinds. */
void report_unexpected(Parser *parser, const int *expected, size_t count);
void report_reserved(Parser *parser, Identifier name);
void report_nesting(Parser *parser, Span span);

/* slips.c. False if the statement at fault is none of the known slips. */
bool report_slip(Parser *parser, bool between_statements);
void report_equals(Parser *parser, const Expr *target, Span sign);

#define SYNTAX_ERROR(parser, span, ...) DIAGNOSE((parser)->unit, SEVERITY_SYNTAX, span, __VA_ARGS__)

#endif
