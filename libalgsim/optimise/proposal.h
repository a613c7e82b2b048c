/* The best move of a local model. Its linear program finds the long chains of changes that
 * overlapping shifts need, and a walk over whole moves then mends and betters that. */
#ifndef OPTIMISE_PROPOSAL_H
#define OPTIMISE_PROPOSAL_H

#include "optimise/local_model.h"

/* Of at most `radius` strides along each variable; false if none seems better than staying. */
bool propose_move(const LocalModel *model, int64_t radius, int64_t *move);

#endif
