/* Matching the free servers of teams with the centres where somebody waits. */
#ifndef ENGINE_OPERATIONS_TEAMS_H
#define ENGINE_OPERATIONS_TEAMS_H

#include "engine/operations/job.h"

/* Until its team has a free server, or its centre somebody ready. */
static inline void teams_drop(Candidate *candidate) {
    candidate->next_dropped = candidate->who->operations->dropped;
    candidate->who->operations->dropped = candidate;
}

/* The first of the centre's teams with so many servers free, or NULL. */
CentreState *teams_find_free(CentreState *centre, int64_t width);
/* Tells its teams that somebody at the centre is ready, and has no server. */
void teams_note_ready(Engine *engine, CentreState *centre);
/* After a shift, a failure or a repair: brings up to date what menor_fila sees of its centres. */
void teams_tell_centres(CentreState *team);
/* Gives the team's free servers to those who wait. */
void teams_dispatch(Engine *engine, CentreState *team);

#endif
