/* Semaphores and channels. Both serve their waiters in order of arrival. */
#ifndef ENGINE_PROCESS_MESSAGES_H
#define ENGINE_PROCESS_MESSAGES_H

#include "engine/state.h"

typedef struct Semaphore {
    int64_t value;
    Link waiters;
    struct PassiveState *queue;
    bool awaited;
} Semaphore;

typedef struct Channel {
    Ring messages;
    size_t capacity;
    size_t easy_room; /* below this many messages, one more needs nothing but storing */
    Link receivers, senders;
    struct PassiveState *queue;
    bool awaited;
} Channel;

void messages_init(Engine *engine);
/* A semaphore's valor or a channel's na_fila. */
int64_t messages_state(Engine *engine, DeclarationKind kind, size_t index);
/* For a cancelled process: ends its adquira, envie or receba; and gives back what it has taken. */
void messages_withdraw(Engine *engine, Process *process);
void messages_give_back(Engine *engine, Process *process);
/* As an atomic block that may wait commits, or is cancelled. */
void messages_forget_refusals(Engine *engine, const Process *process);

#endif
