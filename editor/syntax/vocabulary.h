/* Every word of the language, from the compiler's own tables, for highlighting and completion. */
#ifndef SYNTAX_VOCABULARY_H
#define SYNTAX_VOCABULARY_H

#include <stddef.h>

typedef enum WordKind {
    KIND_KEYWORD,
    KIND_TYPE,
    KIND_PROPERTY, /* or setting */
    KIND_CONSTANT,
    KIND_FUNCTION,
    KIND_MEMBER, /* what follows a dot */
    KIND_COUNT
} WordKind;

typedef struct Word {
    WordKind kind;
    const char *text;      /* empty where a table has no word; a word may stand more than once */
    const char *arguments; /* of a function */
} Word;

extern const Word vocabulary[];
extern const size_t vocabulary_size;

#endif
