/* Measured data: one column of numbers or times, from a file that a spreadsheet or a program saved.
 *
 * A column is named by its heading, by "#2" for the second, or by "" for every number of a file
 * that has nothing else. Times come out in the model's unit. */
#ifndef DATA_COLUMN_H
#define DATA_COLUMN_H

#include "base/context.h"
#include "data/origin.h"

typedef enum DataKind {
    DATA_NUMBERS,
    DATA_TIMES,     /* durations, or clock times, which count from midnight */
    DATA_TIMESTAMPS /* from a midnight that the file's columns share: only differences mean much */
} DataKind;

typedef struct DataColumn {
    const char *file, *name;
    const double *values;
    size_t count; /* at least 1 */
    double mean, mean_square, lowest;
    size_t lowest_row; /* as a spreadsheet numbers it, for messages */
    DataKind kind;
    bool is_of_day; /* its heading and its order show clock times, and no durations */
    /* Its cells are like 08:30:00, and its heading is none of durations; or is one of instants. */
    bool may_be_clock, heads_clock;
    bool has_serial_dates;  /* its numbers look like a spreadsheet's count of days */
    bool is_from_time_zero; /* it came from data_from_time_zero */
    double unit;            /* of times, in milliseconds */
    DayOrigin origin;       /* of timestamps, and of instants that are clock times */

    /* Only of data_instants. */
    const uint32_t *order; /* values[n] is the file's value order[n], from 0; NULL if that is n */
    double start_hour;     /* the hour of the day at time 0; NAN unless the cells are clock times */
} DataColumn;

/* How the model counts time. */
typedef struct DataClock {
    const char *unit;  /* unidade */
    double start_hour; /* hora_inicial, or NAN for the whole hour before the earliest instant */
} DataClock;

/* Each column is read once, whichever thread asks first, and lasts as long as the store. */
typedef struct DataStore DataStore;
DataStore *data_store_new(void);
/* The function is asked only about columns of times. Without one, they are in minutes. */
void data_store_set_clock(DataStore *store, DataClock (*clock_of)(AlgSim *sim));
/* Names a file that the run will write, which is then refused as data. The path is not copied. */
void data_store_add_output(DataStore *store, const char *path);
void data_store_free(DataStore *store);
DataClock data_clock(AlgSim *sim);

/* In the file's order. */
const DataColumn *data_column(AlgSim *sim, const char *file, const char *column, int line);
/* Arrival times: sorted, with ties in the file's order, and counted from time 0. None is negative.
 */
const DataColumn *data_instants(AlgSim *sim, const char *file, const char *column, int line);
/* Another column of the instants' file, with its rows sorted as theirs were. That is `column`
 * itself where they were in order, or are of another file. */
const DataColumn *data_in_order_of(AlgSim *sim, const DataColumn *column,
                                   const DataColumn *instants, int line);

/* A model's time 0, and the log whose rows a column shares. */
typedef struct TimeZero {
    double hour;                /* of the day */
    const DataColumn *dated;    /* the earliest instants with days, or NULL */
    double dated_delay;         /* from time 0 to their own */
    const DataColumn *arrivals; /* the instants of the column's file, or NULL */
    double arrivals_delay;
} TimeZero;
/* Timestamps and clock times counted from time 0, in the file's order. That is `column` itself
 * where it holds neither. */
const DataColumn *data_from_time_zero(AlgSim *sim, const DataColumn *column, const TimeZero *zero,
                                      int line);
bool data_share_file(const DataColumn *a, const DataColumn *b);

/* How much later than the other's the times of a column count from, where both have days. */
double data_origin_gap(AlgSim *sim, const DataColumn *column, const DataColumn *other, int line);
/* What must be added to `difference`, of a value of each column, to give the time between them: a
 * day where clock times pass midnight, or the gap between two files' origins. `hour` is that of
 * time 0. */
double data_days_between(AlgSim *sim, const DataColumn *end, const DataColumn *start,
                         double difference, double hour, int line);

#endif
