/* One compilation: its source, its memory, its diagnostics and what the front end made of it. */
#ifndef SUPPORT_UNIT_H
#define SUPPORT_UNIT_H

#include "base/language.h"
#include "support/names.h"
#include "support/source.h"

/* Zero it, set `language` and perhaps `warnings_are_errors`, then give it a source. */
typedef struct Unit {
    Language language;
    bool warnings_are_errors;

    Arena arena;
    SourceFile source;
    NameTable names;
    LIST(struct Diagnostic *) diagnostics;
    size_t error_count;
    LIST(struct Token) tokens; /* from scan() */
    struct Program *program;   /* from parse() */
} Unit;

/* False, with errno set, if the file cannot be read. One that is too long is for scan() to refuse.
 */
bool unit_read(Unit *unit, const char *path);
void unit_set_text(Unit *unit, const char *path, const char *text, size_t size);
void unit_free(Unit *unit);

#endif
