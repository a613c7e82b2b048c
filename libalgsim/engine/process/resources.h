/* Processes at centres: requisite, libere and visite. A Customer stands for the process there. */
#ifndef ENGINE_PROCESS_RESOURCES_H
#define ENGINE_PROCESS_RESOURCES_H

#include "engine/state.h"

/* A visitor was served, or either kind gave up. */
void resources_end_visit(Engine *engine, Customer *customer);
/* Puts a holder for the process in the centre, with the class of `owner`, which may be NULL. The
 * centre must have room. */
Customer *resources_add_holder(Engine *engine, Process *process, Customer *owner, size_t centre,
                               int line);
/* Takes from the process's servers its latest at this centre; NULL if it has none. */
Customer *resources_take_holder(Process *process, const CentreState *centre);
void resources_release(Engine *engine, Customer *holder);

#endif
