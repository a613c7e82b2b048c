/* Measured data: one numeric column of a file that a spreadsheet saved. */
#ifndef DATA_COLUMN_H
#define DATA_COLUMN_H

#include "base/context.h"

typedef struct DataColumn {
    const char *file, *name;
    const double *values;
    size_t count; /* at least 1 */
    double mean, mean_square, lowest;
    size_t lowest_row; /* as a spreadsheet numbers it, for messages */
} DataColumn;

/* Each column is read once, whichever thread asks first, and lasts as long as the store. */
typedef struct DataStore DataStore;
DataStore *data_store_new(void);
/* Names a file that the run will write, which data_column then refuses. The path is not copied. */
void data_store_add_output(DataStore *store, const char *path);
void data_store_free(DataStore *store);

const DataColumn *data_column(AlgSim *sim, const char *file, const char *column, int line);

#endif
