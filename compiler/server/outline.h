/* The blocks and the declarations of a program, and where the cursor stands among them. They are
 * read from the tokens alone, since the parser drops the very statement that is being typed. */
#ifndef SERVER_OUTLINE_H
#define SERVER_OUTLINE_H

#include "server/vocabulary.h"
#include "syntax/tokens.h"

typedef enum Sort {
    SORT_NONE,
    SORT_VARIABLE,
    SORT_LOCAL, /* an argument or a counter, which an outline leaves out */
    SORT_CONSTANT,
    SORT_ATTRIBUTE,
    SORT_SUBPROGRAM,
    SORT_PROCESS,
    SORT_CLASS,
    SORT_CENTRE,
    SORT_RECORD,
    SORT_ACTOR,
    SORT_MONITOR,
    SORT_TEAM,
    SORT_OTHER /* the rest of the model's names */
} Sort;

typedef struct DeclaredName {
    Sort sort;
    char owner; /* its letter in the tables of metrics and states, or 0 */
    const Name *name;
    Span span;           /* of the name */
    const Token *first;  /* the word that declares it */
    const Token *type;   /* the last word of its type; or NULL */
    const Token *result; /* the same, of a function */
    uint32_t end;
    struct Region *body; /* or NULL */
} DeclaredName;

/* A block, from the start of its heading up to its closing word. */
typedef struct Region {
    struct Region *outer;
    const Token *opener; /* NULL for the top level */
    int closer, depth;
    char owner; /* for properties: its letter in their table */
    uint32_t start, end;
    DeclaredName *declaration; /* whose body it is; or NULL */
    LIST(DeclaredName *) declarations;
} Region;

/* What comes before the word at the cursor. */
typedef struct Cursor {
    uint32_t at;           /* where that word starts */
    const Token *word;     /* NULL if there is none */
    const Token *previous; /* NULL at the start of the text */
    const Token *leader;   /* the first token of the statement; NULL between statements */
    const Token *bracket;  /* the innermost that is open; or NULL */
    bool declares;         /* a new name is due */
    bool in_code;          /* and not in a comment, a text or a number */
    const Region *region;
} Cursor;

typedef struct Outline {
    Unit *unit;
    Region top, attributes;
    LIST(Region *) regions;
    LIST(DeclaredName *) declarations;
    Cursor cursor;
} Outline;

/* Scans the unit, in whose arena the outline lives. `offset` is the cursor's. */
Outline *outline_read(Unit *unit, uint32_t offset);

/* As the program would write it at the cursor. */
const char *outline_spelling(const Outline *outline, const Word *word);

/* Whether the declaration, which is one of the region's, can be named at the cursor. */
bool outline_is_visible(const Outline *outline, const Region *region, const DeclaredName *it);
/* The declaration of this name that is visible at the cursor; or NULL. */
const DeclaredName *outline_find(const Outline *outline, const Name *name);
const DeclaredName *region_find(const Region *region, const Name *name);

/* Whether it is the body of a record, an actor or a monitor. */
static inline bool holds_fields(const Region *region) {
    Sort sort = region->declaration ? region->declaration->sort : SORT_NONE;
    return sort == SORT_RECORD || sort == SORT_ACTOR || sort == SORT_MONITOR;
}

bool token_is_name(const Token *token);
bool token_ends_operand(const Token *token);
/* Whether it is written as the vocabulary's word with this key. */
bool token_spells(const Token *token, const char *key);

#endif
