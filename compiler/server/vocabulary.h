/* Every word of the language, from the compiler's own tables, for highlighting, completion and
 * hover help. */
#ifndef SERVER_VOCABULARY_H
#define SERVER_VOCABULARY_H

#include "base/language.h"

#include <stddef.h>

/* The table that a word comes from. */
typedef enum WordKind {
    KIND_KEYWORD,
    KIND_TYPE,
    KIND_PROPERTY,
    KIND_SETTING,
    KIND_SPECIAL,
    KIND_DISCIPLINE,
    KIND_DISTRIBUTION,
    KIND_BUILTIN,
    KIND_OPERATION,
    KIND_SELECTOR,
    KIND_METRIC,
    KIND_STATE
} WordKind;

typedef struct Word {
    WordKind kind;
    const char *key;       /* its table and its id there, as in "PROPERTY_SERVICE" */
    const char *spelling;  /* in Portuguese; empty for a row that no program writes */
    const char *arguments; /* of a function; else NULL */
    const char *owners;    /* of a property, a metric or a state, as its table has them */
    int token;             /* of a keyword or a type */
} Word;

extern const Word vocabulary[];
extern const size_t vocabulary_size;

/* Goes over the words that a program can write. One spelling may stand in several tables. */
#define EACH_WORD(word)                                                                            \
    for (const Word *word = vocabulary; word < vocabulary + vocabulary_size; word++)               \
        if (*word->spelling)

typedef struct Help {
    const char *key;
    const char *example; /* in Portuguese; or NULL */
    const char *portuguese, *english;
} Help;

extern const Help help_table[];
extern const size_t help_table_size;

/* NULL if it has none. */
const Help *word_help(const Word *word);

#endif
