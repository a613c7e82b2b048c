/* Hoare's monitors. The lock is the one server of a centre, so entering is a requisite. A signal
 * hands over the holder itself, and the centre sees one visit until a newcomer may enter. */
#ifndef ENGINE_PROCESS_MONITORS_H
#define ENGINE_PROCESS_MONITORS_H

#include "engine/state.h"

void monitors_init(Engine *engine);
/* Ends a wait on a condition without a signal. */
void monitors_leave_condition(Engine *engine, Process *process);
/* Gives a holder that no process has to the oldest signaller of its monitor. False if there is
 * none, or the centre is no monitor. */
bool monitors_resume_signaller(Engine *engine, Customer *holder);

#endif
