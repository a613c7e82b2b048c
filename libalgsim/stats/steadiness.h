/* Whether, and from when, a run is in steady state. */
#ifndef STATS_STEADINESS_H
#define STATS_STEADINESS_H

#include "stats/results.h"

/* The loads and overloads that a sample of one batch shows; theory may then overrule them. */
void steadiness_measure_loads(Results *results, const Sample *whole);

/* Whether an open source goes on past the end of this run. */
bool steadiness_source_lasts(const Source *source, const Results *results);
/* Whether some source does, or a process may keep bringing customers. */
bool steadiness_arrivals_go_on(const Results *results);
bool steadiness_is_bounded(const Centre *centre);
/* From a centre's sums: the time that servers could work, and the share of it that they did. */
double steadiness_available_time(const double *sum);
double steadiness_busy_share(const double *sum);
/* The most servers on duty or, where the model does not say, their mean number. */
double steadiness_servers(const Centre *centre, const Batch *whole);
/* Arrivals less departures, from a row's sums. */
double steadiness_backlog(const double *sum);
/* Chance alone leaves a backlog of about the root of the arrivals at a load near 1. */
bool steadiness_exceeds_chance(double backlog, double arrivals);
/* Steady growth from empty keeps the mean at half of the last level; a burst keeps it above this.
 */
#define STEADINESS_LEVELLED 0.7

typedef struct Settling {
    bool is_settled; /* the run is long beside its start, and has no trend after it */
    bool is_long;    /* enough to measure its memory, which a short, calm run understates */
    double warmup;   /* what it suggests, even if neither holds */
} Settling;
/* From a run in fine batches with its totals filled, taken `group` batches at a time. */
Settling steadiness_settling(const Sample *run, const Model *model, size_t group);

#endif
