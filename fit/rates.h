/* Sorted instants go in; the rate of arrivals in each period of the day comes out. */
#ifndef FIT_RATES_H
#define FIT_RATES_H

#include "data/column.h"

typedef struct RatesRequest {
    double period, cycle;
    double hour;   /* its length, where the instants count from a midnight; else 0 */
    double start;  /* of the first period within the cycle; NAN to have it chosen */
    bool is_whole; /* keep the empty periods at the end */
} RatesRequest;

typedef struct Rates {
    double start;
    size_t periods;
    double *arrivals, *rates;     /* by period */
    size_t days;                  /* cycles with some arrival */
    bool starts_late, ends_early; /* the log covers only part of its first day, or of its last */
    bool days_differ;             /* by more than Poisson arrivals would */
    double fewest, most;          /* arrivals in a whole day */
} Rates;

Rates rates_find(const DataColumn *instants, RatesRequest request);
void rates_free(Rates *rates);

#endif
