/* What the parts of the theory share while they work on one model, and their entry points. */
#ifndef THEORY_ANALYSIS_H
#define THEORY_ANALYSIS_H

#include "stats/results.h"
#include "theory/flows.h"

/* A load this near to 1 is 1 on paper. */
#define FULL_LOAD (1 - 1e-9)

typedef struct Analysis {
    Results *results;
    const Model *model;
    const Sample *whole; /* what the run measured, in one batch */
    Arena arena;
    Flows flows;
    bool has_flows, arrivals_go_on;
    const size_t *downstream_first; /* the nodes */
    double *arrival_rates;          /* by row: NAN where unknown, and 0 where no route leads */
    /* By centre: itself, or the team that is all its staff and all that of its fellow centres; else
     * NULL. */
    const Centre **staff;
    struct Load *team_loads; /* by team, for those that are the staff of several centres */
    bool priorities_change;  /* some ao_sair might assign them */

    /* By row: what an engine would add up in one time unit of the steady state; NAN where unknown.
     */
    Tally *tallies;
    double *flow_scale; /* by class: turns its nodes' flows into rates; 0 where it is unsolved */
    double memory; /* about how long the slowest of the solved parts takes to forget its start */
    double effort; /* left to spend, in steps of arithmetic */
} Analysis;

/* False, at no cost, where the steps cannot be afforded. */
static inline bool analysis_spend(Analysis *analysis, double steps) {
    if (!(steps <= analysis->effort)) return false;
    analysis->effort -= steps;
    return true;
}

/* For rows whose customers are alike. */
static inline void copy_percentiles(Analysis *analysis, size_t to, size_t from) {
    Figures *rows = analysis->results->rows;
    for (int metric = ALGSIM_METRIC_WAIT_P50; metric <= ALGSIM_METRIC_RESPONSE_P99; metric++)
        if (rows[to].applies[metric])
            rows[to].metric[metric].exact = rows[from].metric[metric].exact;
}

/* In this order. */
void loads_solve(Analysis *analysis); /* leaves each node's flow, and the arrival rates */
void late_arrivals_estimate(Analysis *analysis);
void rare_events_check(Analysis *analysis); /* needs no flows, but uses them */
void loads_annotate(Analysis *analysis);
void open_solve(Analysis *analysis);
void closed_solve(Analysis *analysis);
void operated_solve(Analysis *analysis);
void passages_solve(Analysis *analysis);

#endif
