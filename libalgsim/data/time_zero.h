/* Moves a column's timestamps or clock times from their midnight to a model's time 0. */
#ifndef DATA_TIME_ZERO_H
#define DATA_TIME_ZERO_H

#include "data/column.h"

/* Whether it holds instants. 08:30:00 may also be a duration. */
bool time_zero_applies(const DataColumn *column, const TimeZero *zero);
/* Writes a value for each of the column's, and amends the rest of `moved`, a copy of it. */
void time_zero_move(AlgSim *sim, const DataColumn *column, const TimeZero *zero, DataColumn *moved,
                    double *values, int line);

#endif
