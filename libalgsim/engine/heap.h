/* A binary heap that yields the lowest key, then the lowest order. A zeroed Heap is empty. */
#ifndef ENGINE_HEAP_H
#define ENGINE_HEAP_H

#include "base/arena.h"

#include <stdint.h>

/* Embedded in an item, so that the item can be found and removed from the middle. */
typedef struct HeapNode {
    uint32_t position;
} HeapNode;

typedef struct HeapEntry {
    int64_t key, order;
    HeapNode *node; /* may be NULL */
} HeapEntry;

/* items[0] is the first. */
typedef LIST(HeapEntry) Heap;

void heap_push(Heap *heap, Arena *arena, HeapEntry entry);
/* Position 0 removes the first. */
HeapEntry heap_remove(Heap *heap, size_t position);

#endif
