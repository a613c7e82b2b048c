#include "runtime/transaction.h"

#include "runtime/object.h"
#include "runtime/variables.h"

#include <stdlib.h>

void transaction_log(AlgSim *sim, Change change) {
    LIST_PUSH(sim->heap->transaction.changes, change);
}

static bool is_in_dead_frame(const AlgSim *sim, const void *address) {
    enum { BELOW_LIMIT = 64 << 10 }; /* a small frame is not checked against the limit */
    return (uintptr_t)address >= (uintptr_t)sim->head.stack_limit - BELOW_LIMIT &&
           (uintptr_t)address < (uintptr_t)sim->heap->transaction.live_stack;
}

/* `index` is the AlgSimElement, and the log owns the old value. */
static void commit_store(AlgSim *sim, const Change *change) {
    variables_release_word(sim, change->value, element_kind((AlgSimElement)change->index));
}

static void undo_store(AlgSim *sim, const Change *change) {
    AlgSimWord *word = change->address;
    if (is_in_dead_frame(sim, word)) {
        commit_store(sim, change);
    } else if (change->index == ALGSIM_ELEMENT_BYTE) {
        *(bool *)change->address = change->value.integer;
    } else {
        variables_release_word(sim, *word, element_kind((AlgSimElement)change->index));
        *word = change->value;
    }
}

void algsim_atomic_log(AlgSim *sim, void *address, AlgSimElement element) {
    static const ChangeKind store = {undo_store, commit_store};
    enum { MOST_COMPARED = 4 };
    Transaction *transaction = transaction_of(sim);
    if (!transaction) return;
    /* A loop that keeps a few sums must not fill the log. */
    size_t first = transaction->branches.items[transaction->branches.count - 1];
    for (size_t i = transaction->changes.count;
         i > first && transaction->changes.count - i < MOST_COMPARED; i--) {
        const Change *earlier = &transaction->changes.items[i - 1];
        if (earlier->kind != &store && earlier->kind->undo) break;
        if (earlier->kind == &store && earlier->address == address && earlier->index == element)
            return;
    }
    AlgSimWord old =
        element == ALGSIM_ELEMENT_BYTE ? (AlgSimWord){*(bool *)address} : *(AlgSimWord *)address;
    word_retain(old, element_kind(element));
    transaction_log(sim, (Change){&store, address, old, element, 0});
}

static void free_released(AlgSim *sim, Transaction *transaction) {
    while (transaction->released.count)
        object_release_now(sim, transaction->released.items[--transaction->released.count]);
}

bool transaction_begin(AlgSim *sim) {
    Transaction *transaction = &heap_of(sim)->transaction;
    if (!transaction->branches.count) free_released(sim, transaction); /* by one that failed */
    LIST_PUSH(transaction->branches, transaction->changes.count);
    return transaction->branches.count == 1;
}

bool transaction_end(AlgSim *sim) { return --sim->heap->transaction.branches.count == 0; }

void transaction_undo(AlgSim *sim, const void *live_stack) {
    Transaction *transaction = &sim->heap->transaction;
    transaction->failed = false;
    transaction->live_stack = live_stack;
    size_t first = transaction->branches.items[transaction->branches.count - 1];
    while (transaction->changes.count > first) {
        const Change *change = &transaction->changes.items[--transaction->changes.count];
        if (change->kind->undo) change->kind->undo(sim, change);
    }
}

void transaction_commit(AlgSim *sim) {
    Transaction *transaction = &sim->heap->transaction;
    /* Later entries may be about an object that an earlier one releases. */
    transaction->is_committing = true;
    LIST_EACH (change, transaction->changes)
        if (change->kind->commit) change->kind->commit(sim, change);
    transaction->is_committing = false;
    transaction->changes.count = 0;
    free_released(sim, transaction);
}

void transaction_free(Transaction *transaction) {
    free(transaction->changes.items);
    free(transaction->branches.items);
    free((void *)transaction->released.items);
}
