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
    /* For heap_watch_recursion: */
    const char *stack,
        *shallowest;     /* the stack in use, and its highest frame that asked for memory */
    size_t unweighed;    /* bytes asked for by deep calls since the ring was weighed */
    size_t first_weight; /* of the ring during these deep calls, or 0 */
} Heap;

/* A block starts with its HeapLinks, which its size includes. Both return NULL without memory, and
 * the block being resized is then as it was. */
void *heap_zeroed(AlgSim *sim, size_t size);
void *heap_resize(AlgSim *sim, void *block, size_t size);
void heap_release(void *block);
void heap_clear(AlgSim *sim);
/* Calls that each hold an array or a text fill the memory long before the stack. Told of every
 * request for `size` bytes, this ends a deep recursion once it has piled up a gibibyte. */
void heap_watch_recursion(AlgSim *sim, size_t size, int line);

/* A copy that `sim` owns. It only reads the original, which may be another thread's. */
AlgSimText text_copy(AlgSim *sim, AlgSimText text);

/* Only borrows the text. */
int64_t text_length(AlgSimText text);

#endif
