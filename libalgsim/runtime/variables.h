/* A thread's copy of the program's variables, and the texts and objects that they own. */
#ifndef RUNTIME_VARIABLES_H
#define RUNTIME_VARIABLES_H

#include "base/context.h"

/* Gives `sim` zeroed variables, or a copy of those of `from`, which other threads may be copying
 * too. Whatever `sim` owned before is freed, what unfinished processes and failures left included.
 */
void variables_start(AlgSim *sim, const AlgSim *from);
void variables_free(AlgSim *sim);

/* A copy that `sim` owns, of a word that another thread may own; and the release of one. */
AlgSimWord variables_copy_word(AlgSim *sim, AlgSimWord word, AlgSimWordKind kind);
void variables_release_word(AlgSim *sim, AlgSimWord word, AlgSimWordKind kind);

#endif
