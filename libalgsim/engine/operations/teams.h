/* Matching the free servers of teams with the centres where somebody waits. */
#ifndef ENGINE_OPERATIONS_TEAMS_H
#define ENGINE_OPERATIONS_TEAMS_H

#include "engine/operations/job.h"

/* The first of the centre's teams with so many servers free, or NULL. */
Skill *teams_find_free(CentreState *centre, int64_t width);
/* Tells its teams that somebody at the centre is ready, and has no server. */
void teams_note_ready(Engine *engine, CentreState *centre);
/* Gives the team's free servers to those who wait. */
void teams_dispatch(Engine *engine, CentreState *team);

#endif
