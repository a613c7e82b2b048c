#include "engine/process/messages.h"

#include "engine/process/await.h"
#include "engine/process/coverage.h"
#include "engine/process/passive_queue.h"
#include "engine/process/process.h"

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
static Taken **find_taken(Belongings *belongings, const Semaphore *semaphore) {

    enum { MOST_RECORDS = 32 };
    Taken **place = &belongings->taken;
    for (int i = 0; i < MOST_RECORDS; i++, place = &(*place)->next)
        if (!*place || (*place)->semaphore == semaphore) return place;
    return NULL;
}

static void take(Engine *engine, Process *process, Semaphore *semaphore, int64_t count) {
    semaphore->value -= count;
    Taken **place = count ? find_taken(process_belongings(engine, process), semaphore) : NULL;
    if (count && !place) process->belongings->took_too_many = true;
    if (!place) return;
    if (!*place) {
        *place = pool_take(&engine->processes->taken, &engine->arena, sizeof(Taken));
        **place = (Taken){.semaphore = semaphore};
    }
    if (__builtin_add_overflow((*place)->count, count, &(*place)->count))
        (*place)->count = INT64_MAX;
}

static void note_given_back(Engine *engine, Process *process, const Semaphore *semaphore,
                            int64_t count) {
    Taken **place =
        process && process->belongings ? find_taken(process->belongings, semaphore) : NULL;
    Taken *taken = place ? *place : NULL;
    if (!taken || (taken->count -= count) > 0) return;
    *place = taken->next;
    pool_return(&engine->processes->taken, taken);
}

static Semaphore *semaphore_for(Engine *engine, AlgSimName name, int64_t member, int64_t count,
                                int line) {
    if (UNLIKELY(count < 0))
        FAIL(engine->sim, line, "a quantidade de um semáforo não pode ser negativa (%" PRId64 ")",
             "the amount of a semaphore cannot be negative (%" PRId64 ")", count);
    return &engine->processes->semaphores[running_member(engine, name, member, line)];
}

SUSPENDS void algsim_acquire(AlgSim *sim, AlgSimName name, int64_t member, int64_t count,
                             int line) {
    Process *process = process_running(sim, line);
    Engine *engine = sim->engine;
    Semaphore *semaphore = semaphore_for(engine, name, member, count, line);
    process_count_step(engine, line);
    if (UNLIKELY(process->has_yet_to_arrive)) coverage_arrive(engine, process);
    if (link_is_empty(&semaphore->waiters) && semaphore->value >= count) {
        take(engine, process, semaphore, count);
        passive_queue_pass(engine, semaphore->queue);
        if (semaphore->awaited) await_note_change(engine, semaphore);
        return;
    }
    process->object = semaphore;
    process->value = count;
    link_append(&semaphore->waiters, &process->link);
    passive_queue_enter(engine, semaphore->queue);
    process_suspend(engine, process, ACTIVITY_ACQUIRING, line);
}

void algsim_signal(AlgSim *sim, AlgSimName name, int64_t member, int64_t count, int line) {
    Engine *engine = running_engine(sim, line);
    Semaphore *semaphore = semaphore_for(engine, name, member, count, line);
    if (__builtin_add_overflow(semaphore->value, count, &semaphore->value))
        FAIL(sim, line, "estouro: o valor do semáforo não cabe em um inteiro",
             "overflow: the semaphore's value does not fit an integer");
    note_given_back(engine, engine->running, semaphore, count);
    while (!link_is_empty(&semaphore->waiters) &&
           ((Process *)semaphore->waiters.next)->value <= semaphore->value) {
        Process *waiter = link_pop(&semaphore->waiters);
        take(engine, waiter, semaphore, waiter->value);
        passive_queue_leave(engine, semaphore->queue);
        process_end_wait(engine, waiter, 0);
    }
    if (semaphore->awaited) await_note_change(engine, semaphore);
}

static __attribute__((noinline)) void store_with_care(Engine *engine, Channel *channel,
                                                      int64_t message, int line) {
    Ring *messages = &channel->messages;
    if ((int64_t)messages->count >= engine->run->max_present)
        FAIL(engine->sim, line,
             "as mensagens num canal passam do limite de %" PRId64 " (--max-present)",
             "the messages in a channel exceed the limit of %" PRId64 " (--max-present)",
             engine->run->max_present);
    if (messages->count == messages->room) ring_grow(messages, &engine->arena);
    ring_push(messages, message);
    passive_queue_enter(engine, channel->queue);
    size_t most = channel->capacity < (size_t)engine->run->max_present
                      ? channel->capacity
                      : (size_t)engine->run->max_present;
    channel->easy_room = channel->awaited ? 0 : most < messages->room ? most : messages->room;
    if (channel->awaited) await_note_change(engine, channel);
}

static __attribute__((noinline)) SUSPENDS void send_with_care(Engine *engine, Channel *channel,
                                                              int64_t message, int line) {
    if (channel->messages.count < channel->capacity) {
        store_with_care(engine, channel, message, line);
        return;
    }
    Process *process = process_running(engine->sim, line);
    process->object = channel;
    process->value = message;
    link_append(&channel->senders, &process->link);
    process_suspend(engine, process, ACTIVITY_SENDING, line);
}

SUSPENDS void algsim_send(AlgSim *sim, AlgSimName name, int64_t member, int64_t message, int line) {
    Engine *engine = running_engine(sim, line);
    Channel *channel = &engine->processes->channels[running_member(engine, name, member, line)];
    if (!link_is_empty(&channel->receivers)) {
        process_end_wait(engine, link_pop(&channel->receivers), message);
        passive_queue_pass(engine, channel->queue);
    } else if (LIKELY(channel->messages.count < channel->easy_room)) {
        ring_push(&channel->messages, message);
        passive_queue_enter(engine, channel->queue);
    } else {
        send_with_care(engine, channel, message, line);
    }
}

/* For a channel that has a message, or a sender waiting with one. */
static __attribute__((noinline)) int64_t take_with_care(Engine *engine, Channel *channel,
                                                        int line) {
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

static __attribute__((noinline)) SUSPENDS int64_t await_message(Engine *engine, Process *process,
                                                                Channel *channel, int line) {
    process->object = channel;
    link_append(&channel->receivers, &process->link);
    return process_suspend(engine, process, ACTIVITY_RECEIVING, line);
}

SUSPENDS int64_t algsim_receive(AlgSim *sim, AlgSimName name, int64_t member, int line) {
    Process *process = process_running(sim, line);
    Engine *engine = sim->engine;
    Channel *channel = &engine->processes->channels[running_member(engine, name, member, line)];
    process_count_step(engine, line);
    if (UNLIKELY(!link_is_empty(&channel->senders) ||
                 (channel->awaited && channel->messages.count)))
        return take_with_care(engine, channel, line);
    if (!channel->messages.count) return await_message(engine, process, channel, line);
    passive_queue_leave(engine, channel->queue);
    return ring_pop(&channel->messages);
}
