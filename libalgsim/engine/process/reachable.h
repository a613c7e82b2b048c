/* Which processes may yet run again. It starts from those that wait for time alone, and adds
 * whoever they could release, by what they hold and by what the compiler says that their code may
 * do. */
#ifndef ENGINE_PROCESS_REACHABLE_H
#define ENGINE_PROCESS_REACHABLE_H

#include "engine/state.h"

/* By process, to be freed. It errs only toward true. */
bool *reachable_processes(const Engine *engine);

#endif
