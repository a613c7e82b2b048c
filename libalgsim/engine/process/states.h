/* The states that a program reads: of a centre, a semaphore or a channel. An aguarde may watch any.
 */
#ifndef ENGINE_PROCESS_STATES_H
#define ENGINE_PROCESS_STATES_H

#include "engine/state.h"

void states_note_change(Engine *engine, const CentreState *centre);

#endif
