/* What may be written at the cursor: which of the language's words, and which of the user's names.
 */
#ifndef SERVER_PLACES_H
#define SERVER_PLACES_H

#include "server/outline.h"
#include "server/vocabulary.h"

/* One of the two is NULL. */
typedef struct Meaning {
    const Word *word;
    const DeclaredName *declaration;
} Meaning;
typedef LIST(Meaning) MeaningList;

/* The user's names, the innermost first, and then the words. A spelling may repeat. */
MeaningList meanings_at_cursor(const Outline *outline);

#endif
