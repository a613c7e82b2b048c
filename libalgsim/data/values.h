/* The table of one column goes in; its measurements come out, without the statistics under them,
 * and with times in the model's unit. */
#ifndef DATA_VALUES_H
#define DATA_VALUES_H

#include "data/column.h"
#include "data/table.h"

/* Fills the column, whose names are set. `values` has room for every row, and becomes its values.
 * For `instants` they count from time 0, and are not yet sorted. */
void values_read(AlgSim *sim, const DataTable *table, DataClock (*clock_of)(AlgSim *),
                 bool instants, DataColumn *column, double *values);

#endif
