#include "engine/process/messages.h"

#include "engine/passive_queue.h"
#include "engine/process/await.h"
#include "engine/process/coverage.h"
#include "engine/process/scheduler.h"
#include "runtime/object.h"
#include "runtime/variables.h"

#include <inttypes.h>
#include <math.h>

void messages_init(Engine *engine) {
    Processes *processes = engine->processes;
    processes->semaphores = NEW_ARRAY(&engine->arena, Semaphore, engine->model->semaphore_count);
    processes->channels = NEW_ARRAY(&engine->arena, Channel, engine->model->channel_count);
    LIST_EACH (declared, engine->model->declarations) {
        for (size_t i = declared->first;
             declared->kind == DECLARED_SEMAPHORE && i < declared->first + declared->count; i++) {
            processes->semaphores[i].value = (int64_t)declared->level;
            link_init(&processes->semaphores[i].waiters);
            processes->semaphores[i].queue =
                &engine->passive_queues[declared->first_queue + i - declared->first];
        }
        for (size_t i = declared->first;
             declared->kind == DECLARED_CHANNEL && i < declared->first + declared->count; i++) {
            processes->channels[i].capacity =
                declared->level < INFINITY ? (size_t)declared->level : SIZE_MAX;
            link_init(&processes->channels[i].receivers);
            link_init(&processes->channels[i].senders);
            processes->channels[i].queue =
                &engine->passive_queues[declared->first_queue + i - declared->first];
        }
    }
}

static double value_of_semaphore(const void *semaphore) {
    return (double)((const Semaphore *)semaphore)->value;
}

static double length_of_channel(const void *channel) {
    return (double)((const Channel *)channel)->messages.count;
}

int64_t messages_state(Engine *engine, DeclarationKind kind, size_t index) {
    if (kind == DECLARED_SEMAPHORE) {
        Semaphore *semaphore = &engine->processes->semaphores[index];
        semaphore->awaited |= await_note_read(engine, semaphore, value_of_semaphore);
        return semaphore->value;
    }
    Channel *channel = &engine->processes->channels[index];
    channel->awaited |= await_note_read(engine, channel, length_of_channel);
    if (channel->awaited) channel->easy_room = 0;
    return (int64_t)channel->messages.count;
}

/* Where the process's record of this semaphore is, or would be appended. Only the search for
 * deadlocks reads the records, and it assumes the best of a process that has very many. */
ALWAYS_INLINE Taken **find_taken(Belongings *belongings, const Semaphore *semaphore) {
    enum { MOST_RECORDS = 32 };
    Taken **place = &belongings->taken;
    for (int i = 0; i < MOST_RECORDS; i++, place = &(*place)->next)
        if (!*place || (*place)->semaphore == semaphore) return place;
    return NULL;
}

ALWAYS_INLINE void add_taken(Engine *engine, Belongings *belongings, Semaphore *semaphore,
                             int64_t count) {
    Taken **place = find_taken(belongings, semaphore);
    if (UNLIKELY(!place)) {
        belongings->took_too_many = true;
    } else if (!*place) {
        Taken *taken = pool_take(&engine->processes->taken, &engine->arena, sizeof(Taken));
        *taken = (Taken){NULL, semaphore, count};
        *place = taken;
    } else if (__builtin_add_overflow((*place)->count, count, &(*place)->count)) {
        (*place)->count = INT64_MAX;
    }
}

static void note_taken(Engine *engine, Process *process, Semaphore *semaphore, int64_t count) {
    if (count)
        add_taken(engine,
                  process->belongings ? process->belongings : process_belongings(engine, process),
                  semaphore, count);
}

static void take(Engine *engine, Process *process, Semaphore *semaphore, int64_t count) {
    semaphore->value -= count;
    note_taken(engine, process, semaphore, count);
}

ALWAYS_INLINE void note_given_back(Engine *engine, Process *process, const Semaphore *semaphore,
                                   int64_t count) {
    Taken **place =
        process && process->belongings ? find_taken(process->belongings, semaphore) : NULL;
    Taken *taken = place ? *place : NULL;
    if (!taken || (taken->count -= count) > 0) return;
    *place = taken->next;
    pool_return(&engine->processes->taken, taken);
}

static _Noreturn __attribute__((noinline)) void fail_amount(AlgSim *sim, int64_t count, int line) {
    FAIL(sim, line, "a quantidade de um semáforo não pode ser negativa (%" PRId64 ")",
         "the amount of a semaphore cannot be negative (%" PRId64 ")", count);
}

ALWAYS_INLINE Semaphore *semaphore_for(Engine *engine, AlgSimName name, int64_t member,
                                       int64_t count, int line) {
    if (UNLIKELY(count < 0)) fail_amount(engine->sim, count, line);
    return &engine->processes->semaphores[running_member(engine, name, member, line)];
}

static __attribute__((noinline)) SUSPENDS void
acquire_with_care(Engine *engine, Semaphore *semaphore, int64_t count, int line) {
    Process *process = engine->running;
    process_count_step(engine, line);
    if (UNLIKELY(process->has_yet_to_arrive)) coverage_arrive(engine, process);
    if (link_is_empty(&semaphore->waiters) && semaphore->value >= count) {
        take(engine, process, semaphore, count);
        passive_queue_pass(engine, semaphore->queue);
        if (semaphore->awaited) await_note_change(engine, semaphore);
        stack_return(0);
        return;
    }
    process->object = semaphore;
    process->value = count;
    link_append(&semaphore->waiters, &process->link);
    passive_queue_enter(engine, semaphore->queue);
    process_suspend(engine, process, ACTIVITY_ACQUIRING, line);
}

SUSPENDS void algsim_acquire(AlgSim *sim, AlgSimName name, int64_t member, int64_t count,
                             int line) {
    const Process *process = process_running(sim, line);
    Engine *engine = sim->engine;
    Semaphore *semaphore = semaphore_for(engine, name, member, count, line);
    if (semaphore->value < count || !link_is_empty(&semaphore->waiters) ||
        UNLIKELY(!count || semaphore->awaited || process->has_yet_to_arrive ||
                 !process->belongings || !engine->processes->taken.returned ||
                 !passive_queue_leaves_easily(engine, semaphore->queue) ||
                 !process_count_usual_step(engine))) {
        acquire_with_care(engine, semaphore, count, line);
        return;
    }
    ASSUME(passive_queue_leaves_easily(engine, semaphore->queue));
    passive_queue_pass(engine, semaphore->queue);
    semaphore->value -= count;
    ASSUME(engine->processes->taken.returned);
    add_taken(engine, process->belongings, semaphore, count);
    stack_return(0);
}

static _Noreturn __attribute__((noinline)) void fail_overflow(AlgSim *sim, int line) {
    FAIL(sim, line, "estouro: o valor do semáforo não cabe em um inteiro",
         "overflow: the semaphore's value does not fit an integer");
}

ALWAYS_INLINE void add_units(AlgSim *sim, Semaphore *semaphore, int64_t count, int line) {
    if (__builtin_add_overflow(semaphore->value, count, &semaphore->value))
        fail_overflow(sim, line);
}

static __attribute__((noinline)) void serve_waiters(Engine *engine, Semaphore *semaphore) {
    while (!link_is_empty(&semaphore->waiters) &&
           ((Process *)semaphore->waiters.next)->value <= semaphore->value) {
        Process *waiter = link_pop(&semaphore->waiters);
        take(engine, waiter, semaphore, waiter->value);
        passive_queue_leave(engine, semaphore->queue);
        process_end_wait(engine, waiter, 0);
    }
    if (semaphore->awaited) await_note_change(engine, semaphore);
}

void algsim_signal(AlgSim *sim, AlgSimName name, int64_t member, int64_t count, int line) {
    Engine *engine = running_engine(sim, line);
    Semaphore *semaphore = semaphore_for(engine, name, member, count, line);
    add_units(sim, semaphore, count, line);
    note_given_back(engine, engine->running, semaphore, count);
    if (!link_is_empty(&semaphore->waiters) || semaphore->awaited) serve_waiters(engine, semaphore);
}

static void push_message(Engine *engine, Channel *channel, int64_t message, int line) {
    Ring *messages = &channel->messages;
    if ((int64_t)messages->count >= engine->run->max_present)
        FAIL(engine->sim, line,
             "as mensagens num canal passam do limite de %" PRId64 " (--max-present)",
             "the messages in a channel exceed the limit of %" PRId64 " (--max-present)",
             engine->run->max_present);
    if (messages->count == messages->room) ring_grow(messages, &engine->arena);
    ring_push(messages, message);
}

static __attribute__((noinline)) void store_with_care(Engine *engine, Channel *channel,
                                                      int64_t message, int line) {
    const Ring *messages = &channel->messages;
    push_message(engine, channel, message, line);
    passive_queue_enter(engine, channel->queue);
    size_t most = channel->capacity < (size_t)engine->run->max_present
                      ? channel->capacity
                      : (size_t)engine->run->max_present;
    channel->easy_room = channel->awaited ? 0 : most < messages->room ? most : messages->room;
    if (channel->awaited) await_note_change(engine, channel);
}

/* Without any capacity, an atomic block can go on only while the other side is waiting. */
static void announce_partner(Engine *engine, const Channel *channel) {
    if (channel->awaited && !channel->capacity) await_note_change(engine, channel);
}

static __attribute__((noinline)) SUSPENDS void send_with_care(Engine *engine, Channel *channel,
                                                              int64_t message, int line) {
    if (channel->messages.count < channel->capacity) {
        store_with_care(engine, channel, message, line);
        stack_return(0);
        return;
    }
    Process *process = process_running(engine->sim, line);
    process->object = channel;
    process->value = message;
    link_append(&channel->senders, &process->link);
    announce_partner(engine, channel);
    process_suspend(engine, process, ACTIVITY_SENDING, line);
}

static __attribute__((noinline)) SUSPENDS void send_to_receiver(Engine *engine, Channel *channel,
                                                                int64_t message) {
    process_end_wait(engine, link_pop(&channel->receivers), message);
    passive_queue_pass(engine, channel->queue);
    stack_return(0);
}

SUSPENDS void algsim_send(AlgSim *sim, AlgSimName name, int64_t member, int64_t message, int line) {
    Engine *engine = running_engine(sim, line);
    Channel *channel = &engine->processes->channels[running_member(engine, name, member, line)];
    const Ring *arrivals = &channel->queue->arrivals;
    if (!link_is_empty(&channel->receivers)) {
        send_to_receiver(engine, channel, message);
    } else if (LIKELY(channel->messages.count < channel->easy_room &&
                      arrivals->count != arrivals->room)) {
        passive_queue_enter(engine, channel->queue);
        ring_push(&channel->messages, message);
        stack_return(0);
    } else {
        send_with_care(engine, channel, message, line);
    }
}

/* For a channel that has a message, or a sender waiting with one. */
static int64_t take_with_care(Engine *engine, Channel *channel, int line) {
    if (!link_is_empty(&channel->senders)) {
        Process *sender = link_pop(&channel->senders);
        store_with_care(engine, channel, sender->value, line);
        process_end_wait(engine, sender, 0);
    }
    int64_t message = ring_pop(&channel->messages);
    passive_queue_leave(engine, channel->queue);
    if (channel->awaited) await_note_change(engine, channel);
    return message;
}

ALWAYS_INLINE int64_t await_message(Engine *engine, Channel *channel, int line) {
    Process *process = engine->running;
    process->object = channel;
    link_append(&channel->receivers, &process->link);
    return process_suspend(engine, process, ACTIVITY_RECEIVING, line);
}

static __attribute__((noinline)) SUSPENDS int64_t receive_with_care(Engine *engine,
                                                                    Channel *channel, int line) {
    process_count_step(engine, line);
    if (!link_is_empty(&channel->senders) || channel->messages.count)
        return stack_return(take_with_care(engine, channel, line));
    announce_partner(engine, channel);
    return await_message(engine, channel, line);
}

SUSPENDS int64_t algsim_receive(AlgSim *sim, AlgSimName name, int64_t member, int line) {
    process_running(sim, line);
    Engine *engine = sim->engine;
    Channel *channel = &engine->processes->channels[running_member(engine, name, member, line)];
    if (UNLIKELY(!link_is_empty(&channel->senders) || channel->awaited ||
                 !passive_queue_leaves_easily(engine, channel->queue) ||
                 !process_count_usual_step(engine)))
        return receive_with_care(engine, channel, line);
    if (!channel->messages.count) return await_message(engine, channel, line);
    ASSUME(passive_queue_leaves_easily(engine, channel->queue));
    passive_queue_leave(engine, channel->queue);
    return stack_return(ring_pop(&channel->messages));
}

SUSPENDS void algsim_send_owned(AlgSim *sim, AlgSimName name, int64_t member, int64_t message,
                                AlgSimWordKind kind, int line) {
    algsim_send(sim, name, member, message, line);
    if (algsim_gave_up(sim) && sim->engine->running->value)
        variables_release_word(sim, (AlgSimWord){message}, kind);
}

void messages_withdraw(Engine *engine, Process *process) {
    Semaphore *semaphore = process->activity == ACTIVITY_ACQUIRING ? process->object : NULL;
    size_t ahead = 0;
    for (const Link *at = process->link.previous; semaphore && at != &semaphore->waiters;
         at = at->previous)
        ahead++;
    link_remove(&process->link);
    /* The result tells a sender that its message is still its own. */
    process_end_wait(engine, process, process->activity == ACTIVITY_SENDING);
    if (!semaphore) return;
    passive_queue_withdraw(engine, semaphore->queue, ahead);
    serve_waiters(engine, semaphore);
}

static bool signals(const Engine *engine, const Process *process, const Semaphore *semaphore) {
    size_t index = (size_t)(semaphore - engine->processes->semaphores);
    for (const int64_t *name = process->type->signals; name && *name != ALGSIM_NO_NAME; name++)
        if (index - engine->spans[*name].first < engine->spans[*name].count) return true;
    return false;
}

void messages_give_back(Engine *engine, Process *process) {
    for (Taken *taken = process->belongings ? process->belongings->taken : NULL, *next; taken;
         taken = next) {
        next = taken->next;
        Semaphore *semaphore = taken->semaphore;
        if (!signals(engine, process, semaphore)) continue;
        add_units(engine->sim, semaphore, taken->count, process->line);
        note_given_back(engine, process, semaphore, taken->count);
        serve_waiters(engine, semaphore);
    }
}

/* In an atomic block, counts and lists change at once. The statistics, and the waking of others,
 * wait for the commit. A Change's `index` is the units, or the kind of the message. */

static void undo_units(AlgSim *sim, const Change *change) {
    (void)sim;
    ((Semaphore *)change->address)->value -= change->index;
}

/* The first time that a semaphore failed a block. If the block later takes from it, that adquira
 * has waited since then. */
typedef struct Refusal {
    struct Refusal *next;
    const Semaphore *semaphore;
    Ticks since;
} Refusal;

static Refusal *find_refusal(const Process *process, const Semaphore *semaphore) {
    Refusal *refusal = process && process->belongings ? process->belongings->refusals : NULL;
    while (refusal && refusal->semaphore != semaphore) refusal = refusal->next;
    return refusal;
}

static void note_refusal(Engine *engine, const Semaphore *semaphore) {
    if (!engine->sim->heap->transaction.may_wait || find_refusal(engine->running, semaphore))
        return;
    Belongings *belongings = process_belongings(engine, engine->running);
    Refusal *refusal = pool_take(&engine->processes->refusals, &engine->arena, sizeof(Refusal));
    *refusal = (Refusal){belongings->refusals, semaphore, engine->now};
    belongings->refusals = refusal;
}

void messages_forget_refusals(Engine *engine, const Process *process) {
    for (Belongings *belongings = process->belongings; belongings && belongings->refusals;) {
        Refusal *refusal = belongings->refusals;
        belongings->refusals = refusal->next;
        pool_return(&engine->processes->refusals, refusal);
    }
}

static void commit_acquire(AlgSim *sim, const Change *change) {
    Semaphore *semaphore = change->address;
    note_taken(sim->engine, sim->engine->running, semaphore, -change->index);
    Ticks now = sim->engine->now;
    Refusal *refusal = find_refusal(sim->engine->running, semaphore);
    if (refusal && refusal->since < now) {
        recorder_push(&semaphore->queue->recorder, FATE_SERVED, refusal->since, now, now);
        refusal->since = now; /* for a second adquira in the block */
    } else {
        passive_queue_pass(sim->engine, semaphore->queue);
    }
    if (semaphore->awaited) await_note_change(sim->engine, semaphore);
}

static void commit_signal(AlgSim *sim, const Change *change) {
    note_given_back(sim->engine, sim->engine->running, change->address, change->index);
    serve_waiters(sim->engine, change->address);
}

SUSPENDS void algsim_atomic_acquire(AlgSim *sim, AlgSimName name, int64_t member, int64_t count,
                                    int line) {
    static const ChangeKind kind = {undo_units, commit_acquire};
    if (!transaction_of(sim)) {
        algsim_acquire(sim, name, member, count, line);
        return;
    }
    Engine *engine = running_engine(sim, line);
    Semaphore *semaphore = semaphore_for(engine, name, member, count, line);
    semaphore->awaited |= await_note_read(engine, semaphore, value_of_semaphore);
    if (semaphore->value < count)
        algsim_await_compare(sim, ALGSIM_COMPARES_BELOW, (double)semaphore->value, (double)count,
                             0);
    if (semaphore->value < count || !link_is_empty(&semaphore->waiters)) {
        note_refusal(engine, semaphore);
        algsim_atomic_fail(sim);
        return;
    }
    semaphore->value -= count;
    transaction_log(sim, (Change){&kind, semaphore, .index = -count});
}

void algsim_atomic_signal(AlgSim *sim, AlgSimName name, int64_t member, int64_t count, int line) {
    static const ChangeKind kind = {undo_units, commit_signal};
    if (!transaction_of(sim)) {
        algsim_signal(sim, name, member, count, line);
        return;
    }
    Semaphore *semaphore = semaphore_for(running_engine(sim, line), name, member, count, line);
    add_units(sim, semaphore, count, line);
    transaction_log(sim, (Change){&kind, semaphore, .index = count});
}

static void release_message(AlgSim *sim, const Change *change) {
    variables_release_word(sim, change->value, (AlgSimWordKind)change->index);
}

/* The process at the other side of the channel, or NULL. */
static Process *partner_of(const Change *change) { return (AlgSimWord){change->other}.pointer; }

static void undo_store(AlgSim *sim, const Change *change) {
    Channel *channel = change->address;
    channel->messages.count--;
    if (partner_of(change))
        link_prepend(&channel->senders, &partner_of(change)->link);
    else
        release_message(sim, change);
}

static void commit_store(AlgSim *sim, const Change *change) {
    Channel *channel = change->address;
    passive_queue_enter(sim->engine, channel->queue);
    if (partner_of(change)) process_end_wait(sim->engine, partner_of(change), 0);
    if (channel->awaited) await_note_change(sim->engine, channel);
}

static void undo_hand_over(AlgSim *sim, const Change *change) {
    link_prepend(&((Channel *)change->address)->receivers, &partner_of(change)->link);
    release_message(sim, change);
}

static void commit_hand_over(AlgSim *sim, const Change *change) {
    process_end_wait(sim->engine, partner_of(change), change->value.integer);
    passive_queue_pass(sim->engine, ((Channel *)change->address)->queue);
}

static void undo_take(AlgSim *sim, const Change *change) {
    (void)sim;
    Ring *messages = &((Channel *)change->address)->messages;
    messages->items[--messages->head & (messages->room - 1)] = change->value.integer;
    messages->count++;
}

static void commit_take(AlgSim *sim, const Change *change) {
    Channel *channel = change->address;
    release_message(sim, change);
    passive_queue_leave(sim->engine, channel->queue);
    if (channel->awaited) await_note_change(sim->engine, channel);
}

static void log_message(AlgSim *sim, const ChangeKind *what, Channel *channel, int64_t message,
                        AlgSimWordKind kind, Process *partner) {
    transaction_log(
        sim, (Change){what, channel, {message}, kind, (AlgSimWord){.pointer = partner}.integer});
}

static void store_undoably(AlgSim *sim, Channel *channel, int64_t message, AlgSimWordKind kind,
                           Process *sender, int line) {
    static const ChangeKind store = {undo_store, commit_store};
    push_message(sim->engine, channel, message, line);
    log_message(sim, &store, channel, message, kind, sender);
}

static Channel *channel_read(AlgSim *sim, AlgSimName name, int64_t member, int line) {
    size_t index = running_member(running_engine(sim, line), name, member, line);
    messages_state(sim->engine, DECLARED_CHANNEL, index);
    return &sim->engine->processes->channels[index];
}

/* It would go on once the channel's length is at least `bound`, or else below it. */
static void fail_at_channel(AlgSim *sim, const Channel *channel, size_t bound) {
    if (channel->capacity)
        algsim_await_compare(sim, ALGSIM_COMPARES_BELOW, (double)channel->messages.count,
                             (double)bound, 0);
    algsim_atomic_fail(sim);
}

SUSPENDS void algsim_atomic_send(AlgSim *sim, AlgSimName name, int64_t member, int64_t message,
                                 AlgSimWordKind kind, int line) {
    static const ChangeKind hand_over = {undo_hand_over, commit_hand_over};
    if (!transaction_of(sim)) {
        algsim_send_owned(sim, name, member, message, kind, line);
        return;
    }
    Channel *channel = channel_read(sim, name, member, line);
    if (!link_is_empty(&channel->receivers)) {
        log_message(sim, &hand_over, channel, message, kind, link_pop(&channel->receivers));
    } else if (channel->messages.count < channel->capacity) {
        store_undoably(sim, channel, message, kind, NULL, line);
    } else {
        variables_release_word(sim, (AlgSimWord){message}, kind);
        fail_at_channel(sim, channel, channel->capacity);
    }
}

SUSPENDS int64_t algsim_atomic_receive(AlgSim *sim, AlgSimName name, int64_t member,
                                       AlgSimWordKind kind, int line) {
    static const ChangeKind taking = {undo_take, commit_take};
    if (!transaction_of(sim)) return algsim_receive(sim, name, member, line);
    Channel *channel = channel_read(sim, name, member, line);
    if (!link_is_empty(&channel->senders)) {
        Process *sender = link_pop(&channel->senders);
        store_undoably(sim, channel, sender->value, kind, sender, line);
    }
    if (!channel->messages.count) {
        fail_at_channel(sim, channel, 1);
        return 0;
    }
    int64_t message = ring_pop(&channel->messages);
    word_retain((AlgSimWord){message}, kind);
    log_message(sim, &taking, channel, message, kind, NULL);
    return message;
}
