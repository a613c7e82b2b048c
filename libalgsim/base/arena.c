#include "base/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CHUNK = 16 << 10, LARGEST_STEP = 32 << 20 };

typedef struct ArenaChunk {
    struct ArenaChunk *older;
    size_t size;
    char bytes[];
} ArenaChunk;

void arena_grow(Arena *arena, size_t needed) {
    size_t size = arena->chunks ? 2 * arena->chunks->size : FIRST_CHUNK;
    if (size > LARGEST_STEP) size = LARGEST_STEP;
    if (size < needed) size = needed;
    ArenaChunk *chunk = memory_resize(NULL, 1, sizeof *chunk + size);
    chunk->older = arena->chunks;
    chunk->size = size;
    *arena = (Arena){chunk, chunk->bytes, chunk->bytes + size};
    ASAN_POISON_MEMORY_REGION(chunk->bytes, size);
}

void *arena_zeroed(Arena *arena, size_t count, size_t size) {
    return memset(arena_raw(arena, count, size), 0, count * size);
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t room, size_t size) {
    void *block = arena_raw(arena, room, size);
    return count ? memcpy(block, items, count * size) : block;
}

char *arena_printf(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = memory_vprintf(format, arguments);
    va_end(arguments);
    size_t size = strlen(text) + 1;
    char *copy = arena_copy(arena, text, size, size, 1);
    free(text);
    return copy;
}

static void free_chunks(ArenaChunk *chunk) {
    while (chunk) {
        ArenaChunk *older = chunk->older;
        free(chunk);
        chunk = older;
    }
}

void arena_reset(Arena *arena) {
    if (!arena->chunks) return;
    free_chunks(arena->chunks->older);
    arena->chunks->older = NULL;
    arena->next = arena->chunks->bytes;
    ASAN_POISON_MEMORY_REGION(arena->next, arena->chunks->size);
}

void arena_free(Arena *arena) {
    free_chunks(arena->chunks);
    *arena = (Arena){0};
}
