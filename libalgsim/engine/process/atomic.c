/* Atomic blocks: the log is runtime/transaction.c, and one that fails waits as aguarde does, on all
 * that its branches read. */
#include "algsim/model.h"
#include "engine/process/messages.h"
#include "engine/process/process.h"
#include "runtime/heap.h"

#include <math.h>

void algsim_atomic_begin(AlgSim *sim, int64_t may_wait, int line) {
    if (!transaction_begin(sim)) return;
    sim->heap->transaction.may_wait = may_wait;
    /* On a later attempt the wait is already under way. */
    if (may_wait && !await_is_reading(sim->engine)) algsim_await_begin(sim, INFINITY, line);
}

void algsim_atomic_commit(AlgSim *sim) {
    if (!transaction_end(sim)) return;
    bool may_wait = sim->heap->transaction.may_wait;
    if (may_wait) await_stop_reading(sim->engine);
    transaction_commit(sim);
    if (may_wait) messages_forget_refusals(sim->engine, sim->engine->running);
}

void algsim_atomic_fail(AlgSim *sim) { sim->heap->transaction.failed = true; }

/* The frame of the block's own function starts past this function's return address. */
#define CALLERS_FRAME ((const char *)__builtin_frame_address(0) + 2 * sizeof(void *))

void algsim_atomic_undo(AlgSim *sim) { transaction_undo(sim, CALLERS_FRAME); }

SUSPENDS void algsim_atomic_retry(AlgSim *sim, int line) {
    transaction_undo(sim, CALLERS_FRAME);
    if (!transaction_end(sim)) {
        algsim_atomic_fail(sim);
        return;
    }
    const Process *process = process_running(sim, line);
    algsim_await_test(sim, false);
    if (!process->gave_up) return;
    await_stop_reading(sim->engine);
    messages_forget_refusals(sim->engine, process);
}

static void commit_variables(AlgSim *sim, const Change *change) {
    (void)change;
    algsim_variables_changed(sim);
}

void algsim_atomic_variables_changed(AlgSim *sim) {
    static const ChangeKind kind = {NULL, commit_variables};
    if (transaction_of(sim))
        transaction_log(sim, (Change){.kind = &kind});
    else
        algsim_variables_changed(sim);
}
