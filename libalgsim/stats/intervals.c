#include "stats/intervals.h"

#include "base/quantiles.h"

#include <math.h>

/* The fine batches are there to be tested; the interval comes from this many long ones. */
enum { LONG_BATCHES = 16 };
static const double MOST_CORRELATION = 0.6, MOST_LONG_CORRELATION = 0.8, MOST_SKEWNESS = 0.7;

double level_quantile(ConfidenceLevel *level, size_t parts) {
    if (level->known[0].parts == parts) return level->known[0].quantile;
    if (level->known[1].parts != parts) {
        level->known[0] = level->known[1];
        level->known[1].parts = parts;
        level->known[1].quantile =
            student_upper_quantile((1 - level->confidence) / 2, (double)(parts - 1));
    }
    return level->known[1].quantile;
}

static double sum_of_squares(const Errors *errors) {
    double squares = 0;
    for (size_t i = 0; i < errors->count; i++) squares += errors->part[i] * errors->part[i];
    return squares;
}

static double deviation_of(const Errors *errors, size_t parts) {
    return sqrt(sum_of_squares(errors) * (double)parts / (double)(parts - 1));
}

double errors_deviation(const Errors *errors) { return deviation_of(errors, errors->count); }

double errors_half_width(const Errors *errors, ConfidenceLevel *level) {
    if (errors->count < errors->empty + 2) return NAN;
    size_t parts = errors->count - errors->empty;
    return level_quantile(level, parts) * deviation_of(errors, parts);
}

void errors_deal(Errors *errors, size_t count) {
    for (size_t i = count; i < errors->count; i++) errors->part[i % count] += errors->part[i];
    errors->empty = errors->empty * count / errors->count;
    errors->count = count;
}

static void join_into(Errors *joined, const Errors *errors, size_t count) {
    size_t parts = errors->count;
    for (size_t group = 0, i = 0; group < count; group++) {
        double total = 0;
        for (size_t end = (group + 1) * parts / count; i < end; i++) total += errors->part[i];
        joined->part[group] = total;
    }
    joined->count = count;
}

void errors_join(Errors *errors, size_t count) { join_into(errors, errors, count); }

/* Between each part and the next. */
static double correlation(const Errors *errors) {
    double products = 0;
    for (size_t i = 1; i < errors->count; i++) products += errors->part[i - 1] * errors->part[i];
    return products / sum_of_squares(errors);
}

/* Of the estimate itself, in size. It is large when a few parts carry the result. */
static double skewness(const Errors *errors) {
    double cubes = 0, squares = sum_of_squares(errors);
    for (size_t i = 0; i < errors->count; i++)
        cubes += errors->part[i] * errors->part[i] * errors->part[i];
    return squares > 0 ? fabs(cubes) / (squares * sqrt(squares)) : 0;
}

bool batches_are_trustworthy(const Errors *batches) {
    if (batches->count < BATCHES_FEWEST) return false;
    Errors joined;
    join_into(&joined, batches, LONG_BATCHES);
    return correlation(batches) < MOST_CORRELATION && skewness(batches) < MOST_SKEWNESS &&
           !(correlation(&joined) > MOST_LONG_CORRELATION);
}

double batches_half_width(const Errors *batches, ConfidenceLevel *level) {
    Errors joined;
    join_into(&joined, batches, LONG_BATCHES);
    double deviation = fmax(errors_deviation(&joined), errors_deviation(batches));
    return level_quantile(level, LONG_BATCHES) * deviation * (1 + skewness(batches));
}
