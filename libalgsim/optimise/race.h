/* Rivals against the best design so far. All get a first look, and only those that might still be
 * better go on to more replications. */
#ifndef OPTIMISE_RACE_H
#define OPTIMISE_RACE_H

#include "optimise/design.h"

/* The best at `level`, which it has been simulated to: `holder` unless a rival is better there. */
Design *race(Study *study, Design *holder, const Designs *rivals, int level);
/* Whether more replications than those of `level` might unseat the holder. */
bool race_is_close(const Study *study, const Design *holder, int level);

#endif
