/* troca_de_fila: waiting customers move from the longest line of an array to the shortest. */
#ifndef ENGINE_OPERATIONS_JOCKEYING_H
#define ENGINE_OPERATIONS_JOCKEYING_H

#include "engine/operations/job.h"

/* Call it for the members of an array in their order. */
void jockeying_open(Engine *engine, CentreState *centre);
/* After any change at a member. Customers move only once it is reviewed. */
void jockeying_update(Engine *engine, CentreState *centre);
void jockeying_balance(Engine *engine, CentreState *centre);

#endif
