#include "rates.h"

#include "base/memory.h"

#include <gsl/gsl_cdf.h>
#include <math.h>
#include <stdlib.h>

/* A stretch that usually has this many arrivals is empty by chance once in a thousand days. */
#define NOT_BY_CHANCE 7.0

/* An instant on a boundary belongs to the later period, though its unit made it inexact. */
static double whole_lengths(double time, double length) { return floor(time / length + 1e-9); }

/* The whole hour that ends the longest stretch in which nobody ever came; or midnight. */
static double opening_time(const DataColumn *instants, double hour) {
    enum { HOURS = 24 };
    bool is_open[HOURS] = {false};
    for (size_t i = 0; i < instants->count; i++)
        is_open[(size_t)fmod(whole_lengths(instants->values[i], hour), HOURS)] = true;
    int opening = 0, longest = 0;
    for (int h = 0; h < HOURS; h++) {
        int closed = 0;
        while (is_open[h] && !is_open[(h + HOURS - 1 - closed) % HOURS]) closed++;
        if (closed > longest) longest = closed, opening = h;
    }
    return opening * hour;
}

/* Takes a stretch of one day out of the time observed, if its emptiness shows that the log does not
 * cover it. */
static bool leave_out(const Rates *rates, double period, double from, double to, double *observed) {
    double expected = 0;
    for (int is_sure = 0; is_sure < 2; is_sure++) {
        for (size_t i = 0; i < rates->periods; i++) {
            double overlap =
                fmax(fmin(to, (double)(i + 1) * period) - fmax(from, (double)i * period), 0);
            expected += overlap / period * rates->arrivals[i] / (double)rates->days;
            if (is_sure) observed[i] -= overlap;
        }
        if (expected < NOT_BY_CHANCE) return false;
    }
    return true;
}

static void compare_days(Rates *rates, const double *totals) {
    size_t first = rates->starts_late, end = rates->days - rates->ends_early;
    if (end < first + 2) return;
    double days = (double)(end - first), sum = 0, squares = 0;
    rates->fewest = INFINITY;
    for (size_t i = first; i < end; i++) {
        sum += totals[i];
        squares += totals[i] * totals[i];
        rates->fewest = fmin(rates->fewest, totals[i]);
        rates->most = fmax(rates->most, totals[i]);
    }
    rates->days_differ = gsl_cdf_chisq_Q(squares * days / sum - sum, days - 1) < 0.001;
}

Rates rates_find(const DataColumn *instants, RatesRequest request) {
    Rates rates = {request.start, .periods = (size_t)lround(request.cycle / request.period)};
    if (isnan(rates.start))
        rates.start =
            request.hour != 0 && !request.is_whole ? opening_time(instants, request.hour) : 0;
    rates.arrivals = memory_zeroed(rates.periods, sizeof(double));
    rates.rates = memory_zeroed(rates.periods, sizeof(double));
    double *totals = memory_zeroed(instants->count, sizeof(double));
    double previous_day = NAN, first = NAN, last = NAN;
    for (size_t i = 0; i < instants->count; i++) {
        double time = instants->values[i] - rates.start, day = whole_lengths(time, request.cycle);
        last = fmax(time - day * request.cycle, 0);
        if (!i) first = last;
        rates.days += day != previous_day;
        previous_day = day;
        totals[rates.days - 1]++;
        rates.arrivals[(size_t)fmin(whole_lengths(last, request.period),
                                    (double)rates.periods - 1)]++;
    }

    double *observed = rates.rates;
    for (size_t i = 0; i < rates.periods; i++) observed[i] = (double)rates.days * request.period;
    if (rates.days > 1) {
        rates.starts_late = leave_out(&rates, request.period, 0, first, observed);
        rates.ends_early = leave_out(&rates, request.period, last, request.cycle, observed);
    }
    for (size_t i = 0; i < rates.periods; i++)
        rates.rates[i] = rates.arrivals[i] != 0
                             ? rates.arrivals[i] / fmax(observed[i], request.period / 100)
                             : 0;
    compare_days(&rates, totals);
    free(totals);
    while (!request.is_whole && rates.arrivals[rates.periods - 1] == 0) rates.periods--;
    return rates;
}

void rates_free(Rates *rates) {
    free(rates->arrivals);
    free(rates->rates);
}
