/* The forms in which names compare, alike in a program and on its command line. Each takes `size`
 * bytes of valid UTF-8 and returns a text to be freed. Also, a spelling of numbers to refuse. */
#ifndef BASE_SPELLING_H
#define BASE_SPELLING_H

#include <stdbool.h>

#include <stddef.h>

/* In NFC: for the user's own names. */
char *spelling_composed(const char *text, size_t size);
/* Also without case or accents: for the language's words. */
char *spelling_folded(const char *text, size_t size);

/* A number such as 10.000, which is ten thousand in Brazil. */
bool spelling_is_thousands(const char *text, size_t length);

#endif
