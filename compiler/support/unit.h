/* One compilation: its source, its memory, its diagnostics and what the front end made of it. */
#ifndef SUPPORT_UNIT_H
#define SUPPORT_UNIT_H

#include "base/language.h"
#include "support/names.h"
#include "support/source.h"

/* A place where the checker met a name. */
typedef struct NameUse {
    const Name *name;
    uint32_t offset;
    const struct Symbol *symbol; /* NULL where the language's word wins over any declaration */
} NameUse;

/* Zero it, set `language` and perhaps `warnings_are_errors`, then give it a source. */
typedef struct Unit {
    Language language;      /* scan() adjusts it for an English program */
    bool language_is_given; /* so the messages do not follow the program's */
    bool warnings_are_errors;
    bool keeps_uses;

    Arena arena;
    SourceFile source;
    NameTable names;
    LIST(struct Diagnostic *) diagnostics;
    size_t error_count;
    LIST(struct Token) tokens; /* from scan() */
    struct Program *program;   /* from parse() */
    LIST(NameUse) uses;        /* from check(), if keeps_uses */
} Unit;

/* False, with errno set, if the file cannot be read. One that is too long is for scan() to refuse.
 */
bool unit_read(Unit *unit, const char *path);
void unit_set_text(Unit *unit, const char *path, const char *text, size_t size);
void unit_note_use(Unit *unit, const Name *name, uint32_t offset, const struct Symbol *symbol);
void unit_free(Unit *unit);

#endif
