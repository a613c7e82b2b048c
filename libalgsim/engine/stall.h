/* Runs that cannot go on: a clock that does not advance, and a deadlock through bloqueia. */
#ifndef ENGINE_STALL_H
#define ENGINE_STALL_H

#include "engine/state.h"

_Noreturn void stall_fail_frozen(Engine *engine, int line, const char *place);
/* Fails if so many events in one instant, at least STALL_FEWEST_EVENTS, can only be a loop. */
enum { STALL_FEWEST_EVENTS = 2000000 };
void stall_check_repeats(Engine *engine, int64_t events, int line, const char *place);
/* Called before `next`, every `events` events. */
void stall_check_clock(Engine *engine, EventKey next, int64_t events);
/* Takes time in proportion to the centres and the blocked customers. */
void stall_check_blocking(Engine *engine);

#endif
