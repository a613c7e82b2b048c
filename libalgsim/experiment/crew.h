/* The threads of a run, started only as work appears. Each has a large stack and its own Runner. */
#ifndef EXPERIMENT_CREW_H
#define EXPERIMENT_CREW_H

#include "experiment/runner.h"

/* Work that any number of threads may join. `work` returns when nothing is left to take. */
typedef struct Task {
    void (*work)(Runner *runner, void *argument);
    void *argument;
    uint64_t openings; /* how many more threads may join */

    size_t working;
    struct Task *next;
} Task;

typedef struct Crew Crew;
Crew *crew_new(size_t most_threads);
size_t crew_size(const Crew *crew);
/* The cores that this process may use. */
size_t crew_available_cores(void);

/* Hands over a task that must outlive the crew. False where not even one thread can start. */
bool crew_start(Crew *crew, Task *task);
/* From a thread of the crew: does the task, with whichever others fall idle, to its end. */
void crew_share(Crew *crew, Runner *runner, Task *task);
/* The sum of runner_progress over the threads. */
double crew_progress(Crew *crew);

/* Joins the threads and frees the crew. Program code cannot be stopped from outside, so when not
 * `patient` this gives up, and returns false, unless they are all idle within a moment. */
bool crew_dismiss(Crew *crew, bool patient);

#endif
