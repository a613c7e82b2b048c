#include "base/quantiles.h"

#include <math.h>

double normal_cdf(double z) { return erfc(-z * M_SQRT1_2) / 2; }

/* Each polynomial from its highest power down. */
enum { TERMS = 8 };
typedef struct Rational {
    double numerator[TERMS], denominator[TERMS];
} Rational;

static inline double rational_at(const Rational *rational, double x) {
    double numerator = rational->numerator[0], denominator = rational->denominator[0];
#pragma GCC unroll 8
    for (int i = 1; i < TERMS; i++) {
        numerator = numerator * x + rational->numerator[i];
        denominator = denominator * x + rational->denominator[i];
    }
    return numerator / denominator;
}

/* The coefficients are those of Wichura (1988), algorithm AS 241, good to 16 digits. */
double normal_quantile(double p) {
    static const Rational central = {
        {2509.0809287301227, 33430.575583588128, 67265.770927008701, 45921.953931549871,
         13731.693765509461, 1971.5909503065514, 133.14166789178438, 3.3871328727963666},
        {5226.4952788528546, 28729.085735721943, 39307.895800092711, 21213.794301586596,
         5394.1960214247511, 687.18700749205791, 42.313330701600911, 1}};
    static const Rational near_tail = {
        {7.7454501427834141e-4, 0.022723844989269185, 0.24178072517745061, 1.2704582524523684,
         3.6478483247632046, 5.7694972214606914, 4.6303378461565453, 1.4234371107496836},
        {1.0507500716444168e-9, 5.4759380849953449e-4, 0.015198666563616457, 0.14810397642748007,
         0.68976733498510000, 1.6763848301838038, 2.0531916266377588, 1}};
    static const Rational far_tail = {
        {2.0103343992922881e-7, 2.7115555687434876e-5, 0.0012426609473880784, 0.026532189526576123,
         0.29656057182850489, 1.7848265399172913, 5.4637849111641144, 6.6579046435011038},
        {2.0442631033899398e-15, 1.4215117583164459e-7, 1.8463183175100547e-5,
         7.8686913114561326e-4, 0.014875361290850615, 0.13692988092273581, 0.59983220655588794, 1}};
    double offset = p - 0.5;
    if (fabs(offset) <= 0.425) return offset * rational_at(&central, 0.180625 - offset * offset);
    double tail = offset < 0 ? p : 1 - p;
    if (tail <= 0) return copysign(INFINITY, offset);
    double r = sqrt(-log(tail));
    return copysign(r <= 5 ? rational_at(&near_tail, r - 1.6) : rational_at(&far_tail, r - 5),
                    offset);
}

/* The continued fraction of the incomplete beta function (DLMF 8.17.22), by Lentz's method. It
 * converges fast for x below (a + 1) / (a + b + 2). */
static double beta_fraction(double a, double b, double x) {
    double value = 1, c = 1, d = 0;
    for (int step = 1; step < 1000; step++) {
        int m = step / 2;
        double top = step % 2 ? -(a + m) * (a + b + m) : m * (b - m);
        double term = top * x / ((a + step - 1) * (a + step));
        c = 1 + term / c;
        d = 1 / (1 + term * d);
        value *= c * d;
        if (fabs(c * d - 1) < 1e-15) break;
    }
    return 1 / value;
}

static double student_tail(double t, double freedom, double density) {
    double square = t * t, total = freedom + square;
    if (square * (freedom + 2) > 3 * freedom)
        return density * t / freedom * beta_fraction(freedom / 2, 0.5, freedom / total);
    return 0.5 - density * t * beta_fraction(0.5, freedom / 2, square / total);
}

/* In powers of 1 / freedom: Abramowitz and Stegun, 26.7.5. */
static double student_from_normal(double z, double freedom) {
    double s = z * z;
    double g1 = (s + 1) / 4, g2 = ((5 * s + 16) * s + 3) / 96;
    double g3 = (((3 * s + 19) * s + 17) * s - 15) / 384;
    double g4 = ((((79 * s + 776) * s + 1482) * s - 1920) * s - 945) / 92160;
    return z * (1 + (g1 + (g2 + (g3 + g4 / freedom) / freedom) / freedom) / freedom);
}

double student_upper_quantile(double tail, double freedom) {
    double t = student_from_normal(-normal_quantile(tail), freedom);
    if (freedom >= 2000) return t; /* good to 11 digits */

    int sign;
    double peak = exp(lgamma_r((freedom + 1) / 2, &sign) - lgamma_r(freedom / 2, &sign)) /
                  sqrt(freedom * M_PI);
    /* The tail is convex, so Newton's method closes in from below. */
    for (int i = 0; i < 200; i++) {
        double density = peak * exp(-(freedom + 1) / 2 * log1p(t * t / freedom));
        double step = (student_tail(t, freedom, density) - tail) / density;
        t += step;
        if (fabs(step) <= 1e-9 * t) break;
    }
    return t;
}
