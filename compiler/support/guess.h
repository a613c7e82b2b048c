/* Finds what a misspelt name was meant to be: set `wanted`, offer candidates, read `best`. */
#ifndef SUPPORT_GUESS_H
#define SUPPORT_GUESS_H

#include "support/names.h"

typedef struct Guess {
    const Name *wanted;
    const char *best; /* NULL while nothing is close */
    bool is_name;     /* `best` is the user's, and not a word of the language in Portuguese */
    size_t distance;
    const char *translation; /* of the wanted name, once looked up */
} Guess;
/* A word of the language, in Portuguese. */
void guess_offer(Guess *guess, const char *candidate, const char *folded);
void guess_offer_name(Guess *guess, const Name *candidate);

#endif
