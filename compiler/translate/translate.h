/* Writes a program with the words of the other language. Layout, comments, texts and the user's
 * names stay, except for a name that would mean something else there, which gets a _ after it. */
#ifndef TRANSLATE_TRANSLATE_H
#define TRANSLATE_TRANSLATE_H

#include "support/unit.h"

#include <stdio.h>

/* The unit must have passed the checks with keeps_uses set. Each renaming leaves a warning in it.
 * False, with nothing written, if the result would not be the same program. */
bool translate(Unit *unit, bool to_english, FILE *out);

#endif
