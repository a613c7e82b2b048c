/* otimize: the search for the best values of some of the program's variables. */
#ifndef ALGSIM_OPTIMISE_H
#define ALGSIM_OPTIMISE_H

#include "algsim/runtime.h"

/* Every field is eight bytes wide. The procedures run on copies of the program's variables, on any
 * thread, and must state the same requirements in the same order for every design. */
typedef struct AlgSimProblem {
    const char *objective; /* as written, for the report */
    int64_t maximises;
    AlgSimProcedure vary; /* calls algsim_vary */
    /* Both call algsim_require, and one of them algsim_objective. The first runs before a design is
     * simulated, and may set other variables from it. The second reads its metrics. */
    AlgSimProcedure before, after;
} AlgSimProblem;

/* Leaves the best design in the variables, and its results as those of the last simulation. */
void algsim_optimise(AlgSim *sim, const AlgSimProblem *problem, int line);

/* A scalar has a NULL `array`, and a whole array a NULL `word`; an element has both. They must be
 * among the program's variables. */
void algsim_vary(AlgSim *sim, const char *name, int64_t is_real, AlgSimWord *word,
                 AlgSimArray *array, int rank, double lowest, double highest, double step,
                 int line);
void algsim_objective(AlgSim *sim, double value, int line);

/* The ways in which a value may stand to its bound; <= is BELOW | EQUAL. */
enum AlgSimRelation {
    ALGSIM_RELATION_BELOW = 1,
    ALGSIM_RELATION_EQUAL = 2,
    ALGSIM_RELATION_ABOVE = 4
};
/* `counter` names the variable that has the value `index` in a repeated requirement; else NULL. */
void algsim_require(AlgSim *sim, const char *text, const char *counter, int64_t index, int relation,
                    double value, double bound);

#endif
