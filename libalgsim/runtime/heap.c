#include "runtime/heap.h"

#include "base/memory.h"

#include <malloc.h>
#include <stdlib.h>

enum { DEEP_STACK = 16 << 10, WEIGH_EVERY = 256 << 20, MOST_PILED_UP = 1 << 30 };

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

static size_t weigh(Heap *heap) {
    size_t bytes = 1;
    for (HeapLinks *block = heap->ring.next; block != &heap->ring; block = block->next)
        bytes += malloc_usable_size(block);
    return bytes;
}

void heap_watch_recursion(AlgSim *sim, size_t size, int line) {
    Heap *heap = sim->heap;
    if (!heap) return;
    const char *frame = __builtin_frame_address(0);
    if (heap->stack != sim->head.stack_limit || frame > heap->shallowest) {
        heap->stack = sim->head.stack_limit;
        heap->shallowest = frame;
    }
    if (heap->shallowest - frame < DEEP_STACK) {
        heap->unweighed = heap->first_weight = 0;
        return;
    }
    heap->unweighed += size;
    if (heap->unweighed < WEIGH_EVERY) return;
    heap->unweighed = 0;
    size_t weight = weigh(heap);
    if (!heap->first_weight) heap->first_weight = weight;
    if (weight > heap->first_weight + MOST_PILED_UP)
        FAIL(sim, line,
             "recursão profunda demais: os vetores e textos das chamadas passam de 1 GiB; falta um "
             "caso que a encerre?",
             "recursion too deep: the calls' arrays and texts pass 1 GiB; is a case that ends it "
             "missing?");
}
