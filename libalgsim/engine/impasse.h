/* Runs that cannot go on: a clock that does not advance, and a deadlock through bloqueia. */
#ifndef ENGINE_IMPASSE_H
#define ENGINE_IMPASSE_H

#include "engine/state.h"

_Noreturn void impasse_fail_frozen(Engine *engine, int line, const char *place);
/* Fails if so many events in one instant, at least IMPASSE_FEWEST_EVENTS, can only be a loop. */
enum { IMPASSE_FEWEST_EVENTS = 2000000 };
void impasse_check_repeats(Engine *engine, int64_t events, int line, const char *place);
/* Called before `next`, every `events` events. */
void impasse_check_clock(Engine *engine, EventKey next, int64_t events);
/* Takes time in proportion to the stations and the blocked customers. */
void impasse_check_blocking(Engine *engine);

#endif
