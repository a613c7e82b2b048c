/* Processes at centres: requisite, libere and visite. A Customer stands for the process there. */
#ifndef ENGINE_PROCESS_RESOURCES_H
#define ENGINE_PROCESS_RESOURCES_H

#include "engine/state.h"

/* A visitor was served, or either kind gave up. */
void resources_end_visit(Engine *engine, Customer *customer);

#endif
