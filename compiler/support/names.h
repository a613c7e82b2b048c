/* Every word of the source exists once, so that names compare as pointers and each one leads
 * straight to its innermost declaration. */
#ifndef SUPPORT_NAMES_H
#define SUPPORT_NAMES_H

#include "base/arena.h"
#include "base/language.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct Name {
    const char *text;      /* in NFC */
    const char *folded;    /* without case or accents, which is how the language's words compare */
    Language language;     /* only whether its program has English words */
    int token;             /* its kind for the parser; 0 until the scanner first meets it */
    int type;              /* the TypeKind of the record or the actor so named; else 0 */
    bool damaged;          /* it stood in text that had an error, which may have declared it */
    bool is_line;          /* it labels one of the one-queue form's filas */
    struct Symbol *symbol; /* the innermost declaration in scope */
    struct CustomerAttribute *attribute; /* cliente.NAME */
} Name;

typedef struct NameTable {
    Name **slots; /* open addressing; some are NULL */
    size_t room, count;
    Language language; /* for the names to come */
} NameTable;

uint64_t text_hash(const char *text, size_t size);
/* The text must be UTF-8. */
Name *name_intern(NameTable *table, Arena *arena, const char *text, size_t size);
/* NULL if the source does not have it. The text must be in NFC. */
Name *name_find(const NameTable *table, const char *text);
/* One of the language's words, given in Portuguese, as the program would write it. */
Name *name_of_word(NameTable *table, Arena *arena, const char *word);
/* Whether the name spells one of the language's words, which is given in Portuguese. */
bool name_is(const Name *name, const char *word);

#endif
