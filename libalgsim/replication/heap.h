/* A binary heap that yields the lowest key, then the lowest order. A zeroed Heap is empty. */
#ifndef REPLICATION_HEAP_H
#define REPLICATION_HEAP_H

#include "base/arena.h"

#include <stdint.h>

/* Embedded in an item, so that the item can be found and removed from the middle. */
typedef struct HeapNode {
    uint32_t position;
} HeapNode;

typedef struct HeapEntry {
    int64_t key;
    int64_t order;  /* at least 0 */
    HeapNode *node; /* may be NULL */
} HeapEntry;

/* items[0] is the first. */
typedef LIST(HeapEntry) Heap;

void heap_grow(Heap *heap, Arena *arena);
void heap_insert(Heap *heap, int64_t key, int64_t order, HeapNode *node);
/* With the entry just past the end. */
void heap_fill_gap(Heap *heap, size_t position);

static inline void heap_push(Heap *heap, Arena *arena, HeapEntry entry) {
    if (heap->count == heap->room) heap_grow(heap, arena);
    heap_insert(heap, entry.key, entry.order, entry.node);
}

/* Position 0 removes the first. */
static inline HeapEntry heap_remove(Heap *heap, size_t position) {
    HeapEntry removed = heap->items[position];
    if (position != --heap->count) heap_fill_gap(heap, position);
    return removed;
}

#endif
