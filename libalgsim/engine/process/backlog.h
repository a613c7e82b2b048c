/* Tasks that pile up on conditions, where no queue's sums would show the overload. */
#ifndef ENGINE_PROCESS_BACKLOG_H
#define ENGINE_PROCESS_BACKLOG_H

#include "engine/state.h"

/* At the end of a run. */
bool backlog_of_tasks_grew(const Engine *engine);

#endif
