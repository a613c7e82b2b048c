/* The objective of a design, or the slack of one of its requirements, as some replications show it.
 * They are dealt into sections in the same way for every design, so that designs pair up. */
#ifndef OPTIMISE_RESPONSE_H
#define OPTIMISE_RESPONSE_H

#include "stats/intervals.h"
#include "stats/results.h"

enum { SECTIONS = 8 };

/* The mean of the sections is the value over all the replications together; NAN for none. */
typedef struct Response {
    double section[SECTIONS];
} Response;

/* From the values of a multiple of SECTIONS blocks of replications, and that of them all. */
Response response_of_blocks(const double *values, size_t count, double whole);
/* The half-width of Student's interval. */
double margin_of_blocks(const double *values, size_t count, ConfidenceLevel *level);

Response response_constant(double value);
double response_value(const Response *response);
/* Moves the sections together, so that they have this mean. */
Response response_centred(Response response, double value);
Response response_difference(const Response *a, const Response *b);
/* With `share` of the replications from `later`. */
Response response_joined(const Response *earlier, const Response *later, double share);

/* Both have no interval where nothing varied. */
Estimate estimate_within(double value, double margin);
Estimate response_estimate(const Response *response, double confidence);
/* The margin beyond which the search takes a comparison as settled. */
double response_doubt(const Response *response);

#endif
