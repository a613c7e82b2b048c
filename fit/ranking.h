/* Values go in; every distribution that suits them comes out, ranked, with the one to use. */
#ifndef FIT_RANKING_H
#define FIT_RANKING_H

#include "goodness.h"

typedef struct Fit {
    Member member;
    double log_likelihood, aic;
    Distances distances;
} Fit;

typedef struct Ranking {
    double *sorted; /* all the values */
    size_t count, zeros;
    double mean, deviation;
    bool has_zeros_apart; /* rounding does not explain them, so the fits are of the other values */
    Dataset sample;       /* of those that were fitted */
    LIST(Fit) fits;       /* by AIC */

    const Fit *favourite; /* the first, or a simpler one close to it; NULL if there is none */
    double p_value;       /* of the favourite */
    bool is_accepted;
} Ranking;

/* `may_be_counts` is false for times. */
Ranking ranking_new(const double *values, size_t count, bool may_be_counts);
void ranking_free(Ranking *ranking);

#endif
