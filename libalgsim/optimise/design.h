/* The designs that a search has met, what their replications showed, and which of two is better.
 * A design is simulated in levels, each with four times the replications of the one before. */
#ifndef OPTIMISE_DESIGN_H
#define OPTIMISE_DESIGN_H

#include "optimise/trial.h"

enum { MOST_LEVELS = 7, DESIGN_BUCKETS = 4096 };

typedef struct Design {
    const int64_t *point;
    const double *exact; /* the terms that need no simulation; NULL if they failed */
    const char *failure;
    double overload;
    const Response *responses[MOST_LEVELS]; /* by level and term */
    int levels;                             /* how many have been simulated */
    struct Design *next;                    /* in its bucket */
} Design;
typedef LIST(Design *) Designs;

typedef struct Study {
    Problem *problem;
    Designs designs; /* in the order met */
    Design *buckets[DESIGN_BUCKETS];
    bool keeps_overloaded;

    /* The rest is 0 until some design has shown it. */
    size_t exact_count;
    Terms terms;              /* of the first design to have them */
    double *tightening;       /* by term: slack that a requirement must have to spare, or NULL */
    const Design *unreadable; /* the first that was simulated, and then failed in a clause */
    bool terms_differ;        /* between designs, in number */
    uint64_t first_replications, least_replications, replications_run;
    double work, confidence;
    int top_level;
    /* An automatic warm-up is slow to choose, and designs must share it to pair up. So each level
     * takes that of its first design. */
    double warmups[MOST_LEVELS];
    bool has_warmup[MOST_LEVELS];
} Study;

void study_free(Study *study);
/* Finds the design, or adds it without simulating it. */
Design *study_design(Study *study, const int64_t *point);
/* Brings them up to a level, but for those that fail or turn out overloaded. */
void study_simulate(Study *study, Design *const *designs, size_t count, int level);
uint64_t study_replications(const Study *study, int level);

bool design_is_dropped(const Design *design);
/* Whether it meets the requirements that need no simulation. */
bool design_is_admissible(const Study *study, const Design *design);
/* At this level, or the highest below it that the design has. NAN where it is unknown. */
Response design_response(const Study *study, const Design *design, int level, size_t term);
double design_value(const Study *study, const Design *design, int level, size_t term);
/* The same at `level`, from the paired difference to a design that has been simulated further. */
double design_value_beside(const Study *study, const Design *design, const Design *reference,
                           int level, size_t term);
/* How far short a slack falls, as a share of its bound. */
double study_shortfall(const Study *study, size_t term, double slack);

/* Designs are ranked by these in turn, the lower the better. All but the last are 0 if feasible. */
enum { BY_EXACT_SHORTFALL, BY_FAILURE, BY_OVERLOAD, BY_SHORTFALL, BY_COST, CRITERIA };
typedef struct Score {
    double by[CRITERIA];
} Score;
Score design_score(const Study *study, const Design *design, int level);
Score design_score_beside(const Study *study, const Design *design, const Design *reference,
                          int level);
bool score_is_better(Score a, Score b);
bool score_is_feasible(Score score);

typedef struct ScoredDesign {
    Design *design;
    Score score;
    size_t order; /* settles ties */
} ScoredDesign;
typedef LIST(ScoredDesign) ScoredDesigns;
void scored_designs_add(ScoredDesigns *ranking, Design *design, Score score);
void scored_designs_sort(ScoredDesigns *ranking);

#endif
