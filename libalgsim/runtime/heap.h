/* A thread's texts and arrays. Every block is on a ring, so that all can be freed at once however
 * the code that held them ended. */
#ifndef RUNTIME_HEAP_H
#define RUNTIME_HEAP_H

#include "algsim/runtime.h"
#include "base/context.h"

typedef struct HeapLinks {
    struct HeapLinks *previous, *next;
} HeapLinks;

typedef struct Heap {
    HeapLinks ring;
} Heap;

/* A block starts with its HeapLinks, which its size includes. Both return NULL without memory, and
 * the block being resized is then as it was. */
void *heap_zeroed(AlgSim *sim, size_t size);
void *heap_resize(AlgSim *sim, void *block, size_t size);
void heap_release(void *block);
void heap_clear(AlgSim *sim);

/* A copy that `sim` owns. It only reads the original, which may be another thread's. */
AlgSimText text_copy(AlgSim *sim, AlgSimText text);

/* Only borrows the text. */
int64_t text_length(AlgSimText text);

#endif
