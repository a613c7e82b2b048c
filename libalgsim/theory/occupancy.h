/* How many customers are at a centre, and what follows from that for those who arrive there. */
#ifndef THEORY_OCCUPANCY_H
#define THEORY_OCCUPANCY_H

#include "theory/isolated.h"

typedef struct Occupancy {
    LIST(double) shares; /* of `first`, `first` + 1, ... present; all others have none */
    double first;
    /* Above 0, the last share is for that many or more, falling off by this ratio. */
    double tail;
} Occupancy;

void occupancy_normalise(Occupancy *occupancy);

/* What an arrival can expect. Those who do not meet a fate count as 0 in its time. */
typedef struct Prospect {
    double lost, abandoned, served, waited;
    double wait, abandoned_wait; /* with the centre's mean service */
    double in_target;
} Prospect;
Prospect occupancy_prospect(Analysis *analysis, const IsolatedQueue *isolated,
                            const Occupancy *found);

/* For `rate` arrivals per time unit, with this mean service. */
Tally prospect_tally(const IsolatedQueue *isolated, const Prospect *prospect, double rate,
                     double mean);
/* Sums the rows of the classes into the total. */
void isolated_add_up(Analysis *analysis, const IsolatedQueue *isolated);
void tally_add(Tally *into, const Tally *from);

/* The states, from the occupancy over time, and how fast the centre forgets its start. */
void occupancy_over_time(Analysis *analysis, const IsolatedQueue *isolated,
                         const Occupancy *over_time);

/* waiting.c. `found` is what the row's arrivals find. Only FIFO gives the spread of the waits. */
void waiting_percentiles(Analysis *analysis, const IsolatedQueue *isolated, const Occupancy *found,
                         size_t row);
/* The share of arrivals whose service begins within the target, or NAN. */
double waiting_in_target(Analysis *analysis, const IsolatedQueue *isolated, const Occupancy *found);

/* open.c. The row of a demand that is all served, after this mean wait and with this chance of any.
 */
Tally open_tally(const IsolatedQueue *isolated, const Demand *demand, double wait, double chance);
/* Fills the rows of the demands of an M/G/1 or an M/M/c that loses nobody, by their priorities.
 * False for any other, and at a load of 1. */
bool open_solve_waits(Analysis *analysis, IsolatedQueue *isolated);

/* birth_death.c. Each of `population` customers arrives at `rate` while away; with an infinite
 * population, `rate` is that of all. False where there is no steady state, or too many states. */
bool birth_death_solve(Analysis *analysis, const IsolatedQueue *isolated, double population,
                       double rate);
/* Erlang's C, or NAN. */
double birth_death_wait_chance(Analysis *analysis, const IsolatedQueue *isolated);

#endif
