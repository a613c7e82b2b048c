/* The language's words, as one program spells them. All of algSim's own code writes them in
 * Portuguese, also inside English messages, and they are respelt on their way out. */
#ifndef BASE_RESPELL_H
#define BASE_RESPELL_H

#include "base/language.h"

#include <stddef.h>

typedef struct WordPair {
    const char *portuguese, *english;
} WordPair;

/* Every word of the language, from its tables. One may come more than once, or be empty. */
extern const WordPair word_pairs[];
extern const size_t word_pair_count;

/* Two keywords have a second English spelling: `from 1 to 9` and `list of`. */
#define ENGLISH_TO "to"
#define ENGLISH_OF "of"

/* What `respell` does, in a text to be freed, for a message that may hold the user's names too:
 * it leaves the words for which `keeps` is true. */
char *respell_except(Language language, const char *message,
                     bool (*keeps)(void *context, const char *word, size_t size), void *context);

#endif
