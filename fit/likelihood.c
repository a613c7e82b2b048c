#include "likelihood.h"

#include <gsl/gsl_multimin.h>
#include <math.h>
#include <string.h>

double log_likelihood(const Member *member, const Dataset *sample) {
    const Family *family = member->family;
    double total = 0, edge = NAN, below_edge = 0;
    LIST_EACH (group, sample->groups) {
        double mass = 0, each;
        if (group->is_interval) {
            bool adjoins = fabs(group->low - edge) < 1e-6 * sample->step;
            mass = adjoins ? -below_edge : -family->cdf(member, group->low);
            edge = group->high;
            below_edge = family->cdf(member, edge);
            mass += below_edge;
        }
        /* Far in the upper tail, the difference has no digits left. */
        if (group->is_interval && (mass > 1e-10 || below_edge < 0.5) &&
            (mass > 0 || group->mean == 0))
            each = log(mass / sample->step);
        else if (group->deviation > 0) /* two points with its moments stand for a group */
            each = (family->log_density(member, group->mean - group->deviation) +
                    family->log_density(member, group->mean + group->deviation)) /
                   2;
        else
            each = family->log_density(member, group->mean);
        total += (double)group->count * each;
    }
    return total;
}

typedef struct LikelihoodSearch {
    const Dataset *sample;
    Member member;
} LikelihoodSearch;

static double cost(const gsl_vector *point, void *argument) {
    LikelihoodSearch *search = argument;
    search->member.family->place(search->sample, point->data, &search->member);
    double total = log_likelihood(&search->member, search->sample);
    return isfinite(total) ? -total : 1e300; /* GSL stops at an infinity */
}

/* Nelder and Mead's simplex, started again from its own answer until that stops improving, since it
 * can stall on a ridge or at a corner. */
Member likeliest_member(const Family *family, const Dataset *sample, bool is_rough) {
    enum { MOST_STARTS = 6, MOST_MOVES = 1000 };
    LikelihoodSearch search = {sample, {.family = family}};
    size_t size = (size_t)family->coordinates;
    double point[MOST_ARGUMENTS] = {0};
    gsl_multimin_fminimizer *simplex =
        size ? gsl_multimin_fminimizer_alloc(gsl_multimin_fminimizer_nmsimplex2, size) : NULL;
    double least = INFINITY;
    for (int start = 0; simplex && start < (is_rough ? 1 : MOST_STARTS); start++) {
        double step = start % 2 ? 0.3 : -0.3, steps[MOST_ARGUMENTS] = {step, step, step, step};
        gsl_vector_view from = gsl_vector_view_array(point, size);
        gsl_vector_view by = gsl_vector_view_array(steps, size);
        gsl_multimin_function function = {cost, size, &search};
        gsl_multimin_fminimizer_set(simplex, &function, &from.vector, &by.vector);
        for (int move = 0; move < (is_rough ? MOST_MOVES / 5 : MOST_MOVES); move++)
            if (gsl_multimin_fminimizer_iterate(simplex) ||
                simplex->size < (is_rough ? 5e-3 : 1e-6))
                break;
        memcpy(point, simplex->x->data, size * sizeof *point);
        if (simplex->fval > least - 1e-3) break;
        least = simplex->fval;
    }
    if (simplex) gsl_multimin_fminimizer_free(simplex);
    family->place(sample, point, &search.member);
    return search.member;
}
