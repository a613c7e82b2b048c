/* A set of small numbers that gives its lowest. A zeroed one is empty. */
#ifndef ENGINE_INDEX_SET_H
#define ENGINE_INDEX_SET_H

#include "base/arena.h"

#include <stdint.h>

typedef struct IndexSet {
    uint64_t first; /* a bit for each number under 64, which most sets never pass */
    LIST(uint64_t) words,
        in_use; /* the same for the others, and a bit for each word that is not 0 */
    size_t count;
} IndexSet;

/* For a number that is not in the set. */
static inline void index_set_add(IndexSet *set, Arena *arena, size_t index) {
    set->count++;
    if (index < 64) {
        set->first |= UINT64_C(1) << index;
        return;
    }
    while (set->words.count <= index / 64) {
        if (set->words.count % 64 == 0) ARENA_PUSH(arena, set->in_use, 0);
        ARENA_PUSH(arena, set->words, 0);
    }
    set->words.items[index / 64] |= UINT64_C(1) << index % 64;
    set->in_use.items[index / 64 / 64] |= UINT64_C(1) << index / 64 % 64;
}

/* For one that is. */
static inline void index_set_remove(IndexSet *set, size_t index) {
    set->count--;
    if (index < 64) {
        set->first &= ~(UINT64_C(1) << index);
        return;
    }
    uint64_t rest = set->words.items[index / 64] &= ~(UINT64_C(1) << index % 64);
    set->in_use.items[index / 64 / 64] &= ~((uint64_t)!rest << index / 64 % 64);
}

/* Of a set that is not empty. */
static inline size_t index_set_lowest(const IndexSet *set) {
    if (set->first) return (size_t)__builtin_ctzll(set->first);
    size_t group = 0;
    while (!set->in_use.items[group]) group++;
    size_t word = 64 * group + (size_t)__builtin_ctzll(set->in_use.items[group]);
    return 64 * word + (size_t)__builtin_ctzll(set->words.items[word]);
}

#endif
