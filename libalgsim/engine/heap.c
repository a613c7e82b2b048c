#include "engine/heap.h"

#include <stdbool.h>

static bool precedes(const HeapEntry *a, const HeapEntry *b) {
    return (a->key < b->key) | ((a->key == b->key) & (a->order < b->order));
}

static void place(Heap *heap, size_t position, HeapEntry entry) {
    heap->items[position] = entry;
    if (entry.node) entry.node->position = (uint32_t)position;
}

static void sift_up(Heap *heap, size_t position, HeapEntry entry) {
    for (; position > 0 && precedes(&entry, &heap->items[(position - 1) / 2]);
         position = (position - 1) / 2)
        place(heap, position, heap->items[(position - 1) / 2]);
    place(heap, position, entry);
}

void heap_push(Heap *heap, Arena *arena, HeapEntry entry) {
    ARENA_PUSH(arena, *heap, entry);
    sift_up(heap, heap->count - 1, entry);
}

HeapEntry heap_remove(Heap *heap, size_t position) {
    HeapEntry removed = heap->items[position], last = heap->items[--heap->count];
    if (position == heap->count) return removed;
    /* The gap sinks to a leaf without looking at `last`, which nearly always belongs down there. */
    for (size_t child; (child = 2 * position + 1) < heap->count; position = child) {
        child += (child + 1 < heap->count) & precedes(&heap->items[child + 1], &heap->items[child]);
        place(heap, position, heap->items[child]);
    }
    sift_up(heap, position, last);
    return removed;
}
