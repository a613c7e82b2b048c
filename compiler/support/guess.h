/* Finds what a misspelt name was meant to be: set `wanted`, offer candidates, read `best`. */
#ifndef SUPPORT_GUESS_H
#define SUPPORT_GUESS_H

#include "support/names.h"

typedef struct Guess {
    const Name *wanted;
    const char *best; /* NULL while nothing is close */
    size_t distance;
    const char *translation; /* of the wanted name, once looked up */
} Guess;
void guess_offer(Guess *guess, const char *candidate, const char *folded);

#endif
