/* aguarde. A waiter sleeps on the addresses that its condition last read, and tests the condition
 * again only after one of them is written, so other events cost it nothing. */
#ifndef ENGINE_PROCESS_AWAIT_H
#define ENGINE_PROCESS_AWAIT_H

#include "engine/state.h"

/* True while a condition is being evaluated: the caller must then stir the address at each change.
 */
bool await_note_read(Engine *engine, const void *address);
void await_stir(Engine *engine, const void *address);
/* Stirred waiters take turns among the ready processes, the oldest first: `turn` is the one whose
 * turn has come, and it changes places with the oldest. */
Process *await_take_oldest(Engine *engine, Process *turn);
void await_expire(Engine *engine, Process *process);

#endif
