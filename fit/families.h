/* The distributions that can be fitted, each in the arguments that the language gives it. */
#ifndef FIT_FAMILIES_H
#define FIT_FAMILIES_H

#include "dataset.h"

enum { MOST_ARGUMENTS = 4 };

typedef struct Member {
    const struct Family *family;
    double arguments[MOST_ARGUMENTS];
    double shape, second_shape, location, scale, log_constant; /* as its formulas need them */
} Member;

typedef struct Family {
    const char *word;
    /* A letter for each argument: 'l' a lower bound, 'u' an upper one, 'p' another place on the
     * axis, and 'n' any other number. */
    const char *arguments;
    int parameters; /* estimated from the data */
    int coordinates;
    bool (*applies)(const Dataset *sample);
    /* The member at a point of the search. Every point gives valid arguments, and the origin a
     * first guess. */
    void (*place)(const Dataset *sample, const double *point, Member *member);
    double (*log_density)(const Member *member, double x);
    double (*cdf)(const Member *member, double x);
    bool touches_data; /* its estimated bound is the last value itself */
} Family;

/* In order of preference, among fits that are equally good. */
extern const Family families[];
extern const size_t family_count;

/* False unless the member is a gamma. Its mean, with its shape rounded down or up to whole phases.
 */
bool member_as_erlang(const Member *gamma, bool rounds_up, Member *erlang);
double member_quantile(const Member *member, const Dataset *near, double probability);

#endif
