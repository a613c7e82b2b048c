#include "engine/process/await.h"

#include "engine/process/process.h"

/* The waiters on one address. */
typedef struct Watch {
    Link watchers;
    const void *address;
    struct Watch *next_in_bucket;
    uint64_t stirred_round;
} Watch;

typedef struct Watcher {
    Link link;
    Process *process;
    struct Watcher *next; /* of the same process */
} Watcher;

typedef struct Awaiting {
    Watch **buckets;
    size_t bucket_count, watch_count;
    Pool watchers;
    Heap stirred;   /* by ticket */
    uint64_t round; /* advances whenever `stirred` runs empty */
    int64_t tickets;

    /* The condition being evaluated. */
    bool reading, is_first_test, must_give_way;
    int64_t ticket;
    double deadline;
    LIST(Watch *) reads;
} Awaiting;

static Watch **bucket_of(const Awaiting *awaiting, const void *address) {
    return &awaiting->buckets[((uintptr_t)address * UINT64_C(0x9e3779b97f4a7c15) >> 32) &
                              (awaiting->bucket_count - 1)];
}

static Watch *find_watch(const Awaiting *awaiting, const void *address) {
    Watch *watch = *bucket_of(awaiting, address);
    while (watch && watch->address != address) watch = watch->next_in_bucket;
    return watch;
}

static void insert_watch(Awaiting *awaiting, Watch *watch) {
    Watch **bucket = bucket_of(awaiting, watch->address);
    watch->next_in_bucket = *bucket;
    *bucket = watch;
}

static void grow_buckets(Engine *engine, Awaiting *awaiting) {
    Watch **old = awaiting->buckets;
    size_t old_count = awaiting->bucket_count;
    awaiting->bucket_count = old_count ? 2 * old_count : 16;
    awaiting->buckets = NEW_ARRAY(&engine->arena, Watch *, awaiting->bucket_count);
    for (size_t i = 0; i < old_count; i++) {
        for (Watch *watch = old[i], *next; watch; watch = next) {
            next = watch->next_in_bucket;
            insert_watch(awaiting, watch);
        }
    }
}

static Awaiting *awaiting_of(const Engine *engine) {
    return engine && engine->processes ? engine->processes->awaiting : NULL;
}

bool await_note_read(Engine *engine, const void *address) {
    Awaiting *awaiting = awaiting_of(engine);
    if (!awaiting || !awaiting->reading) return false;
    Watch *watch = find_watch(awaiting, address);
    if (!watch) {
        if (++awaiting->watch_count > awaiting->bucket_count) grow_buckets(engine, awaiting);
        watch = NEW(&engine->arena, Watch);
        watch->address = address;
        link_init(&watch->watchers);
        insert_watch(awaiting, watch);
    }
    awaiting->must_give_way |= watch->stirred_round == awaiting->round;
    if (!awaiting->reads.count || awaiting->reads.items[awaiting->reads.count - 1] != watch)
        ARENA_PUSH(&engine->arena, awaiting->reads, watch);
    return true;
}

static void queue_for_test(Engine *engine, Awaiting *awaiting, Process *process) {
    for (Watcher *watcher = process->object, *next; watcher; watcher = next) {
        next = watcher->next;
        link_remove(&watcher->link);
        pool_return(&awaiting->watchers, watcher);
    }
    process->object = NULL;
    process->activity = ACTIVITY_STIRRED;
    /* The order has nothing to settle, since tickets differ, so it carries the process. */
    heap_push(&awaiting->stirred, &engine->arena,
              (HeapEntry){process->value, process->index, NULL});
    link_append(&engine->ready, &process->link);
}

void await_stir(Engine *engine, const void *address) {
    Awaiting *awaiting = awaiting_of(engine);
    Watch *watch = awaiting ? find_watch(awaiting, address) : NULL;
    if (!watch) return;
    while (!link_is_empty(&watch->watchers))
        queue_for_test(engine, awaiting, ((Watcher *)watch->watchers.next)->process);
    if (awaiting->stirred.count) watch->stirred_round = awaiting->round;
}

Process *await_take_oldest(Engine *engine, Process *turn) {
    Awaiting *awaiting = engine->processes->awaiting;
    Process *process = engine->processes->all.items[heap_remove(&awaiting->stirred, 0).order];
    if (process != turn) link_between(&turn->link, process->link.previous, process->link.next);
    process->activity = ACTIVITY_READY;
    awaiting->round += !awaiting->stirred.count;
    /* It resumes in the loop around algsim_await_test, and must find its ticket again. */
    awaiting->ticket = process->value;
    process->value = ALGSIM_AWAIT_AGAIN;
    awaiting->reading = true;
    awaiting->is_first_test = false;
    awaiting->reads.count = 0;
    return process;
}

void await_expire(Engine *engine, Process *process) {
    process->expired = true;
    queue_for_test(engine, engine->processes->awaiting, process);
}

void algsim_await_read(AlgSim *sim, const void *address) { await_note_read(sim->engine, address); }

void algsim_await_written(AlgSim *sim, const void *address) { await_stir(sim->engine, address); }

void algsim_await_begin(AlgSim *sim, double deadline, int line) {
    Process *process = process_running(sim, line);
    Engine *engine = sim->engine;
    Awaiting *awaiting = engine->processes->awaiting;
    if (!awaiting) {
        awaiting = engine->processes->awaiting = NEW(&engine->arena, Awaiting);
        awaiting->round = 1;
        grow_buckets(engine, awaiting);
    }
    process->line = line;
    process->expired = false;
    awaiting->ticket = ++awaiting->tickets;
    awaiting->deadline = deadline;
    awaiting->reading = awaiting->is_first_test = true;
    awaiting->must_give_way = false;
    awaiting->reads.count = 0;
}

static void watch_reads(Engine *engine, Awaiting *awaiting, Process *process) {
    LIST_EACH (watch, awaiting->reads) {
        Watcher *watcher = pool_take(&awaiting->watchers, &engine->arena, sizeof(Watcher));
        watcher->process = process;
        watcher->next = process->object;
        process->object = watcher;
        link_append(&(*watch)->watchers, &watcher->link);
    }
}

SUSPENDS int64_t algsim_await_test(AlgSim *sim, int64_t holds) {
    Engine *engine = sim->engine;
    Process *process = engine->running;
    Awaiting *awaiting = engine->processes->awaiting;
    awaiting->reading = false;
    /* A newcomer lets older waiters, stirred by what it has read, test their conditions first. */
    bool gives_way = holds && awaiting->is_first_test && awaiting->must_give_way;
    if ((holds && !gives_way) || process->expired) {
        events_cancel(&engine->events, &process->slot);
        return holds ? ALGSIM_AWAIT_HOLDS : ALGSIM_AWAIT_EXPIRED;
    }
    if (awaiting->is_first_test)
        process_set_deadline(engine, process, awaiting->deadline, process->line);
    process->object = NULL;
    process->value = awaiting->ticket;
    if (gives_way)
        queue_for_test(engine, awaiting, process);
    else
        watch_reads(engine, awaiting, process);
    return process_suspend(engine, process, gives_way ? ACTIVITY_STIRRED : ACTIVITY_AWAITING,
                           process->line);
}
