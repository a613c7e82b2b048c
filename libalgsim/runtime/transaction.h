/* The log of an atomic block. No other process runs inside a block, so its changes are made in
 * place, and each leaves an entry that says how to undo it and what remains to do if it stands. */
#ifndef RUNTIME_TRANSACTION_H
#define RUNTIME_TRANSACTION_H

#include "algsim/types.h"
#include "base/memory.h"

typedef struct Change Change;

/* Either may be NULL. */
typedef struct ChangeKind {
    void (*undo)(AlgSim *sim, const Change *change);
    void (*commit)(AlgSim *sim, const Change *change);
} ChangeKind;

struct Change {
    const ChangeKind *kind;
    void *address;
    AlgSimWord value;
    int64_t index, other;
};

typedef struct Transaction {
    LIST(Change) changes;
    LIST(size_t) branches;  /* where each open one's changes start, the outermost first */
    LIST(void *) released;  /* objects that lost their last owner, and are freed at the end */
    const char *live_stack; /* while undoing: the frames below this have returned */
    bool failed;            /* the calls are returning to the innermost block */
    bool may_wait;          /* the outermost block */
    bool is_committing;
} Transaction;

void transaction_log(AlgSim *sim, Change change);
/* Both return true for the outermost block. */
bool transaction_begin(AlgSim *sim);
bool transaction_end(AlgSim *sim);
/* Undoes the innermost branch, whose own frame is the first above this address. */
void transaction_undo(AlgSim *sim, const void *live_stack);
/* After the outermost block has ended. */
void transaction_commit(AlgSim *sim);
void transaction_free(Transaction *transaction);

#endif
