#include "experiment/thread_pool.h"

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

typedef struct Worker {
    pthread_t thread;
    Runner *runner; /* NULL until the thread is running */
    ThreadPool *thread_pool;
} Worker;

struct ThreadPool {
    pthread_mutex_t lock;
    pthread_cond_t posted, finished;
    Task *tasks; /* oldest first */
    Worker *members;
    size_t count, limit, most_threads, busy, stack_size;
    bool dismissed;
};

/* Under ulimit -v, untouched pages count too. The stacks get a quarter of the cap, and the arenas
 * that malloc reserves for threads an eighth, so that most of it is left for the model. */
static void fit_address_space(ThreadPool *thread_pool) {
    struct rlimit cap;
    if (getrlimit(RLIMIT_AS, &cap) || cap.rlim_cur == RLIM_INFINITY) return;
    size_t share = cap.rlim_cur / 4, arenas = cap.rlim_cur / 8 / MALLOC_ARENA;
    while (thread_pool->stack_size > ROOMY_STACK &&
           thread_pool->stack_size * thread_pool->limit > share)
        thread_pool->stack_size /= 2;
    if (thread_pool->stack_size > share) thread_pool->stack_size = SMALLEST_STACK;
    while (thread_pool->limit > 1 && thread_pool->stack_size * thread_pool->limit > share)
        thread_pool->limit--;
    if (arenas < thread_pool->limit) mallopt(M_ARENA_MAX, (int)arenas + 1);
}

ThreadPool *thread_pool_new(size_t most_threads) {
    ThreadPool *thread_pool = memory_zeroed(1, sizeof *thread_pool);
    pthread_mutex_init(&thread_pool->lock, NULL);
    pthread_cond_init(&thread_pool->posted, NULL);
    pthread_cond_init(&thread_pool->finished, NULL);
    thread_pool->members = memory_zeroed(most_threads, sizeof *thread_pool->members);
    thread_pool->limit = thread_pool->most_threads = most_threads;
    thread_pool->stack_size = STACK_SIZE;
    fit_address_space(thread_pool);
    return thread_pool;
}

size_t thread_pool_size(const ThreadPool *thread_pool) { return thread_pool->most_threads; }

size_t thread_pool_available_cores(void) {
    cpu_set_t cores[MOST_CORES / CPU_SETSIZE];
    if (sched_getaffinity(0, sizeof cores, cores)) return 1;
    return (size_t)CPU_COUNT_S(sizeof cores, cores);
}

static void *serve(void *member);

static bool start_thread(ThreadPool *thread_pool) {
    Worker *member = &thread_pool->members[thread_pool->count];
    member->thread_pool = thread_pool;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, thread_pool->stack_size);
    bool started = pthread_create(&member->thread, &attributes, serve, member) == 0;
    pthread_attr_destroy(&attributes);
    thread_pool->count += started;
    return started;
}

/* Each thread that joins calls the next, so a short task does not pay for starting them all. */
static void call_one_more(ThreadPool *thread_pool) {
    if (thread_pool->busy < thread_pool->count)
        pthread_cond_signal(&thread_pool->posted);
    else if (thread_pool->count < thread_pool->limit && !start_thread(thread_pool))
        thread_pool->limit = thread_pool->count;
}

static Task *open_task(const ThreadPool *thread_pool) {
    Task *task = thread_pool->tasks;
    while (task && !task->openings) task = task->next;
    return task;
}

/* Holds the lock before and after. */
static void work_on(ThreadPool *thread_pool, Runner *runner, Task *task) {
    task->openings--;
    task->working++;
    if (open_task(thread_pool)) call_one_more(thread_pool);
    pthread_mutex_unlock(&thread_pool->lock);
    task->work(runner, task->argument);
    pthread_mutex_lock(&thread_pool->lock);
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
    Worker *member = argument;
    ThreadPool *thread_pool = member->thread_pool;
    Runner *runner = runner_new(own_stack_limit());
    pthread_mutex_lock(&thread_pool->lock);
    member->runner = runner;
    while (!thread_pool->dismissed) {
        Task *task = open_task(thread_pool);
        if (!task) {
            pthread_cond_wait(&thread_pool->posted, &thread_pool->lock);
            continue;
        }
        thread_pool->busy++;
        work_on(thread_pool, runner, task);
        thread_pool->busy--;
        pthread_cond_broadcast(&thread_pool->finished);
    }
    pthread_mutex_unlock(&thread_pool->lock);
    return NULL;
}

static Task **link_to(ThreadPool *thread_pool, const Task *task) {
    Task **link = &thread_pool->tasks;
    while (*link != task) link = &(*link)->next;
    return link;
}

bool thread_pool_start(ThreadPool *thread_pool, Task *task) {
    pthread_mutex_lock(&thread_pool->lock);
    *link_to(thread_pool, NULL) = task;
    /* Under a cap on address space, a smaller stack is better than none. */
    while (!start_thread(thread_pool) && thread_pool->stack_size > SMALLEST_STACK)
        thread_pool->stack_size /= 4;
    bool started = thread_pool->count;
    pthread_mutex_unlock(&thread_pool->lock);
    return started;
}

void thread_pool_share(ThreadPool *thread_pool, Runner *runner, Task *task) {
    pthread_mutex_lock(&thread_pool->lock);
    *link_to(thread_pool, NULL) = task;
    work_on(thread_pool, runner, task);
    while (task->working) pthread_cond_wait(&thread_pool->finished, &thread_pool->lock);
    *link_to(thread_pool, task) = task->next;
    pthread_mutex_unlock(&thread_pool->lock);
}

double thread_pool_progress(ThreadPool *thread_pool) {
    double total = 0;
    pthread_mutex_lock(&thread_pool->lock);
    for (size_t i = 0; i < thread_pool->count; i++)
        if (thread_pool->members[i].runner)
            total += runner_progress(thread_pool->members[i].runner);
    pthread_mutex_unlock(&thread_pool->lock);
    return total;
}

static void await_idleness(ThreadPool *thread_pool, bool patient) {
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += (deadline.tv_nsec + MOMENT_NS) / SECOND_NS;
    deadline.tv_nsec = (deadline.tv_nsec + MOMENT_NS) % SECOND_NS;
    while (thread_pool->busy)
        if (patient ? pthread_cond_wait(&thread_pool->finished, &thread_pool->lock)
                    : pthread_cond_timedwait(&thread_pool->finished, &thread_pool->lock, &deadline))
            return;
}

bool thread_pool_dismiss(ThreadPool *thread_pool, bool patient) {
    pthread_mutex_lock(&thread_pool->lock);
    await_idleness(thread_pool, patient);
    bool idle = thread_pool->dismissed = !thread_pool->busy;
    pthread_cond_broadcast(&thread_pool->posted);
    pthread_mutex_unlock(&thread_pool->lock);
    if (!idle) return false;

    for (size_t i = 0; i < thread_pool->count; i++) {
        pthread_join(thread_pool->members[i].thread, NULL);
        runner_free(thread_pool->members[i].runner);
    }
    pthread_cond_destroy(&thread_pool->posted);
    pthread_cond_destroy(&thread_pool->finished);
    pthread_mutex_destroy(&thread_pool->lock);
    free(thread_pool->members);
    free(thread_pool);
    return true;
}
