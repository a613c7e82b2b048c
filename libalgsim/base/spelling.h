/* The forms in which names compare, alike in a program and on its command line. Each takes `size`
 * bytes of valid UTF-8 and returns a text to be freed. */
#ifndef BASE_SPELLING_H
#define BASE_SPELLING_H

#include <stddef.h>

/* In NFC: for the user's own names. */
char *spelling_composed(const char *text, size_t size);
/* Also without case or accents: for the language's words. */
char *spelling_folded(const char *text, size_t size);

#endif
