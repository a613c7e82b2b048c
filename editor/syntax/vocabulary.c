#include "vocabulary.h"

#include "algsim/tables.h"
#include "syntax/words.h"

#define KEYWORD(id, word) {KIND_KEYWORD, word, ""},
#define TYPE(id, word) {KIND_TYPE, word, ""},
#define CONSTANT(id, word) {KIND_CONSTANT, word, ""},
#define DISCIPLINE(id, word, synonym) CONSTANT(id, word) CONSTANT(id, synonym)
/* A property without an owner is only an argument of RR, and is never written. */
#define PROPERTY(id, word, owners, ...) {KIND_PROPERTY, sizeof owners > 1 ? word : "", ""},
#define SETTING(id, word, ...) {KIND_PROPERTY, word, ""},
#define FUNCTION(id, word, first, second, arguments) {KIND_FUNCTION, word, arguments},
#define SELECTOR(id, word) {KIND_FUNCTION, word, "centros"},
#define MEMBER(id, word, ...) {KIND_MEMBER, word, ""},

/* clang-format off */
const Word vocabulary[] = {
    RESERVED_WORDS(KEYWORD)
    CONTEXTUAL_WORDS(KEYWORD)
    TYPE_WORDS(TYPE)
    ALGSIM_PROPERTIES(PROPERTY)
    ALGSIM_SETTINGS(SETTING)
    SPECIAL_WORDS(CONSTANT)
    ALGSIM_DISCIPLINES(DISCIPLINE)
    ALGSIM_DISTRIBUTIONS(FUNCTION)
    BUILTINS(FUNCTION)
    OPERATIONS(FUNCTION)
    ALGSIM_SELECTORS(SELECTOR)
    ALGSIM_METRICS(MEMBER)
    ALGSIM_STATES(MEMBER)
};
/* clang-format on */

const size_t vocabulary_size = sizeof vocabulary / sizeof *vocabulary;
