#include "engine/process/await.h"

#include "engine/process/scheduler.h"
#include "engine/process/triggers.h"
#include "runtime/heap.h"

#include <math.h>

/* Which values of a number call for a new test. */
typedef enum TriggerKind { ON_EQUAL, ON_AT_LEAST, ON_AT_MOST, ON_ANY_WRITE } TriggerKind;

/* The waiters on one address. */
typedef struct Watch {
    Link watchers; /* of ON_ANY_WRITE */
    Trigger *triggers[ON_ANY_WRITE];
    const void *address;
    AwaitReader *reader;
    double value; /* as last written, while there are triggers */
    struct Watch *next_in_bucket;
    uint64_t changed_round;
} Watch;

typedef struct Watcher {
    union {
        Link link;
        Trigger trigger;
    };
    Watch *watch;
    TriggerKind kind;
    Process *process;
    struct Watcher *next; /* of the same process */
} Watcher;

typedef struct Read {
    Watch *watch;
    AwaitReader *reader; /* NULL for a variable */
    TriggerKind kind;
    double bound;
} Read;

typedef struct Awaiting {
    Watch **buckets;
    size_t bucket_count, watch_count;
    Pool watchers;
    Heap to_test;   /* by ticket */
    uint64_t round; /* advances whenever `to_test` runs empty */
    int64_t tickets;
    uint64_t triggers;

    /* The condition being evaluated. */
    bool reading, is_first_test, must_give_way;
    int64_t ticket;
    double deadline;
    LIST(Read) reads;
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

/* A loop may read one variable many times. */
static void drop_repeated_read(Awaiting *awaiting) {
    if (awaiting->reads.count < 2) return;
    const Read *last = &awaiting->reads.items[awaiting->reads.count - 1];
    awaiting->reads.count -= last[-1].kind == ON_ANY_WRITE && last[-1].watch == last->watch;
}

bool await_note_read(Engine *engine, const void *address, AwaitReader *reader) {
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
    awaiting->must_give_way |= watch->changed_round == awaiting->round;
    drop_repeated_read(awaiting);
    ARENA_PUSH(&engine->arena, awaiting->reads, (Read){watch, reader, ON_ANY_WRITE, 0});
    return true;
}

static double read_integer(const void *address) { return (double)*(const int64_t *)address; }

static double read_logical(const void *address) { return *(const uint8_t *)address; }

static double read_real(const void *address) { return *(const double *)address; }

void algsim_await_compare(AlgSim *sim, int64_t how, double value, double bound, double slack) {
    Awaiting *awaiting = awaiting_of(sim->engine);
    if (!awaiting || !awaiting->reading) return;
    /* The number may be one that the block itself wrote, and is about to undo. */
    if (transaction_of(sim) && sim->heap->transaction.changes.count) return;
    Read *read = &awaiting->reads.items[awaiting->reads.count - 1];
    bool is_real = how & ALGSIM_COMPARES_REAL;
    int64_t relation = how & ~(ALGSIM_COMPARES_REAL | ALGSIM_COMPARES_LOGICAL);
    /* Beyond this, a double no longer tells integers apart. */
    if (!is_real && !(fabs(bound) < 0x1p52)) return;
    if (relation == ALGSIM_COMPARES_ABOVE) bound = nextafter(bound, INFINITY);
    double at_least = bound - slack, at_most = nextafter(bound + slack, -INFINITY);
    if (relation == ALGSIM_COMPARES_EQUAL) at_most = bound + slack;

    if (relation == ALGSIM_COMPARES_EQUAL && slack == 0 && (value < bound || value > bound))
        *read = (Read){read->watch, read->reader, ON_EQUAL, bound};
    else if (value < at_least)
        *read = (Read){read->watch, read->reader, ON_AT_LEAST, at_least};
    else if (value > at_most)
        *read = (Read){read->watch, read->reader, ON_AT_MOST, at_most};
    read->watch->reader = read->reader                    ? read->reader
                          : is_real                       ? read_real
                          : how & ALGSIM_COMPARES_LOGICAL ? read_logical
                                                          : read_integer;
}

/* Takes the process off all that it watches. `fired`, if not NULL, stays with it. */
static void queue_for_test(Engine *engine, Awaiting *awaiting, Process *process, Watcher *fired) {
    for (Watcher *watcher = process->object, *next; watcher; watcher = next) {
        next = watcher->next;
        if (watcher->kind == ON_ANY_WRITE)
            link_remove(&watcher->link);
        else
            triggers_remove(&watcher->watch->triggers[watcher->kind], &watcher->trigger);
        if (watcher != fired) pool_return(&awaiting->watchers, watcher);
    }
    process->object = fired;
    process->activity = ACTIVITY_RETESTING;
    /* The order has nothing to settle, since tickets differ, so it carries the process. */
    heap_push(&awaiting->to_test, &engine->arena,
              (HeapEntry){process->value, process->index, NULL});
    link_append(&engine->ready, &process->link);
}

/* Queues the oldest waiter whose comparison the number's value may have changed, and returns it. */
static Process *fire_oldest(Engine *engine, Awaiting *awaiting, Watch *watch) {
    Trigger *oldest = NULL;
    for (TriggerKind kind = 0; kind < ON_ANY_WRITE; kind++) {
        if (!watch->triggers[kind]) continue;
        bool any = isnan(watch->value);
        Trigger *trigger = triggers_oldest(watch->triggers[kind],
                                           any || kind == ON_AT_LEAST ? -INFINITY : watch->value,
                                           any || kind == ON_AT_MOST ? INFINITY : watch->value);
        if (trigger && (!oldest || trigger->ticket < oldest->ticket)) oldest = trigger;
    }
    if (!oldest) return NULL;
    Watcher *watcher = CONTAINER_OF(oldest, Watcher, trigger);
    queue_for_test(engine, awaiting, watcher->process, watcher);
    return watcher->process;
}

void await_note_change(Engine *engine, const void *address) {
    Awaiting *awaiting = awaiting_of(engine);
    Watch *watch = awaiting ? find_watch(awaiting, address) : NULL;
    if (!watch) return;
    while (!link_is_empty(&watch->watchers))
        queue_for_test(engine, awaiting, ((Watcher *)watch->watchers.next)->process, NULL);
    if (watch->triggers[ON_EQUAL] || watch->triggers[ON_AT_LEAST] || watch->triggers[ON_AT_MOST]) {
        watch->value = watch->reader(address);
        fire_oldest(engine, awaiting, watch);
    }
    if (awaiting->to_test.count) watch->changed_round = awaiting->round;
}

/* The next waiter takes the turn right after this one, as if the write had woken both. */
static void fire_next(Engine *engine, Awaiting *awaiting, Watcher *fired) {
    Process *next = fire_oldest(engine, awaiting, fired->watch);
    pool_return(&awaiting->watchers, fired);
    if (!next) return;
    link_remove(&next->link);
    link_prepend(&engine->ready, &next->link);
}

Process *await_take_oldest(Engine *engine, Process *turn) {
    Awaiting *awaiting = engine->processes->awaiting;
    Process *process = engine->processes->all.items[heap_remove(&awaiting->to_test, 0).order];
    if (process != turn) link_between(&turn->link, process->link.previous, process->link.next);
    if (process->object) fire_next(engine, awaiting, process->object);
    process_add_wait(process, engine->now - process->since);
    process->activity = ACTIVITY_READY;
    awaiting->round += !awaiting->to_test.count;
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
    queue_for_test(engine, engine->processes->awaiting, process, NULL);
}

void algsim_await_read(AlgSim *sim, const void *address) {
    await_note_read(sim->engine, address, NULL);
}

static void commit_write(AlgSim *sim, const Change *change) {
    await_note_change(sim->engine, change->address);
}

void algsim_await_written(AlgSim *sim, const void *address) {
    static const ChangeKind write = {NULL, commit_write};
    if (LIKELY(!transaction_of(sim)))
        await_note_change(sim->engine, address);
    else if (awaiting_of(sim->engine) && find_watch(awaiting_of(sim->engine), address))
        transaction_log(sim, (Change){.kind = &write, .address = (void *)address});
}

bool await_is_reading(const Engine *engine) {
    return awaiting_of(engine) && awaiting_of(engine)->reading;
}

void await_stop_reading(Engine *engine) {
    if (awaiting_of(engine)) awaiting_of(engine)->reading = false;
}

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
    process_count_step(engine, line);
    awaiting->ticket = ++awaiting->tickets;
    awaiting->deadline = deadline;
    awaiting->reading = awaiting->is_first_test = true;
    awaiting->must_give_way = false;
    awaiting->reads.count = 0;
}

static void watch_reads(Engine *engine, Awaiting *awaiting, Process *process) {
    drop_repeated_read(awaiting);
    LIST_EACH (read, awaiting->reads) {
        Watcher *watcher = pool_take(&awaiting->watchers, &engine->arena, sizeof(Watcher));
        Watch *watch = read->watch;
        *watcher = (Watcher){
            .watch = watch, .kind = read->kind, .process = process, .next = process->object};
        process->object = watcher;
        if (read->kind == ON_ANY_WRITE) {
            link_append(&watch->watchers, &watcher->link);
            continue;
        }
        watch->value = watch->reader(watch->address);
        watcher->trigger = (Trigger){
            .bound = read->bound, .serial = ++awaiting->triggers, .ticket = awaiting->ticket};
        triggers_add(&watch->triggers[read->kind], &watcher->trigger);
    }
}

SUSPENDS int64_t algsim_await_test(AlgSim *sim, int64_t holds) {
    Engine *engine = sim->engine;
    Process *process = engine->running;
    Awaiting *awaiting = engine->processes->awaiting;
    awaiting->reading = false;
    /* A newcomer lets older waiters on what it has read test their conditions first. */
    bool gives_way = holds && awaiting->is_first_test && awaiting->must_give_way;
    if ((holds && !gives_way) || process->expired) {
        events_cancel(&engine->events, &process->slot);
        return stack_return(holds ? ALGSIM_AWAIT_HOLDS : ALGSIM_AWAIT_EXPIRED);
    }
    if (awaiting->is_first_test)
        process_set_deadline(engine, process, awaiting->deadline, process->line);
    process->object = NULL;
    process->value = awaiting->ticket;
    if (gives_way)
        queue_for_test(engine, awaiting, process, NULL);
    else
        watch_reads(engine, awaiting, process);
    return process_suspend(engine, process, gives_way ? ACTIVITY_RETESTING : ACTIVITY_AWAITING,
                           process->line);
}
