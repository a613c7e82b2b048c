/* Waiting for tasks to end: junte and junte_primeiro. */
#ifndef ENGINE_PROCESS_JOINS_H
#define ENGINE_PROCESS_JOINS_H

#include "engine/state.h"

/* One of the tasks of a junte_primeiro. */
typedef struct AwaitedTask {
    Link link;                /* among the task's */
    struct AwaitedTask *next; /* of the same waiter */
    Process *waiter, *task;
    int64_t position;
    Ticks earlier_wait; /* the task's, when the contest began */
} AwaitedTask;

/* The task has ended, and so wins wherever it is a contender. */
void joins_end_contests(Engine *engine, Process *task, AlgSimOutlet fate);
/* Ends the waiter's junte_primeiro with this result. */
void joins_end_contest(Engine *engine, Process *waiter, int64_t position);

#endif
