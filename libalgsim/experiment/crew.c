#include "experiment/crew.h"

#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

/* Only the pages that a program touches cost memory. The margin is for the library's own calls. */
enum { STACK_SIZE = 256 << 20, SMALLEST_STACK = 2 << 20, STACK_MARGIN = 256 << 10 };
enum { ROOMY_STACK = 16 << 20, MALLOC_ARENA = 64 << 20 };
enum { MOMENT_NS = 20000000, SECOND_NS = 1000000000, MOST_CORES = 8192 };

typedef struct Member {
    pthread_t thread;
    Runner *runner; /* NULL until the thread is running */
    Crew *crew;
} Member;

struct Crew {
    pthread_mutex_t lock;
    pthread_cond_t posted, finished;
    Task *tasks; /* oldest first */
    Member *members;
    size_t count, limit, most_threads, busy, stack_size;
    bool dismissed;
};

/* Under ulimit -v, untouched pages count too. The stacks get a quarter of the cap, and the arenas
 * that malloc reserves for threads an eighth, so that most of it is left for the model. */
static void fit_address_space(Crew *crew) {
    struct rlimit cap;
    if (getrlimit(RLIMIT_AS, &cap) || cap.rlim_cur == RLIM_INFINITY) return;
    size_t share = cap.rlim_cur / 4, arenas = cap.rlim_cur / 8 / MALLOC_ARENA;
    while (crew->stack_size > ROOMY_STACK && crew->stack_size * crew->limit > share)
        crew->stack_size /= 2;
    if (crew->stack_size > share) crew->stack_size = SMALLEST_STACK;
    while (crew->limit > 1 && crew->stack_size * crew->limit > share) crew->limit--;
    if (arenas < crew->limit) mallopt(M_ARENA_MAX, (int)arenas + 1);
}

Crew *crew_new(size_t most_threads) {
    Crew *crew = memory_zeroed(1, sizeof *crew);
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->posted, NULL);
    pthread_cond_init(&crew->finished, NULL);
    crew->members = memory_zeroed(most_threads, sizeof *crew->members);
    crew->limit = crew->most_threads = most_threads;
    crew->stack_size = STACK_SIZE;
    fit_address_space(crew);
    return crew;
}

size_t crew_size(const Crew *crew) { return crew->most_threads; }

size_t crew_available_cores(void) {
    cpu_set_t cores[MOST_CORES / CPU_SETSIZE];
    if (sched_getaffinity(0, sizeof cores, cores)) return 1;
    return (size_t)CPU_COUNT_S(sizeof cores, cores);
}

static void *serve(void *member);

static bool start_thread(Crew *crew) {
    Member *member = &crew->members[crew->count];
    member->crew = crew;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, crew->stack_size);
    bool started = pthread_create(&member->thread, &attributes, serve, member) == 0;
    pthread_attr_destroy(&attributes);
    crew->count += started;
    return started;
}

/* Each thread that joins calls the next, so a short task does not pay for starting them all. */
static void call_one_more(Crew *crew) {
    if (crew->busy < crew->count)
        pthread_cond_signal(&crew->posted);
    else if (crew->count < crew->limit && !start_thread(crew))
        crew->limit = crew->count;
}

static Task *open_task(const Crew *crew) {
    Task *task = crew->tasks;
    while (task && !task->openings) task = task->next;
    return task;
}

/* Holds the lock before and after. */
static void work_on(Crew *crew, Runner *runner, Task *task) {
    task->openings--;
    task->working++;
    if (open_task(crew)) call_one_more(crew);
    pthread_mutex_unlock(&crew->lock);
    task->work(runner, task->argument);
    pthread_mutex_lock(&crew->lock);
    task->openings = 0;
    task->working--;
}

static char *own_stack_limit(void) {
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes)) memory_exhausted();
    void *lowest;
    size_t size;
    pthread_attr_getstack(&attributes, &lowest, &size);
    pthread_attr_destroy(&attributes);
    return (char *)lowest + STACK_MARGIN;
}

static void *serve(void *argument) {
    Member *member = argument;
    Crew *crew = member->crew;
    Runner *runner = runner_new(own_stack_limit());
    pthread_mutex_lock(&crew->lock);
    member->runner = runner;
    while (!crew->dismissed) {
        Task *task = open_task(crew);
        if (!task) {
            pthread_cond_wait(&crew->posted, &crew->lock);
            continue;
        }
        crew->busy++;
        work_on(crew, runner, task);
        crew->busy--;
        pthread_cond_broadcast(&crew->finished);
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

static Task **link_to(Crew *crew, const Task *task) {
    Task **link = &crew->tasks;
    while (*link != task) link = &(*link)->next;
    return link;
}

bool crew_start(Crew *crew, Task *task) {
    pthread_mutex_lock(&crew->lock);
    *link_to(crew, NULL) = task;
    /* Under a cap on address space, a smaller stack is better than none. */
    while (!start_thread(crew) && crew->stack_size > SMALLEST_STACK) crew->stack_size /= 4;
    bool started = crew->count;
    pthread_mutex_unlock(&crew->lock);
    return started;
}

void crew_share(Crew *crew, Runner *runner, Task *task) {
    pthread_mutex_lock(&crew->lock);
    *link_to(crew, NULL) = task;
    work_on(crew, runner, task);
    while (task->working) pthread_cond_wait(&crew->finished, &crew->lock);
    *link_to(crew, task) = task->next;
    pthread_mutex_unlock(&crew->lock);
}

double crew_progress(Crew *crew) {
    double total = 0;
    pthread_mutex_lock(&crew->lock);
    for (size_t i = 0; i < crew->count; i++)
        if (crew->members[i].runner) total += runner_progress(crew->members[i].runner);
    pthread_mutex_unlock(&crew->lock);
    return total;
}

static void await_idleness(Crew *crew, bool patient) {
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += (deadline.tv_nsec + MOMENT_NS) / SECOND_NS;
    deadline.tv_nsec = (deadline.tv_nsec + MOMENT_NS) % SECOND_NS;
    while (crew->busy)
        if (patient ? pthread_cond_wait(&crew->finished, &crew->lock)
                    : pthread_cond_timedwait(&crew->finished, &crew->lock, &deadline))
            return;
}

bool crew_dismiss(Crew *crew, bool patient) {
    pthread_mutex_lock(&crew->lock);
    await_idleness(crew, patient);
    bool idle = crew->dismissed = !crew->busy;
    pthread_cond_broadcast(&crew->posted);
    pthread_mutex_unlock(&crew->lock);
    if (!idle) return false;

    for (size_t i = 0; i < crew->count; i++) {
        pthread_join(crew->members[i].thread, NULL);
        runner_free(crew->members[i].runner);
    }
    pthread_cond_destroy(&crew->posted);
    pthread_cond_destroy(&crew->finished);
    pthread_mutex_destroy(&crew->lock);
    free(crew->members);
    free(crew);
    return true;
}
