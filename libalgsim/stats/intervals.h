/* Confidence intervals, from the errors of an estimate's parts. docs/intervals.md has the reasons
 * and the measured coverage. */
#ifndef STATS_INTERVALS_H
#define STATS_INTERVALS_H

#include "stats/pool.h"

/* How far each part pulls the estimate: for a ratio R of sums A / B, (a - R b) / B. They add up to
 * zero, and their spread is the estimate's. */
typedef struct Errors {
    size_t count;
    size_t empty;       /* parts with nothing to average, which tell nothing of the spread */
    size_t quiet, full; /* parts whose ratio is 0, and 1 */
    double part[POOL_MOST_UNITS];
} Errors;

/* A confidence level. Student's quantile is slow, so the last ones are kept; start them zeroed. */
typedef struct ConfidenceLevel {
    double confidence;
    struct {
        size_t parts;
        double quantile;
    } known[2];
} ConfidenceLevel;
double level_quantile(ConfidenceLevel *level, size_t parts);

/* For independent parts. */
double errors_deviation(const Errors *errors);
/* Student's; NAN with under two parts that are not empty. */
double errors_half_width(const Errors *errors, ConfidenceLevel *level);
/* Adds the parts up into `count` of them: in turn for replications, side by side for batches. */
void errors_deal(Errors *errors, size_t count);
void errors_join(Errors *errors, size_t count);

/* A single run is cut this finely, if the model is not huge; below the fewest it gets no interval.
 */
enum { BATCHES_WANTED = 256, BATCHES_FEWEST = 32 };
/* Whether the successive batches of one run look independent and symmetric enough. */
bool batches_are_trustworthy(const Errors *batches);
double batches_half_width(const Errors *batches, ConfidenceLevel *level);

#endif
