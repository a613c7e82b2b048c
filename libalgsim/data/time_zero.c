#include "data/time_zero.h"

#include "data/times.h"

#include <math.h>

static size_t count_arrivals(const TimeZero *zero) {
    return zero->arrivals ? zero->arrivals->count : 0;
}

/* The row in the file of the nth arrival. */
static size_t row_of(const TimeZero *zero, size_t n) {
    return zero->arrivals->order ? zero->arrivals->order[n] : n;
}

static double arrival_of(const TimeZero *zero, size_t n) {
    return zero->arrivals->values[n] + zero->arrivals_delay;
}

/* From an instant of the model to a clock time: a fall of over 12 hours is a midnight, and a rise
 * of over 23 is of the day before. */
static double time_until(const DataColumn *column, const TimeZero *zero, double instant,
                         double clock) {
    double day = DAY / column->unit, hour = HOUR / column->unit;
    double ahead = clock - fmod(instant + zero->hour * hour, day);
    return ahead < -day / 2 ? ahead + day : ahead > day - hour && clock < day ? ahead - day : ahead;
}

bool time_zero_applies(const DataColumn *column, const TimeZero *zero) {
    if (column->kind == DATA_TIMESTAMPS || column->is_of_day) return true;
    if (!column->may_be_clock || !zero->arrivals) return false;
    if (column->heads_clock) return true;
    /* Instants lie much nearer to their rows' arrivals than to 0. */
    double from_arrivals = 0, from_zero = 0;
    for (size_t n = 0; n < count_arrivals(zero); n++) {
        if (row_of(zero, n) >= column->count) continue;
        double clock = column->values[row_of(zero, n)];
        from_arrivals += fabs(time_until(column, zero, arrival_of(zero, n), clock));
        from_zero += clock;
    }
    return 2 * from_arrivals < from_zero;
}

/* Cells are whole microseconds, which takes out the rounding errors of a sum. */
static double tidy(const DataColumn *column, double time) {
    double microseconds = round(time * column->unit * 1e3);
    return column->unit >= 1 ? microseconds / 1e3 / column->unit : time;
}

void time_zero_move(AlgSim *sim, const DataColumn *column, const TimeZero *zero, DataColumn *moved,
                    double *values, int line) {
    double shift = -zero->hour * HOUR / column->unit;
    if (column->kind == DATA_TIMESTAMPS && zero->dated) {
        shift = data_origin_gap(sim, column, zero->dated, line) + zero->dated_delay;
        moved->origin = zero->dated->origin;
    }
    for (size_t row = 0; row < column->count; row++) values[row] = column->values[row] + shift;
    for (size_t n = 0; column->kind == DATA_TIMES && n < count_arrivals(zero); n++) {
        size_t row = row_of(zero, n);
        double arrival = arrival_of(zero, n);
        if (row < column->count)
            values[row] = arrival + time_until(column, zero, arrival, column->values[row]);
    }
    double sum = 0, squares = 0;
    moved->lowest = INFINITY;
    for (size_t row = 0; row < column->count; row++) {
        values[row] = tidy(column, values[row]);
        sum += values[row];
        squares += values[row] * values[row];
        moved->lowest = fmin(moved->lowest, values[row]);
    }
    moved->values = values;
    moved->mean = sum / (double)column->count;
    moved->mean_square = squares / (double)column->count;
    moved->is_from_time_zero = true;
}
