/* The threads of a run, started only as work appears. Each has a large stack and its own Runner. */
#ifndef EXPERIMENT_THREAD_POOL_H
#define EXPERIMENT_THREAD_POOL_H

#include "experiment/runner.h"

/* Work that any number of threads may join. `work` returns when nothing is left to take. */
typedef struct Task {
    void (*work)(Runner *runner, void *argument);
    void *argument;
    uint64_t openings; /* how many more threads may join */

    size_t working;
    struct Task *next;
} Task;

typedef struct ThreadPool ThreadPool;
ThreadPool *thread_pool_new(size_t most_threads);
size_t thread_pool_size(const ThreadPool *thread_pool);
/* The cores that this process may use. */
size_t thread_pool_available_cores(void);

/* Hands over a task that must outlive the pool. False where not even one thread can start. */
bool thread_pool_start(ThreadPool *thread_pool, Task *task);
/* From a thread of the pool: does the task, with whichever others fall idle, to its end. */
void thread_pool_share(ThreadPool *thread_pool, Runner *runner, Task *task);
/* The sum of runner_progress over the threads. */
double thread_pool_progress(ThreadPool *thread_pool);

/* Joins the threads and frees the pool. Program code cannot be stopped from outside, so when not
 * `patient` this gives up, and returns false, unless they are all idle within a moment. */
bool thread_pool_dismiss(ThreadPool *thread_pool, bool patient);

#endif
