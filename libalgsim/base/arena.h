/* Memory with one lifetime and one release. A zeroed Arena is empty. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/memory.h"
#include "base/sanitizer.h"

#include <stdint.h>

enum { CACHE_LINE = 64 };

typedef struct Arena {
    struct ArenaChunk *chunks;
    char *next, *end;
} Arena;

void arena_grow(Arena *arena, size_t needed);

/* Aligned to 16 bytes, or to 64 when the size is a multiple of that. AddressSanitizer is told where
 * each block ends, or it would see only whole chunks. */
static inline __attribute__((returns_nonnull)) void *arena_raw(Arena *arena, size_t count,
                                                               size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX) memory_exhausted();
    size_t alignment = bytes % CACHE_LINE ? 16 : CACHE_LINE;
    if ((uintptr_t)arena->end - (uintptr_t)arena->next < bytes + alignment + POISONED_GAP)
        arena_grow(arena, bytes + alignment + POISONED_GAP);
    char *block = arena->next + (-(uintptr_t)arena->next & (alignment - 1));
    arena->next = block + bytes + POISONED_GAP;
    ASAN_UNPOISON_MEMORY_REGION(block, bytes);
    return block;
}
void *arena_zeroed(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
/* A block of `room` items that starts with the `count` given. */
void *arena_copy(Arena *arena, const void *items, size_t count, size_t room, size_t size);
char *arena_printf(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Drops the contents and keeps memory for the next use. */
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

#define NEW(arena, T) ((T *)arena_zeroed((arena), 1, sizeof(T)))
#define NEW_ARRAY(arena, T, count) ((T *)arena_zeroed((arena), (count), sizeof(T)))
#define ARENA_PUSH(arena, list, ...)                                                               \
    do {                                                                                           \
        if ((list).count == (list).room) {                                                         \
            (list).room = (list).room ? 2 * (list).room : 1;                                       \
            (list).items = arena_copy((arena), (list).items, (list).count, (list).room,            \
                                      LIST_ITEM_SIZE(list));                                       \
        }                                                                                          \
        (list).items[(list).count] = (__VA_ARGS__);                                                \
        (list).count++;                                                                            \
    } while (0)

#endif
