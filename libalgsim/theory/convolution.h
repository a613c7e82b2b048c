/* A closed product-form network, reduced to numbers, goes in; what is found at each queue comes
 * out.
 *
 * This gives the values of mean value analysis by Buzen's convolution. The recursion of the former
 * subtracts at a queue with several servers, and loses every digit within a few hundred customers;
 * here nothing is ever subtracted. */
#ifndef THEORY_CONVOLUTION_H
#define THEORY_CONVOLUTION_H

#include "theory/occupancy.h"

enum { MOST_POPULATIONS = 20 };

typedef struct ClosedQueue {
    double servers;
    double *work; /* by population, per cycle */
    const IsolatedQueue *isolated;
} ClosedQueue;

typedef struct ClosedNetwork {
    size_t population_count;
    double sizes[MOST_POPULATIONS];
    ClosedQueue delays; /* the pauses and the centres without waiting, as one */
    LIST(ClosedQueue) queues;

    double cycles[MOST_POPULATIONS]; /* per time unit; set before the first call of `take` */
    /* `found` has an occupancy for each population, as its arrivals see it. */
    void (*take)(void *owner, const ClosedQueue *queue, const Occupancy *over_time,
                 const Occupancy *found);
    void *owner;
} ClosedNetwork;

/* False where it would take too long. Each population must have some work or delay. */
bool convolution_solve(Analysis *analysis, ClosedNetwork *network);

#endif
