#include "replication/containers.h"

#include <string.h>

void *pool_make(Pool *pool, Arena *arena, size_t size) {
    if (pool->fresh == pool->end) {
        size_t most = 1 + (64 << 10) / size, count = pool->made < most ? pool->made + 4 : most;
        pool->fresh = arena_raw(arena, count, size);
        pool->end = pool->fresh + count * size;
    }
    pool->made++;
    pool->fresh += size;
    return memset(pool->fresh - size, 0, size);
}

void ring_grow(Ring *ring, Arena *arena) {
    Ring grown = {.count = ring->count, .room = ring->room ? 2 * ring->room : 8};
    grown.items = arena_raw(arena, grown.room, sizeof *grown.items);
    for (size_t i = 0; i < grown.count; i++) grown.items[i] = ring_pop(ring);
    *ring = grown;
}
