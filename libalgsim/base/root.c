/* Chandrupatla's method (1997): inverse quadratic interpolation where the last three points show
 * that it is safe, and bisection otherwise. */
#include "base/root.h"

#include <math.h>

enum { MOST_STEPS = 200 };

typedef struct Point {
    double x, y;
} Point;

/* Where to look next, as a share of the way from the newest point to the other end. */
static double next_share(Point newest, Point other, Point dropped) {
    double across = (newest.x - other.x) / (dropped.x - other.x);
    double up = (newest.y - other.y) / (dropped.y - other.y);
    if (!(up * up < across && (1 - up) * (1 - up) < 1 - across)) return 0.5;
    double weight_of_other = newest.y / (other.y - newest.y) * dropped.y / (other.y - dropped.y);
    double weight_of_dropped = newest.y / (dropped.y - newest.y) * other.y / (dropped.y - other.y);
    return weight_of_other + weight_of_dropped * (dropped.x - newest.x) / (other.x - newest.x);
}

double root_between(double (*function)(double x, void *argument), void *argument, double a,
                    double b) {
    Point newest = {a, function(a, argument)}, other = {b, function(b, argument)};
    Point dropped = other;
    for (int step = 0;; step++) {
        Point best = fabs(newest.y) < fabs(other.y) ? newest : other;
        double least_share = 5e-13 * fabs(best.x) / fabs(other.x - newest.x);
        if (best.y == 0 || least_share > 0.5 || step == MOST_STEPS) return best.x;
        double share = step ? next_share(newest, other, dropped) : 0.5;
        share = fmin(fmax(share, least_share), 1 - least_share);

        Point next = {.x = newest.x + share * (other.x - newest.x)};
        next.y = function(next.x, argument);
        if ((next.y > 0) == (newest.y > 0)) {
            dropped = newest;
        } else {
            dropped = other;
            other = newest;
        }
        newest = next;
    }
}
