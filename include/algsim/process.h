/* Processes. A process is an ordinary function that keeps the ABI's callee-saved registers. While
 * it waits, the live part of its stack is stored away and later put back at the same address, so
 * its pointers to its own locals stay good and nobody else may hold one. */
#ifndef ALGSIM_PROCESS_H
#define ALGSIM_PROCESS_H

#include "algsim/types.h"

/* What a `medida` needs to know of a process. With neither of the first two, its observations go by
 * the clock. */
enum AlgSimProcessTrait {
    /* It can end, and it may observe or start one that does, so it is followed as a customer is. */
    ALGSIM_PROCESS_OBSERVES = 1,
    /* It observes or activates in a loop that waits. */
    ALGSIM_PROCESS_REPEATS = 2,
    /* It is the `process` of an AlgSimMethod. */
    ALGSIM_PROCESS_IS_METHOD = 4,
    /* It never ends, so it is a worker, and no customer. */
    ALGSIM_PROCESS_IS_ENDLESS = 8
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
    /* The semaphores that its code signals, closed by ALGSIM_NO_NAME; or NULL. If it is cancelled,
     * it gives back what it has taken of these. */
    const int64_t *signals;
} AlgSimProcess;

typedef int64_t AlgSimTask; /* 0 is no process */

/* Declarations, made while describing. A count of NAN declares a scalar. */
AlgSimName algsim_semaphore(AlgSim *sim, const char *name, double count, double value, int line);
AlgSimName algsim_channel(AlgSim *sim, const char *name, double count, double capacity, int line);
/* Lets a process without arguments stand in routes. */
AlgSimName algsim_stage(AlgSim *sim, const AlgSimProcess *process, int line);
/* Announces that some process takes a server of this centre, or visits it. */
void algsim_used_by_processes(AlgSim *sim, AlgSimName centre, bool held);
/* For the diagram: one of those processes, by a name that outlives the model. */
void algsim_used_by(AlgSim *sim, AlgSimName centre, const char *process);
/* Announces algsim_visit_for, or that a held centre of one server stands for something else. */
typedef enum AlgSimCentreUse {
    ALGSIM_USE_ORDINARY,
    ALGSIM_USE_OWN_WORK,
    ALGSIM_USE_MONITOR,
    ALGSIM_USE_ACTORS /* of one type, each a server with a queue of its own */
} AlgSimCentreUse;
void algsim_used_for(AlgSim *sim, AlgSimName centre, AlgSimCentreUse use);

/* Takes over the arguments. From the main program, it starts the process at time 0 of each
 * replication of the next simulation. */
AlgSimTask algsim_activate(AlgSim *sim, const AlgSimProcess *process, const AlgSimWord *arguments,
                           int line);
/* After desista(), or any wait of a task that was cancelled meanwhile, the process must return from
 * every call, which algsim_gave_up tells it. */
void algsim_give_up(AlgSim *sim, int line);
void algsim_cancel(AlgSim *sim, AlgSimTask task, int line); /* needs ALGSIM_CANCELS */
int64_t algsim_gave_up(AlgSim *sim);
void algsim_wake(AlgSim *sim, AlgSimTask task, int line);
void algsim_signal(AlgSim *sim, AlgSimName semaphore, int64_t member, int64_t count, int line);
void algsim_release(AlgSim *sim, AlgSimName centre, int64_t member, int line);

/* Operations that may wait, for processes alone. Logical results are 0 or 1. A deadline of INFINITY
 * is none; a priority of NAN is the customer's own, or 0. */
double algsim_hold(AlgSim *sim, double duration, int line);
/* The same as algsim_hold of algsim_draw_exponential, but faster. */
double algsim_hold_exponential(AlgSim *sim, int site, double mean, int line);
int64_t algsim_join(AlgSim *sim, AlgSimTask task, double deadline, int line);
int64_t algsim_request(AlgSim *sim, AlgSimName centre, int64_t member, double priority, int line);
int64_t algsim_visit(AlgSim *sim, AlgSimName centre, int64_t member, int line);
int64_t algsim_visit_for(AlgSim *sim, AlgSimName centre, int64_t member, double work, int line);
/* The position, from 1, of the first to end. It reads the tasks before it waits. */
int64_t algsim_join_first(AlgSim *sim, const AlgSimTask *tasks, int64_t count, int line);
void algsim_acquire(AlgSim *sim, AlgSimName semaphore, int64_t member, int64_t count, int line);
/* A message is the bits of an AlgSimWord; the receiver takes over what it owns. */
void algsim_send(AlgSim *sim, AlgSimName channel, int64_t member, int64_t message, int line);
int64_t algsim_receive(AlgSim *sim, AlgSimName channel, int64_t member, int line);

/* The same, for code that an atomic block may reach: there they fail the branch, and never wait. */
void algsim_atomic_acquire(AlgSim *sim, AlgSimName semaphore, int64_t member, int64_t count,
                           int line);
void algsim_atomic_signal(AlgSim *sim, AlgSimName semaphore, int64_t member, int64_t count,
                          int line);
void algsim_atomic_send(AlgSim *sim, AlgSimName channel, int64_t member, int64_t message,
                        AlgSimWordKind kind, int line);
int64_t algsim_atomic_receive(AlgSim *sim, AlgSimName channel, int64_t member, AlgSimWordKind kind,
                              int line);
/* For a message that owns memory, which is released if its sender is cancelled. */
void algsim_send_owned(AlgSim *sim, AlgSimName channel, int64_t member, int64_t message,
                       AlgSimWordKind kind, int line);

/* A monitor is a held centre of one server. Entering gives the word that holds its variables, which
 * is 0 the first time. A condition is a word too, 0 at first, and is given by its address. */
typedef struct AlgSimMonitor {
    AlgSimWord variables;
} AlgSimMonitor;
AlgSimMonitor *algsim_monitor_enter(AlgSim *sim, AlgSimName centre, int64_t member, int line);
void algsim_monitor_leave(AlgSim *sim, AlgSimMonitor *monitor, int line);
/* Of the monitor that the process entered last. The wait gives 0 if the deadline ran out. */
int64_t algsim_condition_wait(AlgSim *sim, AlgSimWord *condition, double deadline, int line);
void algsim_condition_signal(AlgSim *sim, AlgSimWord *condition, int line);
int64_t algsim_condition_length(AlgSim *sim, AlgSimWord *condition);

/* A message to an actor is a process that starts when the actor takes it. Its first argument is the
 * actor, and its last act is algsim_actor_reply. */
typedef struct AlgSimMethod {
    AlgSimProcess process;
    int64_t number, count;      /* from 0, among so many that the actor can be sent */
    const uint8_t *accepted_in; /* by behaviour; NULL for always */
    int64_t reply_kind;         /* an AlgSimWordKind */
} AlgSimMethod;
/* Both take over the arguments. The main program can send, as it can activate. */
void algsim_actor_send(AlgSim *sim, const AlgSimMethod *method, const AlgSimWord *arguments,
                       int line);
int64_t algsim_actor_call(AlgSim *sim, const AlgSimMethod *method, const AlgSimWord *arguments,
                          int line);
void algsim_actor_reply(AlgSim *sim, AlgSimWord *actor, int64_t reply);
void algsim_actor_become(AlgSimWord *actor, int64_t behaviour);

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
