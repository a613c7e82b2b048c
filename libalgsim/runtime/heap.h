/* A thread's texts and objects. Every block is on a ring, so that all can be freed at once however
 * the code that held them ended. */
#ifndef RUNTIME_HEAP_H
#define RUNTIME_HEAP_H

#include "algsim/runtime.h"
#include "base/context.h"
#include "base/memory.h"
#include "runtime/transaction.h"

typedef struct HeapLinks {
    struct HeapLinks *previous, *next;
} HeapLinks;

enum { MOST_CELL_WORDS = 32 };

/* An actor of another thread, and this thread's copy of it. */
typedef struct ActorCopy {
    const AlgSimWord *original;
    AlgSimWord *copy;
} ActorCopy;

typedef struct ObjectHeap {
    HeapLinks ring;
    /* Small objects are cells, carved from blocks and kept for reuse by their size in words. */
    AlgSimWord *spare_cells[MOST_CELL_WORDS + 1], *fresh, *fresh_end;
    /* Objects whose release was put off, so that a long chain takes no stack. */
    LIST(void *) dying;
    int release_depth;
    LIST(struct Actor *) actors; /* for cycles.c: those that may refer to others */
    size_t actors_until_search;
    LIST(ActorCopy) actor_copies; /* in the order made */
    uint32_t *copy_table;         /* open addressing: 1 + an index into actor_copies */
    size_t copy_table_room, copies_filled;
    /* Set during a run, and told whenever an actor is made (1) or freed (-1). */
    void (*count_actor)(AlgSim *sim, AlgSimWord *actor, int change);
    const int64_t *now; /* set with it: the tick at which a reference counts as released */
    Transaction transaction;

    /* For heap_watch_recursion: */
    const char *stack,
        *shallowest;     /* the stack in use, and its highest frame that asked for memory */
    size_t unweighed;    /* bytes asked for by deep calls since the ring was weighed */
    size_t first_weight; /* of the ring during these deep calls, or 0 */
} ObjectHeap;

ObjectHeap *heap_create(AlgSim *sim);
static inline ObjectHeap *heap_of(AlgSim *sim) { return sim->heap ? sim->heap : heap_create(sim); }

/* NULL outside any atomic block. */
static inline Transaction *transaction_of(const AlgSim *sim) {
    return sim->heap && sim->heap->transaction.branches.count ? &sim->heap->transaction : NULL;
}

/* Zeroed memory, which is given back with the same size. */
AlgSimWord *heap_take_cell(AlgSim *sim, size_t words);
void heap_return_cell(AlgSim *sim, void *cell, size_t words);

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
