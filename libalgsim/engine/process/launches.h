/* ative in the main program: the process starts at time 0 of each replication of the next
 * simulation. */
#ifndef ENGINE_PROCESS_LAUNCHES_H
#define ENGINE_PROCESS_LAUNCHES_H

#include "engine/state.h"

AlgSimTask launches_add(AlgSim *sim, const AlgSimProcess *type, const AlgSimWord *arguments,
                        int line);
void launches_activate(Engine *engine);

#endif
