/* What queueing theory knows about a model. */
#ifndef THEORY_THEORY_H
#define THEORY_THEORY_H

#include "stats/results.h"

/* Fills the `exact` of every estimate whose steady state is known, and far_from_steady_state. Sets
 * `load` and `overloaded` for the centres whose traffic equations can be solved, and leaves the
 * others as they were. A model that varies between replications gets none of that, but any gets
 * `late_share` and what is to be withheld. `whole` holds the run's sums in one batch. */
void theory_annotate(Results *results, const Sample *whole);
/* Only `load` and `overloaded`, which need no run. */
void theory_annotate_loads(Results *results);

#endif
