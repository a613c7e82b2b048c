#include "server/vocabulary.h"

#include "syntax/parser.h"

#define WORD(table, id, word, ...) {KIND_##table, #table "_" id, .spelling = word, __VA_ARGS__},

#define KEYWORD(id, word, english) WORD(KEYWORD, #id, word, .token = T_##id)
#define TYPE(id, word, english) WORD(TYPE, #id, word, .token = T_##id)
/* One without an owner is only an argument of RR, and is never written. Two are keywords. */
#define IS_KEYWORD(id)                                                                             \
    (ALGSIM_PROPERTY_##id == ALGSIM_PROPERTY_SERVES ||                                             \
     ALGSIM_PROPERTY_##id == ALGSIM_PROPERTY_ASSEMBLY)
#define PROPERTY(id, word, english, of, ...)                                                       \
    WORD(PROPERTY, #id, sizeof of > 1 && !IS_KEYWORD(id) ? word : "", .owners = of)
#define SETTING(id, word, ...) WORD(SETTING, #id, word, )
#define SPECIAL(id, word, english) WORD(SPECIAL, #id, word, )
#define DISCIPLINE(id, word, english, synonym)                                                     \
    WORD(DISCIPLINE, #id, word, ) WORD(DISCIPLINE, #id, synonym, )
#define DISTRIBUTION(id, word, english, count, type, list)                                         \
    WORD(DISTRIBUTION, #id, word, .arguments = list)
#define BUILTIN(id, word, english, fewest, most, list) WORD(BUILTIN, #id, word, .arguments = list)
#define OPERATION(id, word, english, fewest, most, list)                                           \
    WORD(OPERATION, #id, word, .arguments = list)
#define SELECTOR(id, word, english) WORD(SELECTOR, #id, word, .arguments = "a, b, ...")
#define METRIC(id, word, english, of) WORD(METRIC, #id, word, .owners = of)
#define STATE(id, word, english, of) WORD(STATE, #id, word, .owners = of)

/* clang-format off */
const Word vocabulary[] = {
    ALGSIM_PROPERTIES(PROPERTY)
    ALGSIM_SETTINGS(SETTING)
    RESERVED_WORDS(KEYWORD)
    CONTEXTUAL_WORDS(KEYWORD)
    TYPE_WORDS(TYPE)
    ALGSIM_DISCIPLINES(DISCIPLINE)
    ALGSIM_DISTRIBUTIONS(DISTRIBUTION)
    SPECIAL_WORDS(SPECIAL)
    BUILTINS(BUILTIN)
    OPERATIONS(OPERATION)
    ALGSIM_SELECTORS(SELECTOR)
    ALGSIM_METRICS(METRIC)
    ALGSIM_STATES(STATE)
};
/* clang-format on */

const size_t vocabulary_size = COUNT_OF(vocabulary);
