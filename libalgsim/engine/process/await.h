/* aguarde. A waiter sleeps on the addresses that its condition last read, and tests the condition
 * again only after one of them is written. Where the condition compares a number, the write must
 * also change the comparison, and such waiters are woken one at a time, since the first may undo
 * it. */
#ifndef ENGINE_PROCESS_AWAIT_H
#define ENGINE_PROCESS_AWAIT_H

#include "engine/state.h"

/* Gives the number kept at an address. */
typedef double AwaitReader(const void *address);

/* True while a condition is being evaluated: the caller must then announce each change. */
bool await_note_read(Engine *engine, const void *address, AwaitReader *reader);
void await_note_change(Engine *engine, const void *address);
/* Waiters to be tested take turns among the ready processes, the oldest first: `turn` is the one
 * whose turn has come, and it changes places with the oldest. */
Process *await_take_oldest(Engine *engine, Process *turn);
void await_expire(Engine *engine, Process *process);
/* For an atomic block, which is a condition that also writes. */
bool await_is_reading(const Engine *engine);
void await_stop_reading(Engine *engine);

#endif
