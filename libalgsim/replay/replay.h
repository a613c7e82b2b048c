/* A silent run of the first replication, shown event by event to a view, for as long as the view
 * wants. It changes no result. */
#ifndef REPLAY_REPLAY_H
#define REPLAY_REPLAY_H

#include "experiment/runner.h"

typedef struct Replay {
    Runner *runner;
    Recipe recipe;
    const char *unit; /* of time; may be empty */
} Replay;

typedef struct View {
    /* Forgets all that it has seen: a run may start again with another tick. */
    void (*begin)(void *state);
    /* `visitor` is a small number for the event's customer, which others take once it has left. */
    void (*event)(void *state, const struct Engine *engine, const TraceEvent *event,
                  size_t visitor);
    /* Comes before the first event and after each. False ends the replay. */
    bool (*between_events)(void *state, const struct Engine *engine);
    /* As Run.leaves_unserved; may be NULL. */
    void (*leaves_unserved)(void *state, const struct Engine *engine, int64_t customer);
} View;

/* Returns NULL, or the failure that ended the replication, to be freed. */
char *replay_run(const Replay *replay, const View *view, void *state);

#endif
