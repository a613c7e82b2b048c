/* A guess at the designs around one, from a step each way along every variable: the requirements
 * are taken as linear, and the cost as a sum of parabolas. Searching it costs no simulation. */
#ifndef OPTIMISE_LOCAL_MODEL_H
#define OPTIMISE_LOCAL_MODEL_H

#include "optimise/design.h"

/* A move gives each variable a number of its strides. */
typedef struct LocalModel {
    Study *study;
    Design *centre;
    const int64_t *strides;
    int level;
    Arena arena;
    size_t variable_count, term_count;
    Designs probes; /* the steps that were tried */

    double *slopes;         /* by variable and term; each term is scaled to a steepest slope of 1 */
    double *curvature;      /* of the cost, by variable */
    double *scale;          /* by term: that steepest slope, or 0 for a term that nothing moves */
    double *floor;          /* by term: the least change that a requirement allows */
    int64_t *fewest, *most; /* strides, by variable */
} LocalModel;

/* The centre must have been simulated to `level`, if it can be. */
LocalModel local_model_fit(Study *study, Design *centre, const int64_t *strides, int level);
void local_model_free(LocalModel *model);

/* NULL where the move leaves the variables' ranges. */
Design *local_model_design(LocalModel *model, const int64_t *move);
/* Only its shortfall and its cost are filled, both in the model's own scale. */
Score local_model_score(const LocalModel *model, const int64_t *move);
/* Tightens the requirements that the design of this move fell short of; false if there are none. */
bool local_model_correct(LocalModel *model, const int64_t *move, const Design *design);

#define MODEL_TOLERANCE 1e-7

static inline double *model_slopes(const LocalModel *model, size_t variable) {
    return model->slopes + variable * model->term_count;
}

static inline double model_shortfall(double floor, double change) {
    return floor - change > MODEL_TOLERANCE ? floor - change : 0;
}

#endif
