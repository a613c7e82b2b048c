#include "replication/heap.h"

#include <stdbool.h>

static inline bool precedes(int64_t key, int64_t order, const HeapEntry *other) {
    /* As one 128-bit subtraction, which needs no branch. */
    bool less;
    __asm__("cmp %3, %2; sbb %4, %1"
            : "=@ccl"(less), "+&r"(key)
            : "r"(order), "m"(other->order), "m"(other->key));
    return less;
}

static inline void place(HeapEntry *items, size_t position, HeapEntry entry) {
    items[position] = entry;
    if (entry.node) entry.node->position = (uint32_t)position;
}

static inline void sift_up(HeapEntry *items, size_t position, HeapEntry entry) {
    for (; position > 0 && precedes(entry.key, entry.order, &items[(position - 1) / 2]);
         position = (position - 1) / 2)
        place(items, position, items[(position - 1) / 2]);
    place(items, position, entry);
}

void heap_insert(Heap *heap, int64_t key, int64_t order, HeapNode *node) {
    sift_up(heap->items, heap->count++, (HeapEntry){key, order, node});
}

void heap_grow(Heap *heap, Arena *arena) {
    heap->room = heap->room ? 2 * heap->room : 2;
    heap->items = arena_copy(arena, heap->items, heap->count, heap->room, sizeof(HeapEntry));
}

void heap_fill_gap(Heap *heap, size_t position) {
    HeapEntry *items = heap->items;
    size_t count = heap->count;
    /* The gap sinks to a leaf without looking at the last entry, which nearly always belongs there.
     */
    for (size_t child; (child = 2 * position + 1) < count; position = child) {
        child += (child + 1 < count) &
                 precedes(items[child + 1].key, items[child + 1].order, &items[child]);
        place(items, position, items[child]);
    }
    sift_up(items, position, items[count]);
}
