/* A family and a sample go in; the member that makes the sample likeliest comes out. */
#ifndef FIT_LIKELIHOOD_H
#define FIT_LIKELIHOOD_H

#include "families.h"

/* A rounded value counts for the mean density of its interval. */
double log_likelihood(const Member *member, const Dataset *sample);
/* `is_rough` is enough for a statistic of fit, and several times faster. */
Member likeliest_member(const Family *family, const Dataset *sample, bool is_rough);

#endif
