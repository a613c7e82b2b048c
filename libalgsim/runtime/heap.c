#include "runtime/heap.h"

#include "base/memory.h"

#include <stdlib.h>

static void *join_ring(HeapLinks *block) {
    block->previous->next = block;
    block->next->previous = block;
    return block;
}

static void *adopt(AlgSim *sim, HeapLinks *block) {
    if (!block) return NULL;
    if (!sim->heap) {
        sim->heap = memory_zeroed(1, sizeof *sim->heap);
        sim->heap->ring = (HeapLinks){&sim->heap->ring, &sim->heap->ring};
    }
    *block = (HeapLinks){&sim->heap->ring, sim->heap->ring.next};
    return join_ring(block);
}

void *heap_zeroed(AlgSim *sim, size_t size) { return adopt(sim, calloc(1, size)); }

void *heap_resize(AlgSim *sim, void *block, size_t size) {
    if (!block) return adopt(sim, malloc(size));
    HeapLinks *moved = realloc(block, size);
    return moved ? join_ring(moved) : NULL;
}

void heap_release(void *block) {
    HeapLinks *links = block;
    links->previous->next = links->next;
    links->next->previous = links->previous;
    free(block);
}

void heap_clear(AlgSim *sim) {
    if (!sim->heap) return;
    HeapLinks *ring = &sim->heap->ring;
    for (HeapLinks *block = ring->next, *next; block != ring; block = next) {
        next = block->next;
        free(block);
    }
    *ring = (HeapLinks){ring, ring};
}
