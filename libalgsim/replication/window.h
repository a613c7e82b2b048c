/* The measured window, and how it is cut into batches. Both algorithms follow this plan, which is
 * why their intervals agree too.
 *
 * The window holds the instants from `first` to `last`, and time averages run from `start`. A batch
 * ends with the instant start + k * stride, or just after the entry of each `quota`-th customer of
 * the window (once that customer has reached its first centre), for as long as the sample has a
 * batch left; the last batch takes the rest. The window's last customer closes it likewise. */
#ifndef REPLICATION_WINDOW_H
#define REPLICATION_WINDOW_H

#include "replication/clock.h"

typedef struct WindowPlan {
    double scale;       /* ticks per unit */
    Ticks start, first; /* first is start + 1 after a warm-up, else 0 */
    Ticks last;         /* TICKS_NEVER without tempo_de_simulacao */
    int64_t customers;  /* INT64_MAX without total_de_clientes */
    Ticks stride;       /* 0 for no cuts by time */
    int64_t quota;      /* 0 for no cuts by count */
} WindowPlan;

WindowPlan window_plan(AlgSim *sim, const Run *run, const Sample *sample);

/* Customers are followed for this many arrivals and departures, given those of the window. */
static inline double window_follow_limit(double moves) { return 10 * moves + 10000; }

#endif
