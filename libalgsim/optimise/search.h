/* The search for the best design. It solves the problem as a few replications show it, and then
 * again from that answer with four times as many, for as long as the choice is close. */
#ifndef OPTIMISE_SEARCH_H
#define OPTIMISE_SEARCH_H

#include "optimise/design.h"

typedef struct Search {
    Study study;
    Design *best; /* so far */
    int level;
    bool was_cut_short;
    /* Hears of each new best design, and of the share of the work that may be done. */
    void (*on_progress)(const struct Search *search, double done);
    double done;
} Search;

/* Surveys the whole range, and descends from the best designs seen. */
void search_start(Search *search);
/* Goes on from the best design, through the levels that the choice needs. */
void search_refine(Search *search);

#endif
