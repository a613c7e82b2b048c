/* Processor sharing. Everybody present advances at one rate, so the station keeps a clock that runs
 * at that rate, and a customer ends when that clock has advanced by its work. */
#ifndef ENGINE_SHARING_H
#define ENGINE_SHARING_H

#include "engine/state.h"

void sharing_init(Engine *engine, Station *station);
/* The work that a customer always present would have received by now. */
Ticks sharing_clock(Engine *engine, Station *station);
void sharing_add(Engine *engine, Station *station, Customer *customer);
/* At EVENT_SHARED_END: takes out the customer who has ended. */
Customer *sharing_take_finished(Engine *engine, Station *station);
/* After any change in the customers present or in the servers at work. */
void sharing_reschedule(Engine *engine, Station *station);

#endif
