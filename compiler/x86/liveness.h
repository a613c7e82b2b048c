/* Which temporaries are still needed after each call. An interval alone would also count those that
 * belong to another branch, or that will be assigned again before they are read. */
#ifndef X86_LIVENESS_H
#define X86_LIVENESS_H

#include "ir/flow.h"

typedef struct Liveness {
    size_t words;   /* in a set of temporaries; 0 if nothing is known */
    uint64_t *sets; /* one for each call, in layout order */
} Liveness;

/* Its time is a product of sizes, so it learns nothing of a large function. */
Liveness find_liveness(const IrFunction *function, Arena *arena);

/* Calls count from 0. True where nothing is known. */
static inline bool outlives_call(Liveness liveness, size_t call, size_t temporary) {
    return !liveness.words ||
           liveness.sets[call * liveness.words + temporary / 64] >> temporary % 64 & 1;
}

#endif
