/* Processes. A process is an ordinary function that keeps the ABI's callee-saved registers. While
 * it waits, the live part of its stack is stored away and later put back at the same address, so
 * its pointers to its own locals stay good and nobody else may hold one. */
#ifndef ALGSIM_PROCESS_H
#define ALGSIM_PROCESS_H

#include "algsim/types.h"

/* What a `medida` needs to know of a process. With neither, its observations go by the clock. */
enum AlgSimProcessTrait {
    /* It can end, and it may observe or start one that does, so it is followed as a customer is. */
    ALGSIM_PROCESS_OBSERVES = 1,
    /* It observes or activates in a loop that waits. */
    ALGSIM_PROCESS_REPEATS = 2
};

/* Whose waits some code may end, itself or through the processes that it starts: a list of the
 * names of semaphores and channels, and of these, closed by ALGSIM_NO_NAME. NULL stands for
 * anybody's. A semaphore that the code only gives back, having taken it, is left out. */
enum {
    ALGSIM_RELEASES_CONDITIONS = -2, /* it may change what an aguarde reads */
    ALGSIM_RELEASES_NETWORK = -3,    /* it uses centres, so the network's own code may run */
    ALGSIM_RELEASES_ALL = -4         /* it may call encerre() */
};

typedef struct AlgSimProcess {
    const char *name;
    /* Owns its arguments, and must read them before it first waits. */
    void (*body)(AlgSim *sim, const AlgSimWord *arguments);
    int64_t argument_count;
    const uint8_t *argument_kinds; /* an AlgSimWordKind each; NULL when all are plain */
    int64_t traits;
    const int64_t *releases;
} AlgSimProcess;

typedef int64_t AlgSimTask; /* 0 is no process */

/* Declarations, made while describing. A count of NAN declares a scalar. */
AlgSimName algsim_semaphore(AlgSim *sim, const char *name, double count, double value, int line);
AlgSimName algsim_channel(AlgSim *sim, const char *name, double count, double capacity, int line);
/* Lets a process without arguments stand in routes. */
AlgSimName algsim_stage(AlgSim *sim, const AlgSimProcess *process, int line);
/* Announces that some process takes a server of this centre, or visits it. */
void algsim_used_by_processes(AlgSim *sim, AlgSimName centre, bool held);

/* Takes over the arguments. From the main program, it starts the process at time 0 of each
 * replication of the next simulation. */
AlgSimTask algsim_activate(AlgSim *sim, const AlgSimProcess *process, const AlgSimWord *arguments,
                           int line);
/* desista(). The process must then return from every call, which algsim_gave_up tells it. */
void algsim_give_up(AlgSim *sim, int line);
int64_t algsim_gave_up(AlgSim *sim);
void algsim_wake(AlgSim *sim, AlgSimTask task, int line);
void algsim_signal(AlgSim *sim, AlgSimName semaphore, int64_t member, int64_t count, int line);
void algsim_release(AlgSim *sim, AlgSimName centre, int64_t member, int line);

/* Operations that may wait, for processes alone. Logical results are 0 or 1. A deadline of INFINITY
 * is none; a priority of NAN is the customer's own, or 0. */
double algsim_hold(AlgSim *sim, double duration, int line);
int64_t algsim_join(AlgSim *sim, AlgSimTask task, double deadline, int line);
int64_t algsim_request(AlgSim *sim, AlgSimName centre, int64_t member, double priority, int line);
int64_t algsim_visit(AlgSim *sim, AlgSimName centre, int64_t member, int line);
void algsim_acquire(AlgSim *sim, AlgSimName semaphore, int64_t member, int64_t count, int line);
/* A message is the bits of an AlgSimWord; the receiver takes over what it owns. */
void algsim_send(AlgSim *sim, AlgSimName channel, int64_t member, int64_t message, int line);
int64_t algsim_receive(AlgSim *sim, AlgSimName channel, int64_t member, int line);

/* aguarde(condition, deadline) is
 *
 *     algsim_await_begin(sim, deadline, line);
 *     do outcome = algsim_await_test(sim, condition); while (outcome == ALGSIM_AWAIT_AGAIN);
 *
 * The condition announces each shared variable that it reads (algsim_state does so itself), and the
 * process sleeps until one of those very addresses is announced as written. Both calls do nothing
 * where they do not apply, the main program included. */
enum { ALGSIM_AWAIT_EXPIRED, ALGSIM_AWAIT_HOLDS, ALGSIM_AWAIT_AGAIN };
void algsim_await_begin(AlgSim *sim, double deadline, int line);
int64_t algsim_await_test(AlgSim *sim, int64_t holds);
void algsim_await_read(AlgSim *sim, const void *address);
void algsim_await_written(AlgSim *sim, const void *address);

/* Says that the latest read was of a number, now `value`, and serves only to be compared with
 * `bound`, give or take `slack`. The process then sleeps through writes that cannot change the
 * answer. */
enum {
    ALGSIM_COMPARES_EQUAL,      /* = and <> */
    ALGSIM_COMPARES_BELOW,      /* < and >= */
    ALGSIM_COMPARES_ABOVE,      /* > and <= */
    ALGSIM_COMPARES_REAL = 4,   /* added where the number read is a real */
    ALGSIM_COMPARES_LOGICAL = 8 /* or a logical, as 0 or 1 */
};
void algsim_await_compare(AlgSim *sim, int64_t how, double value, double bound, double slack);

#endif
