/* What an `otimize` found in; its part of a report, and its messages, out. */
#ifndef REPORT_DESIGNS_H
#define REPORT_DESIGNS_H

#include "report/page.h"
#include "stats/results.h"

typedef struct OptimumVariable {
    const char *name;  /* with its indices */
    const char *array; /* where a whole one was varied; else NULL */
} OptimumVariable;

typedef struct Requirement {
    const char *text;
    double value;   /* of its left side */
    Estimate slack; /* negative where it is not met */
} Requirement;

/* A design as the search saw it. */
typedef struct Alternative {
    const double *values;
    Estimate objective, difference; /* the second is paired with the chosen design's */
    Estimate least_slack;           /* among the requirements that read metrics */
    uint64_t replications;
} Alternative;

typedef struct Optimum {
    Arena arena;
    const char *goal;
    bool maximises, was_cut_short;
    LIST(OptimumVariable) variables;

    /* Of the chosen design, on the replications that confirmed it. */
    const double *values;
    Estimate objective;
    LIST(Requirement) requirements;

    LIST(Alternative) alternatives; /* the chosen design first */
    size_t simulated, overloaded;
    uint64_t search_replications, confirming_replications;
} Optimum;

/* Accepts NULL. */
void designs_free(Optimum *optimum);

/* "k = 3, agentes = [4, 6, 13]" */
const char *designs_text(Arena *arena, const Optimum *optimum);
/* The same, and the requirements that it misses. */
const char *designs_nearest(Arena *arena, const Optimum *optimum, Language language);
/* "aviso: ..." lines for standard error, to be freed; NULL where there are none. */
char *designs_warnings(const Optimum *optimum, Language language);

void designs_tell(Page *page, const Optimum *optimum);
/* The design and its objective, to follow a scenario's line in a sweep. */
void designs_tell_briefly(Page *page, const Optimum *optimum);

#endif
