#include "runtime/heap.h"

#include "base/sanitizer.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

enum { DEEP_STACK = 16 << 10, WEIGH_EVERY = 256 << 20, MOST_PILED_UP = 1 << 30 };

static void *join_ring(HeapLinks *block) {
    block->previous->next = block;
    block->next->previous = block;
    return block;
}

ObjectHeap *heap_create(AlgSim *sim) {
    sim->heap = memory_zeroed(1, sizeof *sim->heap);
    sim->heap->ring = (HeapLinks){&sim->heap->ring, &sim->heap->ring};
    return sim->heap;
}

static void *adopt(AlgSim *sim, HeapLinks *block) {
    if (!block) return NULL;
    HeapLinks *ring = &heap_of(sim)->ring;
    *block = (HeapLinks){ring, ring->next};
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
    free((void *)sim->heap->dying.items);
    free((void *)sim->heap->actors.items);
    free(sim->heap->actor_copies.items);
    free(sim->heap->copy_table);
    transaction_free(&sim->heap->transaction);
    *sim->heap = (ObjectHeap){.ring = {ring, ring}};
}

static AlgSimWord *new_words(AlgSim *sim, size_t words) {
    HeapLinks *block = heap_zeroed(sim, sizeof(HeapLinks) + words * sizeof(AlgSimWord));
    if (!block) memory_exhausted();
    return (AlgSimWord *)(block + 1);
}

static __attribute__((noinline)) AlgSimWord *new_cell(AlgSim *sim, size_t words) {
    enum { BLOCK_WORDS = 2048 };
    if (words > MOST_CELL_WORDS) return new_words(sim, words);
    ObjectHeap *heap = heap_of(sim);
    if (!heap->fresh || (size_t)(heap->fresh_end - heap->fresh) < words) {
        heap->fresh = new_words(sim, BLOCK_WORDS);
        heap->fresh_end = heap->fresh + BLOCK_WORDS;
    }
    heap->fresh += words;
    return heap->fresh - words;
}

AlgSimWord *heap_take_cell(AlgSim *sim, size_t words) {
    AlgSimWord *cell = sim->heap && words <= MOST_CELL_WORDS ? sim->heap->spare_cells[words] : NULL;
    if (!cell) return new_cell(sim, words);
    ASAN_UNPOISON_MEMORY_REGION(cell, words * sizeof *cell);
    sim->heap->spare_cells[words] = cell->pointer;
    return memset(cell, 0, words * sizeof *cell);
}

void heap_return_cell(AlgSim *sim, void *cell, size_t words) {
    if (words > MOST_CELL_WORDS) {
        heap_release((HeapLinks *)cell - 1);
        return;
    }
    ((AlgSimWord *)cell)->pointer = sim->heap->spare_cells[words];
    sim->heap->spare_cells[words] = cell;
    ASAN_POISON_MEMORY_REGION(cell, words * sizeof(AlgSimWord));
}

static size_t weigh(ObjectHeap *heap) {
    size_t bytes = 1;
    for (HeapLinks *block = heap->ring.next; block != &heap->ring; block = block->next)
        bytes += malloc_usable_size(block);
    return bytes;
}

void heap_watch_recursion(AlgSim *sim, size_t size, int line) {
    ObjectHeap *heap = sim->heap;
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
