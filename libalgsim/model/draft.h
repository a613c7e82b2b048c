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
Members draft_classes(AlgSim *sim, AlgSimName name);
/* Gives a member of an array its own declaration, if it has none yet. */
void draft_name_source(Model *model, Source *source);

/* A traco of this column. */
Value *draft_trace(AlgSim *sim, const DataColumn *data, int line);
/* Takes in a source's instantes, if it has any; and, once all are in, sorts the other traces. */
void draft_note_instants(AlgSim *sim, Model *model, Source *source);
/* Gives all logs of clock times one time 0, the earliest of theirs. */
void draft_align_instants(AlgSim *sim, Model *model);
void draft_sort_traces(AlgSim *sim, Model *model);

/* What edges_seek needs: the first for each route statement, the second once they are all made. */
void draft_sort_classes(RouteEdge *edge);
void draft_index_edges(Model *model);

/* Fills each centre's visits, `forked` and `can_be_blocked`, by following the routes. */
void draft_follow_routes(Model *model);
/* Fills `trips_are_visits`, `can_lose` and `can_abandon`, once the centres are finished. */
void draft_find_fates(Model *model);
/* Before the edges are indexed. */
void draft_resolve_plans(Model *model);
/* Gives a team that has been sized to its centres. */
void draft_link_team(AlgSim *sim, Model *model, Centre *team);
/* For a centre with its visits and `given`. */
void draft_finish_operations(AlgSim *sim, Model *model, Centre *centre);

#endif
