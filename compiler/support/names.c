#include "support/names.h"

#include "base/checksum.h"
#include "base/spelling.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

uint64_t text_hash(const char *text, size_t size) {
    return checksum_add(CHECKSUM_START, text, size);
}

static Name **find_slot(const NameTable *table, const char *text) {
    uint64_t hash = text_hash(text, strlen(text));
    for (size_t i = hash ^ (hash >> 32);; i++) {
        Name **slot = &table->slots[i & (table->room - 1)];
        if (!*slot || strcmp((*slot)->text, text) == 0) return slot;
    }
}

static void grow(NameTable *table, Arena *arena) {
    NameTable old = *table;
    table->room = old.room ? 2 * old.room : 256;
    table->slots = NEW_ARRAY(arena, Name *, table->room);
    for (size_t i = 0; i < old.room; i++)
        if (old.slots[i]) *find_slot(table, old.slots[i]->text) = old.slots[i];
}

Name *name_intern(NameTable *table, Arena *arena, const char *text, size_t size) {
    if (2 * table->count >= table->room) grow(table, arena);
    char *composed = spelling_composed(text, size);
    Name **slot = find_slot(table, composed);
    if (!*slot) {
        char *folded = spelling_folded(text, size);
        *slot = NEW(arena, Name);
        (*slot)->text = arena_printf(arena, "%s", composed);
        (*slot)->folded = arena_printf(arena, "%s", folded);
        (*slot)->language = table->language;
        table->count++;
        free(folded);
    }
    free(composed);
    return *slot;
}

Name *name_find(const NameTable *table, const char *text) {
    return table->room ? *find_slot(table, text) : NULL;
}

Name *name_of_word(NameTable *table, Arena *arena, const char *word) {
    word = spelt(table->language, word);
    return name_intern(table, arena, word, strlen(word));
}

bool name_is(const Name *name, const char *word) {
    return *word && strcasecmp(name->folded, spelt(name->language, word)) == 0;
}
