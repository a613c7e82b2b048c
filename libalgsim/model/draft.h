/* What the files that build a model share. */
#ifndef MODEL_DRAFT_H
#define MODEL_DRAFT_H

#include "model/model.h"

/* The model being described; fails outside `describe`. */
Model *draft_model(AlgSim *sim);

/* The items that a name and a member stand for: one, or a whole array. */
typedef struct Members {
    size_t first, end;
} Members;
Members draft_members(AlgSim *sim, AlgSimName name, int64_t member, int line);

/* What edges_seek needs: the first for each route statement, the second once they are all made. */
void draft_sort_classes(RouteEdge *edge);
void draft_index_edges(Model *model);

/* Fills each centre's visits, `forked` and `can_be_blocked`, by following the routes. */
void draft_follow_routes(Model *model);
/* Fills `trips_are_visits`, `can_lose` and `can_abandon`, once the centres are finished. */
void draft_find_fates(Model *model);

#endif
