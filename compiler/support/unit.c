#include "support/unit.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

bool unit_read(Unit *unit, const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) return false;
    size_t room = MAX_SOURCE_BYTES + 4; /* over the limit even after a byte-order mark */
    char *text = memory_resize(NULL, room, 1);
    size_t size = fread(text, 1, room, file);
    int cause = ferror(file) ? errno : 0;
    fclose(file);
    if (!cause) unit_set_text(unit, path, text, size);
    free(text);
    errno = cause;
    return !cause;
}

void unit_set_text(Unit *unit, const char *path, const char *text, size_t size) {
    source_set(&unit->source, &unit->arena, path, text, size);
}

void unit_note_use(Unit *unit, const Name *name, uint32_t offset, const struct Symbol *symbol) {
    if (unit->keeps_uses) ARENA_PUSH(&unit->arena, unit->uses, (NameUse){name, offset, symbol});
}

void unit_free(Unit *unit) {
    free(unit->tokens.items);
    arena_free(&unit->arena);
}
