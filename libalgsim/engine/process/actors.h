/* Actors. A message is a process that has not started, so an idle actor is only its fields. Each
 * type of actor is measured as one centre: a message is a holder there, which this file starts when
 * its actor takes it, and each living actor is a server on duty. */
#ifndef ENGINE_PROCESS_ACTORS_H
#define ENGINE_PROCESS_ACTORS_H

#include "engine/state.h"

void actors_init(Engine *engine);
/* Takes a new process from among the ready, and gives it to the actor that is its first argument.
 */
void actors_post(Engine *engine, Process *message, int line);
/* For a message with `lacks_holder`, as it starts to run. */
void actors_add_holder(Engine *engine, Process *message);
/* These two are for a message in a mailbox. The first gives NULL if its actor is idle. */
Process *actors_handler_ahead(const Process *message);
void actors_withdraw(Engine *engine, Process *message);

#endif
