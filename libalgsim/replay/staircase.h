/* The exact length of each queue through the first replication's window, for the plot of a short
 * run. */
#ifndef REPLAY_STAIRCASE_H
#define REPLAY_STAIRCASE_H

#include "replay/replay.h"
#include "stats/results.h"

/* Empty where the run has more steps than a plot could tell apart. Its items are to be freed. */
QueueSteps staircase_make(const Replay *replay);

#endif
